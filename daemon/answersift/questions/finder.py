"""Finds questions: a word n-gram screen reads every sentence, and the encoder reads those it lets through."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from answersift.allowance import CLOSE_SENTENCES_A_POST
from answersift.arrays import Floats, logit, sigmoid, unit_rows
from answersift.bundle import Bundle
from answersift.encoder.digest import sentence_tokens
from answersift.encoder.encoders import Encoders
from answersift.questions.categories import BuiltInCategories
from answersift.questions.found import SENTENCE_LABELS, WANTS, Found
from answersift.questions.wording import opening_of, screen_text, tokens_of
from answersift.runtime import Model
from answersift.text.sentences import QUESTION_MARKS, Sentence

HEAD_OUTPUTS = len(SENTENCE_LABELS) + len(WANTS)
_DIRECT, _INDIRECT, _RHETORICAL, _STATEMENT = range(len(SENTENCE_LABELS))
_CLOSERS = "\"'”’)]*_!」 "
# The odds that a question in a reply is rhetorical rise where its author goes on at length.
_RHETORICAL_ODDS = 1.0
_SELF_ANSWERED_ODDS = 6.0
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
        screen = self._screen.classify([screen_text(tokens_of(sentence.plain)) for sentence in sentences])[
            :, 1
        ]
        screen = screen.astype(np.float64)
        forced = {
            row
            for row, sentence in enumerate(sentences)
            if own_openings and opening_of(sentence.plain) in own_openings
        }
        candidates = sorted(forced.union(np.flatnonzero(screen >= self._floor).tolist()))
        room = [CLOSE_SENTENCES_A_POST * passage.closely for passage in passages]
        close = []
        for row in candidates:
            room[places[row][0]] -= 1
            if room[places[row][0]] >= 0:
                close.append(row)
        tokens = [sentence_tokens(self._encoders.tokenizer, sentences[row].plain) for row in close]
        outputs = dict(zip(close, self._encoders.start_sentences(tokens).rows(), strict=True))
        scores = screen.copy()
        for row, output in outputs.items():
            inputs = blend_inputs(screen[row : row + 1], output[None, -HEAD_OUTPUTS:])
            scores[row] = sigmoid(inputs @ self._weights + self._bias)[0]
        scores[list(forced)] = np.maximum(scores[list(forced)], 0.5)
        for row in candidates:
            number, index = places[row]
            passage, output = passages[number], outputs.get(row)
            if scores[row] < 0.5:
                continue
            if output is not None and not passage.is_opening and row not in forced:
                after = scores[row + 1 : row + len(passage.sentences) - index][:_SELF_ANSWER_SENTENCES]
                if _is_rhetorical(
                    output[-HEAD_OUTPUTS:], self_answered=int((after < 0.5).sum()) == _SELF_ANSWER_SENTENCES
                ):
                    continue
            found[number].append(_described(sentences[row], float(scores[row]), output))
        self.categories.assign([question for questions in found for question in questions])
        return found


def _is_rhetorical(logits: Floats, *, self_answered: bool) -> bool:
    odds = np.exp(logits[_RHETORICAL] - np.logaddexp(logits[_DIRECT], logits[_INDIRECT]))
    return bool(odds * (_SELF_ANSWERED_ODDS if self_answered else _RHETORICAL_ODDS) > 1)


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
