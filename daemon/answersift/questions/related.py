"""Links each question to the earlier one, in another post, that it most resembles."""

from collections.abc import Callable, Sequence

import numpy as np

from answersift.analysis import QuestionReference, Related
from answersift.questions.found import Found
from answersift.text.words import topic_words, words_of

_MOST_QUESTIONS = 2_000
_MOST_QUESTIONS_BY_WORDNET = 40
# "Any ideas?" resembles "Any suggestions?", but repeats nothing.
_EMPTY_WORDS = topic_words(
    words_of(
        "any anyone anybody someone help idea suggestion advice advise thought appreciated tell let guys else"
    )
)


def related_questions(
    posts: Sequence[tuple[str, Sequence[Found]]],
    threshold: float,
    measure: Callable[[str, str], float] | None,
) -> list[Related]:
    """`measure` replaces the encoder's cosine."""
    entries = [
        (number, QuestionReference(post=post_id, index=index, text=question.sentence.text), question.vector)
        for number, (post_id, questions) in enumerate(posts)
        for index, question in enumerate(questions)
        if question.vector is not None and topic_words(words_of(question.sentence.plain)) - _EMPTY_WORDS
    ][: _MOST_QUESTIONS_BY_WORDNET if measure else _MOST_QUESTIONS]
    if not entries or entries[0][0] == entries[-1][0]:
        return []
    numbers, references, vectors = zip(*entries, strict=True)
    matrix = np.stack(vectors)
    related: list[Related] = []
    for later, earlier_count in enumerate(np.searchsorted(numbers, numbers).tolist()):
        if not earlier_count:
            continue
        if measure:
            scores = np.array(
                [
                    measure(earlier["text"], references[later]["text"])
                    for earlier in references[:earlier_count]
                ]
            )
        else:
            scores = np.einsum("ij,j", matrix[:earlier_count], matrix[later])
        if scores[best := int(scores.argmax())] >= threshold:
            related.append(
                {
                    "a": references[best],
                    "b": references[later],
                    "similarity": round(min(float(scores[best]), 1), 3),
                }
            )
    return related
