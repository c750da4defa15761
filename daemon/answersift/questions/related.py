"""Links each question to the earlier one, in another post, that it most resembles."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from answersift.formats.analysis import QuestionReference, Related
from answersift.inference.arrays import Floats
from answersift.questions.found import Found
from answersift.text.words import topic_words, words_of

_MOST_QUESTIONS = 2_000
# WordNet compares every word with every other.
_MOST_WORDS_BY_WORDNET = 600
# "Any ideas?" resembles "Any suggestions?", but repeats nothing.
_EMPTY_WORDS = topic_words(
    words_of(
        "any anyone anybody someone help idea suggestion advice advise thought appreciated tell let guys else"
    )
)


class _Entry(NamedTuple):
    post_number: int
    reference: QuestionReference
    vector: Floats
    word_count: int


def related_questions(
    posts: Sequence[tuple[str, Sequence[Found]]],
    threshold: float,
    measure: Callable[[str, str], float] | None,
) -> list[Related]:
    """`measure` replaces the encoder's cosine."""
    entries = list(islice(_comparable(posts), _MOST_QUESTIONS))
    if measure:
        words_so_far = np.cumsum([entry.word_count for entry in entries])
        del entries[np.searchsorted(words_so_far, _MOST_WORDS_BY_WORDNET) :]
    if not entries or entries[0].post_number == entries[-1].post_number:
        return []
    numbers, references, vectors, _ = zip(*entries, strict=True)
    matrix = np.stack(vectors)
    related: list[Related] = []
    for later, earlier_count in zip(entries, np.searchsorted(numbers, numbers).tolist(), strict=True):
        if not earlier_count:
            continue
        if measure:
            text = later.reference["text"]
            scores = np.array([measure(earlier["text"], text) for earlier in references[:earlier_count]])
        else:
            scores = np.einsum("ij,j", matrix[:earlier_count], later.vector)
        if scores[best := int(scores.argmax())] >= threshold:
            similarity = round(min(float(scores[best]), 1.0), 3)
            related.append(Related(a=references[best], b=later.reference, similarity=similarity))
    return related


def _comparable(posts: Sequence[tuple[str, Sequence[Found]]]) -> Iterator[_Entry]:
    for number, (post_id, questions) in enumerate(posts):
        for index, question in enumerate(questions):
            if question.vector is None:
                continue
            if topic_words(words := words_of(question.sentence.plain)) - _EMPTY_WORDS:
                reference = QuestionReference(post=post_id, index=index, text=question.sentence.text)
                yield _Entry(number, reference, question.vector, len(words))
