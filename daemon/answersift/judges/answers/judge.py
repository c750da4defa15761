"""Finds each answer's gist, and the earlier answer that it may repeat."""

from itertools import islice

import numpy as np

from answersift.features.thread import ThreadFeatures
from answersift.inference.bundle import Bundle
from answersift.inference.columns import Classifier, Columns
from answersift.judges.answers.gist import GIST_NAMES, gist_at, gist_candidates
from answersift.judges.answers.repeats import repeat_candidates
from answersift.judges.outcomes.judge import ANSWER
from answersift.judges.scores import Scores

# Votes or a mark can still make an answer of a reply above this.
_MAY_ANSWER = 0.1


def likely_answers(thread: ThreadFeatures, scores: Scores, floor: float = 0.5) -> list[int]:
    """In posting order."""
    return [index for index in thread.conversation.order if scores.types[index, ANSWER] >= floor]


class AnswerJudge:
    def __init__(self, bundle: Bundle) -> None:
        self._gist, self._repeats = Classifier(bundle, "gist"), Classifier(bundle, "repeats")

    def score(self, thread: ThreadFeatures, scores: Scores) -> None:
        scores.gists, scores.repeats = [None] * len(thread.replies), [None] * len(thread.replies)
        self._find_gists(thread, scores)
        if len(answers := likely_answers(thread, scores)) > 1:
            pairs, columns = repeat_candidates(thread, answers, scores.approaches)
            for chance, (later, earlier) in sorted(
                zip(self._repeats.chance(columns).tolist(), pairs, strict=True)
            ):
                scores.repeats[later] = (earlier, chance)

    def _find_gists(self, thread: ThreadFeatures, scores: Scores) -> None:
        title, question = thread.title.surface.topic, thread.question.surface.topic
        asked, indexes = hash((title, question)), likely_answers(thread, scores, _MAY_ANSWER)
        # Another caller may be setting the same post beside another question.
        known = {
            index: memo[1]
            for index in indexes
            if (memo := thread.replies[index].memo.get("gist")) and memo[0] == asked
        }
        new = {
            index: gist_candidates(thread.replies[index], title, question)
            for index in indexes
            if index not in known
        }
        rows = np.array([row for _, own in new.values() for row in own], np.float32).reshape(
            -1, len(GIST_NAMES)
        )
        chances = iter(self._gist.chance(Columns(GIST_NAMES, rows)).tolist())
        for index, (places, _) in new.items():
            own = list(islice(chances, len(places)))
            known[index] = gist_at(thread.replies[index], places[own.index(max(own))] if own else None)
            thread.replies[index].memo["gist"] = (asked, known[index])
        for index, gist in known.items():
            scores.gists[index] = gist
