"""Compares questions, and links each to the earlier one, in another post, that it most resembles."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from answersift.formats.analysis import QuestionReference, Related, SimilarityMeasure
from answersift.inference.arrays import Floats, dots, unit_rows
from answersift.inference.bundle import Bundle
from answersift.inference.encoders import Encoders
from answersift.judges.questions.found import Found
from answersift.judges.questions.wordnet import WordNetMeasure
from answersift.text.language import ENGLISH, language_of
from answersift.text.parse import usable
from answersift.text.words import topic_words, words_of

_MOST_QUESTIONS = 500
# WordNet compares every word with every other.
_MOST_WORDS_BY_WORDNET = 600
_MOST_RIVALS = 3
_SAMPLE = 2_000
# "Any ideas?" resembles "Any suggestions?", but repeats nothing.
_EMPTY_WORDS = topic_words(
    words_of(
        "any anyone anybody someone help idea suggestion advice advise thought appreciated tell let guys else"
    )
)


class _Entry(NamedTuple):
    post_number: int
    reference: QuestionReference
    question: Found


class Similarity:
    """English questions are compared by the stock encoder, where the vectors at hand are near at all."""

    def __init__(self, bundle: Bundle, encoders: Encoders, measure: SimilarityMeasure) -> None:
        self._encoders = encoders
        self._wordnet = WordNetMeasure() if measure == "wordnet" else None
        self._related_from, self._screen, self._other_languages_from = (
            bundle.threshold(f"related_{name}") for name in (measure, "screen", "other_languages")
        )

    def of_texts(self, a: str, b: str) -> float:
        if not (a.strip() and b.strip()):
            return 0.0
        if self._wordnet:
            return min(self._wordnet(a, b), 1.0)
        stock = self._encoders["similarity"]
        languages = {language_of(words_of(text[:_SAMPLE]), stock.digester.tokenizer) for text in (a, b)}
        other = next(iter(languages - {ENGLISH, None}), None)
        encoder = self._encoders[self._encoders.name_for(other)] if other else stock
        digests = [
            encoder.digester.of_text(usable(text), "sentence" if other else "comparison") for text in (a, b)
        ]
        first, second = (unit_rows(output.vector) for output in encoder.encode(digests))
        return min(max(round(float(first @ second), 6), 0.0), 1.0)

    def meanings(self, questions: Sequence[Found]) -> Floats:
        if new := list({id(each): each for each in questions if each.meaning is None}.values()):
            stock = self._encoders["similarity"]
            outputs = stock.encode([stock.digester.of_text(each.sentence.plain, "sentence") for each in new])
            for question, output in zip(new, outputs, strict=True):
                question.meaning = unit_rows(output.vector)
        return np.array([each.meaning for each in questions])

    def related(self, posts: Sequence[tuple[str, Sequence[Found]]]) -> list[Related]:
        entries = list(islice(_comparable(posts), _MOST_QUESTIONS))
        if self._wordnet:
            words_so_far = np.cumsum([len(words_of(entry.question.sentence.plain)) for entry in entries])
            del entries[np.searchsorted(words_so_far, _MOST_WORDS_BY_WORDNET) :]
        if not entries or entries[0].post_number == entries[-1].post_number:
            return []
        pairs = list(self._candidates(entries))
        if not self._wordnet:
            self.meanings(
                [
                    e.question
                    for a, b in pairs
                    if a.question.is_english and b.question.is_english
                    for e in (a, b)
                ]
            )
        best: dict[int, Related] = {}
        for earlier, later in pairs:
            similarity, threshold = self._compared(earlier.question, later.question)
            if similarity >= threshold and (
                id(later) not in best or similarity > best[id(later)]["similarity"]
            ):
                best[id(later)] = Related(a=earlier.reference, b=later.reference, similarity=similarity)
        return list(best.values())

    def _candidates(self, entries: list[_Entry]) -> Iterator[tuple[_Entry, _Entry]]:
        numbers, vectors = (
            [entry.post_number for entry in entries],
            np.array([e.question.vector for e in entries]),
        )
        for later, vector, count in zip(
            entries, vectors, np.searchsorted(numbers, numbers).tolist(), strict=True
        ):
            cosines = dots(vectors[:count], vector)
            nearest = [
                n
                for n in (-cosines).argsort(kind="stable")[:_MOST_RIVALS].tolist()
                if cosines[n] >= self._screen
            ]
            yield from (
                (entries[index], later) for index in (range(count) if self._wordnet else sorted(nearest))
            )

    def _compared(self, a: Found, b: Found) -> tuple[float, float]:
        """The similarity, and the least that makes them related."""
        threshold = self._related_from
        if not (a.is_english and b.is_english):
            similarity, threshold = (
                float(np.vdot(np.asarray(a.vector), np.asarray(b.vector))),
                self._other_languages_from,
            )
        elif self._wordnet:
            similarity = self._wordnet(a.sentence.text, b.sentence.text)
        else:
            similarity = float(np.vdot(*self.meanings([a, b])))
        return round(min(similarity, 1.0), 3), threshold


def _comparable(posts: Sequence[tuple[str, Sequence[Found]]]) -> Iterator[_Entry]:
    for number, (post_id, questions) in enumerate(posts):
        for index, question in enumerate(questions):
            if question.vector is not None and question.topic - _EMPTY_WORDS:
                yield _Entry(
                    number,
                    QuestionReference(post=post_id, index=index, text=question.sentence.text),
                    question,
                )
