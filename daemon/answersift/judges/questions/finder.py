"""Finds questions: a cheap screen reads every sentence, and the encoder reads those it lets through."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from answersift.inference.arrays import Floats, logit, sigmoid, unit_rows
from answersift.inference.bundle import Bundle
from answersift.inference.columns import Classifier
from answersift.inference.encoders import Encoders, Output
from answersift.inference.heads import FORM_HEADS, FORMS, WANTS, WANTS_HEADS
from answersift.judges.questions.found import Found
from answersift.judges.questions.wording import opening_of, screen_text, tokens_of
from answersift.text.language import ENGLISH
from answersift.text.sentences import Sentence, ends_asking

ENCODED_SENTENCES_A_POST = 40
_DIRECT, _INDIRECT, _RHETORICAL, _STATEMENT = range(len(FORMS))
_CLOSERS = "\"'”’)]*_!」 "
# The word screen knows only English. Elsewhere a question mark counts, and the encoder reads a few more
# sentences.
_MARKED_CHANCE, _UNMARKED_CHANCE = 0.97, 0.3
_UNMARKED_IN_OPENING, _UNMARKED_IN_REPLY = 8, 2
# These do the work of a question mark.
_ASKS_IN_WORDS = re.compile(
    r"教えて(?:ください|下さい|いただ)|(?:です|ます|しょう)か。?$|请问|吗。?$|[Пп]одскажите"
)
_SHORTEST_UNMARKED = 6
# The odds that a question in a reply is rhetorical rise where its author goes on at length.
_SELF_ANSWERED_ODDS, _LECTURE_ODDS = 6.0, 500.0
_LECTURE = re.compile(r"(?:(?:so|but|now|and),? )?(?:why|how|what)\b", re.IGNORECASE)
_PERSONAL = re.compile(r"\b(?:i|my|you|your|u|ur|anyone|someone|version|error)\b", re.IGNORECASE)
_OWN_STORY = re.compile(r"\b(?:i|my|please)\b", re.IGNORECASE)
_SELF_ANSWER_SENTENCES = 2


class Passage(NamedTuple):
    """A title or a post. `may_ask` is False for one that plainly does something else."""

    sentences: list[Sentence]
    is_opening: bool
    language: str
    may_ask: bool = True


class _Read(NamedTuple):
    vector: Floats
    forms: Floats
    wants: Floats


def has_question_mark(sentence: Sentence, language: str | None = None) -> bool:
    text = sentence.plain.rstrip(_CLOSERS)
    return ends_asking(text) or (language == "el" and text.endswith(";")) or "՞" in text or "¿" in text


def blend_inputs(screen: Floats, form_logits: Floats) -> Floats:
    """The screen's and the encoder's log-odds that each sentence has the form of a question."""
    asks = np.logaddexp.reduce(form_logits[:, :_STATEMENT], axis=1)
    return np.column_stack([logit(screen), asks - form_logits[:, _STATEMENT]])


class QuestionFinder:
    def __init__(self, bundle: Bundle, encoders: Encoders) -> None:
        self._encoders, self._languages = encoders, bundle.languages
        self._screen = Classifier(bundle, "question-screen")
        # Replies seldom ask, so their screen is stricter.
        self._floors = (bundle.threshold("question_screen_in_replies"), bundle.threshold("question_screen"))
        self._weights = np.array(
            [bundle.threshold(f"question_{name}_weight") for name in ("screen", "encoder")]
        )
        self._bias = bundle.threshold("question_bias")

    def find(self, passages: Sequence[Passage], own_openings: frozenset[str]) -> list[list[Found]]:
        """A sentence that starts with one of `own_openings`, from the user's examples, is a question."""
        sentences = [sentence for passage in passages for sentence in passage.sentences]
        starts = list(accumulate((len(passage.sentences) for passage in passages), initial=0))
        scores = self._screened(passages)
        forced = {
            row
            for row, each in enumerate(sentences)
            if own_openings and opening_of(each.plain) in own_openings
        }
        candidates = [
            [
                row
                for row in range(start, start + len(p.sentences))
                if scores[row] >= self._floors[p.is_opening] or row in forced
            ]
            for p, start in zip(passages, starts, strict=False)
        ]
        if reads := self._read(passages, candidates, sentences):
            forms = np.stack([read.forms for read in reads.values()])
            scores[list(reads)] = sigmoid(
                blend_inputs(scores[list(reads)], forms) @ self._weights + self._bias
            )
        scores[list(forced)] = np.maximum(scores[list(forced)], 0.5)
        found: list[list[Found]] = []
        for passage, rows, end in zip(passages, candidates, starts[1:], strict=True):
            found.append([])
            for row in (row for row in rows if scores[row] >= 0.5):
                if (read := reads.get(row)) and not passage.is_opening and row not in forced:
                    goes_on = (
                        int((scores[row + 1 : end][:_SELF_ANSWER_SENTENCES] < 0.5).sum())
                        == _SELF_ANSWER_SENTENCES
                    )
                    if _is_rhetorical(read.forms, sentences[row : row + 2] if goes_on else []):
                        continue
                found[-1].append(_described(sentences[row], float(scores[row]), read, passage.language))
        return found

    def _screened(self, passages: Sequence[Passage]) -> Floats:
        texts = [
            screen_text(tokens_of(s.plain)) for p in passages if p.language == ENGLISH for s in p.sentences
        ]
        english = iter(self._screen.model.classify(texts)[:, 1].tolist() if texts else ())
        chances: list[float] = []
        for passage in passages:
            room = _UNMARKED_IN_OPENING if passage.is_opening else _UNMARKED_IN_REPLY * passage.may_ask
            for index, sentence in enumerate(passage.sentences):
                if passage.language == ENGLISH:
                    chances.append(next(english))
                elif has_question_mark(sentence, passage.language) or _ASKS_IN_WORDS.search(sentence.plain):
                    chances.append(_MARKED_CHANCE)
                else:
                    is_near_an_end = min(index, len(passage.sentences) - 1 - index) < room / 2
                    is_read = (
                        is_near_an_end
                        and passage.language in self._languages
                        and len(sentence.plain) >= _SHORTEST_UNMARKED
                    )
                    chances.append(_UNMARKED_CHANCE * is_read)
        return np.array(chances)

    def _read(
        self, passages: Sequence[Passage], candidates: list[list[int]], sentences: list[Sentence]
    ) -> dict[int, _Read]:
        by_encoder: dict[str, list[int]] = {}
        for passage, rows in zip(passages, candidates, strict=True):
            if rows and passage.language in self._languages:
                by_encoder.setdefault(self._languages[passage.language], []).extend(
                    rows[:ENCODED_SENTENCES_A_POST]
                )
        reads = {}
        for name, rows in by_encoder.items():
            encoder = self._encoders[name]
            outputs: list[Output] = encoder.encode(
                [encoder.digester.of_text(sentences[row].plain, "sentence") for row in rows]
            )
            for row, output in zip(rows, outputs, strict=True):
                reads[row] = _Read(
                    unit_rows(output.vector),
                    encoder.named(output, FORM_HEADS),
                    encoder.named(output, WANTS_HEADS),
                )
        return reads


def _is_rhetorical(forms: Floats, with_answer: Sequence[Sentence]) -> bool:
    """`with_answer` holds the question and the next sentence, where its author goes on with statements."""
    odds = np.exp(forms[_RHETORICAL] - np.logaddexp(forms[_DIRECT], forms[_INDIRECT]))
    if with_answer:
        question, answer = (sentence.plain for sentence in with_answer)
        lectures = _LECTURE.match(question) and not (_PERSONAL.search(question) or _OWN_STORY.search(answer))
        odds *= _LECTURE_ODDS if lectures else _SELF_ANSWERED_ODDS
    return bool(odds > 1)


def _described(sentence: Sentence, score: float, read: _Read | None, language: str) -> Found:
    direct = has_question_mark(sentence, language) or bool(
        read and read.forms[_DIRECT] > read.forms[_INDIRECT]
    )
    found = Found(sentence, "direct" if direct else "indirect", score, language == ENGLISH)
    if read:
        wants = WANTS[int(read.wants.argmax())]
        found.wants, found.vector = None if wants == "none" else wants, read.vector
    return found
