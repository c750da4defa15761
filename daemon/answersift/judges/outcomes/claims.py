"""Sentences that may report on an answer, and the answers that each may be about."""

from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

import numpy as np

from answersift.features.post import Encoded
from answersift.features.reaction import SAYS_NAMES
from answersift.features.social import author_of
from answersift.features.thread import ThreadFeatures
from answersift.inference.arrays import UNKNOWN, Floats, sigmoid
from answersift.inference.columns import Columns, side_by_side
from answersift.inference.heads import REPORT_HEADS, TYPE_HEADS

_LOWEST_LOGIT = -4.0
_MOST_CANDIDATES = 8
_NESTED_SHARE = 0.9
_HEAD_NAMES = tuple(f"is_{head}" for head in REPORT_HEADS)
_OF_SPEAKER = (
    *TYPE_HEADS,
    "by_asker",
    "words",
    "question_marks",
    "relative_position",
    "asker_returned",
    "answers_before",
    "answer_share",
    "solved_before",
    "solved_after",
    "previous_type_answer",
    "previous_type_request",
    "addresses_reply",
    "earlier_posts_by_author",
)
_COMMENT_NAMES = (
    "by_asker",
    "by_author",
    "author_responds",
    "returns_later",
    "names_someone",
    "length",
    "asks",
    "place",
    "rivals_say",
    "answer_says",
)
_OF_TARGET = (
    "type_answer",
    "type_request",
    "good",
    "good_rank",
    "standing_lead",
    "by_asker",
    "words",
    "question_cosine",
    "says_fixed",
)
_LINK_NAMES = (
    *(
        "distance",
        "answers_between",
        "own_posts_between",
        "is_parent",
        "is_quoted",
        "is_named",
        "author_addressed",
    ),
    *(
        "addresses_other",
        "same_author",
        "later_by_its_author",
        "cosine",
        "cosine_lead",
        "shared_words",
        "shared_words_lead",
        "likeliest_rival",
        "rivals",
    ),
)


class Claim(NamedTuple):
    """Made by reply `reply`, or by its comment number `comment`."""

    reply: int
    comment: int | None
    head: str
    read: Encoded


def _claims_of(read: Encoded, reply: int, comment: int | None) -> list[Claim]:
    """A reply claims success once, whoever found the fix. Its link decides whose it was."""
    scores = dict(zip(REPORT_HEADS, read.reports.tolist(), strict=True))
    if comment is not None:
        del scores["fixed"], scores["superseded"]
    else:
        del scores[min(("fixed", "worked"), key=scores.__getitem__)]
    return [Claim(reply, comment, head, read) for head, score in scores.items() if score > _LOWEST_LOGIT]


def _own_columns(claims: Sequence[Claim]) -> Columns:
    heads = np.array([REPORT_HEADS.index(claim.head) for claim in claims], np.intp)
    logits = np.array([claim.read.reports for claim in claims]).reshape(-1, len(REPORT_HEADS))
    rows = np.column_stack(
        [logits[np.arange(len(heads)), heads], np.eye(len(REPORT_HEADS))[heads], sigmoid(logits)]
    )
    return Columns(("logit", *_HEAD_NAMES, *SAYS_NAMES), rows)


def reply_claims(thread: ThreadFeatures) -> tuple[list[Claim], Columns]:
    claims = [claim for index, reply in enumerate(thread.replies) for claim in _claims_of(reply, index, None)]
    speakers = thread.views.subset(_OF_SPEAKER).at([claim.reply for claim in claims])
    return claims, side_by_side(_own_columns(claims), speakers)


def comment_claims(thread: ThreadFeatures) -> tuple[list[Claim], Columns]:
    claims, rows, asker = [], [], author_of(thread.thread.question)
    for index, comments in enumerate(thread.comments):
        authors = [author_of(each.comment) for each in comments]
        last_place = {author: place for place, author in enumerate(authors) if author}
        owner = thread.conversation.authors[index]
        said = sum((sigmoid(read.reports) for _, read in comments if read), np.zeros(len(REPORT_HEADS)))
        for place, (_, read) in enumerate(comments):
            for claim in _claims_of(read, index, place) if read else []:
                head, text = REPORT_HEADS.index(claim.head), " ".join(s.text for s in claim.read.segments)
                claims.append(claim)
                rows.append(
                    (
                        asker is not None and authors[place] == asker,
                        owner is not None and authors[place] == owner,
                        last_place.get(owner or "", -1) > place,
                        last_place.get(authors[place] or "", -1) > place,
                        "@" in text,
                        log1p(len(text)),
                        text.rstrip().endswith(("?", "？")),
                        min(place, 8),
                        min(said[head] - sigmoid(claim.read.reports)[head], 3),
                        thread.replies[index].reports[REPORT_HEADS.index("superseded")],
                    )
                )
    context = Columns(_COMMENT_NAMES, np.array(rows, np.float32).reshape(-1, len(_COMMENT_NAMES)))
    return claims, side_by_side(_own_columns(claims), context)


def link_candidates(thread: ThreadFeatures, speakers: Sequence[int]) -> tuple[list[tuple[int, int]], Columns]:
    """Pairs of a speaking reply and one that it may report on: an earlier one, or itself."""
    order, answers = thread.conversation.order, thread.views.column("type_answer")
    authors, place_of = thread.conversation.authors, {index: place for place, index in enumerate(order)}
    # Where nearly every reply names its parent, the post above is no clue.
    is_nested = sum(bool(post.parent_id) for post in thread.thread.replies) > max(
        _NESTED_SHARE * len(order), 3
    )
    pairs: list[tuple[int, int]] = []
    rows: list[Floats] = [np.empty((0, len(_LINK_NAMES)))]
    for speaker in speakers:
        earlier = (
            _ancestors(thread, speaker)
            if is_nested
            else order[max(place_of[speaker] - _MOST_CANDIDATES, 0) : place_of[speaker]][::-1]
        )
        addressed = [each for each in thread.addressees[speaker].all[:_MOST_CANDIDATES] if each != speaker]
        # Who addresses an answer speaks of it, or of another by its author.
        if meant := {authors[each] or each for each in addressed if answers[each] >= 0.5}:
            earlier = [each for each in earlier if (authors[each] or each) in meant]
        targets = list(dict.fromkeys([*earlier, *addressed]))
        pairs += [(speaker, target) for target in (*targets, speaker)]
        rows += [_link_rows(thread, speaker, targets, answers)] if targets else []
        rows.append(np.full((1, len(_LINK_NAMES)), UNKNOWN))
        rows[-1][0, -2:] = answers[targets].max(initial=0), answers[targets].sum()
    speaking, spoken_of = ([pair[side] for pair in pairs] for side in (0, 1))
    is_itself = np.equal(speaking, spoken_of)
    own_fix = thread.views.pick(("says_fixed", "type_answer"))[speaking] * np.where(is_itself, 1, -1)[:, None]
    return pairs, side_by_side(
        Columns(_LINK_NAMES, np.vstack(rows)),
        Columns(("is_itself", "suits_own_fix", "suits_own_answer"), np.column_stack([is_itself, own_fix])),
        thread.views.subset(_OF_TARGET, "target_").at(spoken_of),
        thread.views.subset(("by_asker", "type_feedback", "type_answer", "words", *SAYS_NAMES)).at(speaking),
    )


def _ancestors(thread: ThreadFeatures, reply: int) -> list[int]:
    found: list[int] = []
    while (
        len(found) < _MOST_CANDIDATES
        and (parent := thread.addressees[found[-1] if found else reply].parent) >= 0
    ):
        found.append(parent)
    return [each for each in found if each != reply]


def _link_rows(thread: ThreadFeatures, speaker: int, targets: list[int], answers: Floats) -> Floats:
    """`targets` run from the nearest back."""
    authors, addressees = thread.conversation.authors, thread.addressees[speaker]
    addressed_authors = {authors[each] for each in addressees.all} - {None}
    novel = thread.replies[speaker].surface.topic - thread.question.surface.topic
    shared = np.log1p([len(novel & thread.replies[target].surface.topic) for target in targets])
    cosines = thread.unit_vectors[targets] @ thread.unit_vectors[speaker]
    chances = answers[targets]
    own = np.array(
        [authors[speaker] is not None and authors[target] == authors[speaker] for target in targets]
    )
    flags = [
        (
            target == addressees.parent,
            target in addressees.quoted,
            target in addressees.named,
            authors[target] in addressed_authors,
            bool(addressees.all) and target not in addressees.all,
            own[place] if authors[speaker] else UNKNOWN,
            sum(
                chances[n] for n in range(place) if authors[target] and authors[targets[n]] == authors[target]
            ),
        )
        for place, target in enumerate(targets)
    ]
    likely = chances > 0.3 if (chances > 0.3).any() else chances >= 0
    return np.column_stack(
        [
            np.arange(len(targets)),
            chances.cumsum() - chances,
            own.cumsum() - own,
            flags,
            cosines,
            cosines - cosines[likely].max(),
            shared,
            shared - shared[likely].max(),
            np.full(len(targets), chances.max()),
            chances.sum() - chances,
        ]
    )
