"""Finds questions: a word n-gram screen reads every sentence, and the encoder reads those it lets through."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from answersift.analyzer.allowance import CLOSE_SENTENCES_A_POST
from answersift.inference.arrays import Floats, logit, sigmoid, unit_rows
from answersift.inference.bundle import Bundle
from answersift.inference.digest import sentence_tokens
from answersift.inference.encoders import Encoders
from answersift.inference.runtime import Model
from answersift.questions.categories import BuiltInCategories
from answersift.questions.found import SENTENCE_LABELS, WANTS, Found
from answersift.questions.wording import opening_of, screen_text, tokens_of
from answersift.text.sentences import QUESTION_MARKS, Sentence

HEAD_OUTPUTS = len(SENTENCE_LABELS) + len(WANTS)
_DIRECT, _INDIRECT, _RHETORICAL, _STATEMENT = range(len(SENTENCE_LABELS))
_CLOSERS = "\"'”’)]*_!」 "
# Replies seldom ask, so their screen is stricter: a third less work, for one question in a hundred.
_REPLY_FLOOR = 0.2
# The odds that a question in a reply is rhetorical rise where its author goes on at length.
_SELF_ANSWERED_ODDS, _LECTURE_ODDS = 6.0, 500.0
_LECTURE = re.compile(r"(?:(?:so|but|now|and),? )?(?:why|how|what)\b", re.IGNORECASE)
_PERSONAL = re.compile(r"\b(?:i|my|you|your|u|ur|anyone|someone|version|error)\b", re.IGNORECASE)
_OWN_STORY = re.compile(r"\b(?:i|my|please)\b", re.IGNORECASE)
_SELF_ANSWER_SENTENCES = 2


class Passage(NamedTuple):
    """A title or a post."""

    sentences: list[Sentence]
    is_opening: bool
    closely: bool


def has_question_mark(sentence: Sentence, language: str | None = None) -> bool:
    ending = sentence.plain.rstrip(_CLOSERS)[-1:]
    return bool(ending) and (
        ending in QUESTION_MARKS + ";" * (language == "el") or "՞" in sentence.plain or "¿" in sentence.plain
    )


def blend_inputs(screen: Floats, head_logits: Floats) -> Floats:
    """The screen's and the encoder's log-odds that each sentence has the form of a question."""
    asks = np.logaddexp.reduce(head_logits[:, :_STATEMENT], axis=1)
    return np.column_stack([logit(screen), asks - head_logits[:, _STATEMENT]])


class QuestionFinder:
    def __init__(self, bundle: Bundle, encoders: Encoders) -> None:
        self._encoders = encoders
        self._screen = Model(bundle.path("question-screen.onnx"))
        self._floor = bundle.threshold("question_screen")
        self._weights = np.array(
            [bundle.threshold(f"question_{name}_weight") for name in ("screen", "encoder")]
        )
        self._bias = bundle.threshold("question_bias")
        self.categories = BuiltInCategories(bundle)

    def find(self, passages: Sequence[Passage], own_openings: frozenset[str]) -> list[list[Found]]:
        """A sentence that starts with one of `own_openings`, from the user's examples, is a question."""
        places = [
            (number, index)
            for number, passage in enumerate(passages)
            for index in range(len(passage.sentences))
        ]
        found: list[list[Found]] = [[] for _ in passages]
        if not places:
            return found
        sentences = [passages[number].sentences[index] for number, index in places]
        texts = [screen_text(tokens_of(sentence.plain)) for sentence in sentences]
        screen = self._screen.classify(texts)[:, 1].astype(np.float64)
        forced = {
            row
            for row, sentence in enumerate(sentences)
            if own_openings and opening_of(sentence.plain) in own_openings
        }
        floors = [self._floor if passages[number].is_opening else _REPLY_FLOOR for number, _ in places]
        candidates = sorted(forced.union(np.flatnonzero(screen >= floors).tolist()))
        room = [CLOSE_SENTENCES_A_POST * passage.closely for passage in passages]
        close = []
        for row in candidates:
            room[places[row][0]] -= 1
            if room[places[row][0]] >= 0:
                close.append(row)
        tokens = [sentence_tokens(self._encoders.tokenizer, sentences[row].plain) for row in close]
        outputs = dict(zip(close, self._encoders.start_sentences(tokens).rows(), strict=True))
        scores = screen.copy()
        for row, encoded in outputs.items():
            inputs = blend_inputs(screen[row : row + 1], encoded[None, -HEAD_OUTPUTS:])
            scores[row] = sigmoid(inputs @ self._weights + self._bias)[0]
        scores[list(forced)] = np.maximum(scores[list(forced)], 0.5)
        for row in candidates:
            number, index = places[row]
            passage, output = passages[number], outputs.get(row)
            if scores[row] < 0.5:
                continue
            if output is not None and not passage.is_opening and row not in forced:
                after = scores[row + 1 : row + len(passage.sentences) - index][:_SELF_ANSWER_SENTENCES]
                self_answered = int((after < 0.5).sum()) == _SELF_ANSWER_SENTENCES
                if _is_rhetorical(output[-HEAD_OUTPUTS:], sentences[row : row + 2] if self_answered else []):
                    continue
            found[number].append(_described(sentences[row], float(scores[row]), output))
        self.categories.assign([question for questions in found for question in questions])
        return found


def _is_rhetorical(logits: Floats, with_answer: Sequence[Sentence]) -> bool:
    """`with_answer` holds the question and the next sentence, where its author goes on with statements."""
    odds = np.exp(logits[_RHETORICAL] - np.logaddexp(logits[_DIRECT], logits[_INDIRECT]))
    if with_answer:
        question, answer = (sentence.plain for sentence in with_answer)
        lectures = _LECTURE.match(question) and not (_PERSONAL.search(question) or _OWN_STORY.search(answer))
        odds *= _LECTURE_ODDS if lectures else _SELF_ANSWERED_ODDS
    return bool(odds > 1)


def _described(sentence: Sentence, score: float, output: Floats | None) -> Found:
    marked = has_question_mark(sentence)
    if output is None:
        return Found(sentence, "direct" if marked else "indirect", score)
    logits = output[-HEAD_OUTPUTS:]
    wants = WANTS[int(logits[len(SENTENCE_LABELS) :].argmax())]
    direct = marked or logits[_DIRECT] > logits[_INDIRECT]
    vector = unit_rows(output[:-HEAD_OUTPUTS])
    return Found(
        sentence, "direct" if direct else "indirect", score, None if wants == "none" else wants, vector
    )
