"""Pairs each question with the later replies that may answer it."""

import re
from collections.abc import Sequence
from math import log1p

import numpy as np

from answersift.features.thread import ThreadFeatures
from answersift.inference.columns import Columns, side_by_side
from answersift.inference.heads import TYPE_HEADS
from answersift.judges.questions.found import Found
from answersift.judges.scores import Scores

_MOST_CANDIDATES = 4
_NAMES = (
    *(
        "in_opening",
        "asked_by_asker",
        "asker_requests",
        "asker_answers",
        "questions_in_post",
        "is_indirect",
        "topic_size",
    ),
    *("distance", "is_addressed", "was_addressed", "addresses_other", "spoke_before", "says_yes_or_no"),
    *("topic_covered", "shared_words", "cosine", "preference", "preference_lead", "open"),
)
_OF_REPLY = (*TYPE_HEADS, "by_asker", "good", "words", "question_marks", "question_cosine")
_YES_OR_NO = re.compile(
    r"\b(?:yes|yep|yeah|nope|no[,.]|correct|unfortunately|ja|nein|sí|oui|sim|да|нет)(?!\w)|是的|はい"
)
_OPENING_CHARACTERS = 100


def response_candidates(
    thread: ThreadFeatures, scores: Scores, questions: Sequence[Sequence[Found]]
) -> tuple[list[tuple[int, int, int]], Columns]:
    """A candidate is a post's number (0 for the opening one), its question's, and a reply's index."""
    conversation, addressees = thread.conversation, thread.addressees
    order, authors = conversation.order, conversation.authors
    place_of = {index: place for place, index in enumerate(order)}
    addressers: dict[int, list[int]] = {}
    for index in order:
        for target in addressees[index].all:
            addressers.setdefault(target, []).append(index)
    preference, types = (
        scores.preference.tolist(),
        thread.views.pick(("type_request", "type_answer")).tolist(),
    )
    top, candidates, rows = max(preference), [], []
    for post, own in enumerate(questions):
        if not (read := [(number, each) for number, each in enumerate(own) if each.vector is not None]):
            continue
        if post:
            asking, place = post - 1, place_of[post - 1]
            later = [*order[place + 1 : place + 1 + _MOST_CANDIDATES], *addressers.get(asking, [])[:2]]
            replies = [
                n
                for n in dict.fromkeys(later)
                if n != asking and (not authors[n] or authors[n] != authors[asking])
            ]
            asked, before = (
                {authors[n] for n in addressees[asking].all},
                authors[order[place - 1]] if place else None,
            )
            of_post = (False, conversation.by_asker[asking], *types[asking])
        else:
            asking, place, asked, before, of_post = -1, -1, set(), None, (True, True, 0.0, 0.0)
            replies = np.argsort(-scores.preference, kind="stable")[:_MOST_CANDIDATES].tolist()
        for number, question in read:
            cosines = (thread.unit_vectors[replies] @ np.asarray(question.vector)).tolist()
            for reply, cosine in zip(replies, cosines, strict=True):
                shared, responds = (
                    len(question.topic & thread.replies[reply].surface.topic),
                    addressees[reply].all,
                )
                candidates.append((post, number, reply))
                rows.append(
                    (
                        *of_post,
                        min(len(own), 5),
                        question.kind == "indirect",
                        log1p(len(question.topic)),
                        min(place_of[reply] - place, 8),
                        asking in responds,
                        authors[reply] in asked,
                        bool(responds) and asking not in responds,
                        before is not None and authors[reply] == before,
                        bool(_YES_OR_NO.search(thread.replies[reply].text, 0, _OPENING_CHARACTERS)),
                        shared / max(len(question.topic), 1),
                        log1p(shared),
                        cosine,
                        preference[reply],
                        preference[reply] - top,
                        scores.status["open"],
                    )
                )
    own_columns = Columns(_NAMES, np.array(rows, np.float32).reshape(-1, len(_NAMES)))
    return candidates, side_by_side(
        own_columns, thread.views.subset(_OF_REPLY).at([each[2] for each in candidates])
    )
