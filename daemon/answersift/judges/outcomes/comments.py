"""What the comments under an answer report of it."""

from collections.abc import Iterator, Sequence
from math import log1p
from typing import NamedTuple

import numpy as np

from answersift.features.post import Encoded
from answersift.features.reaction import SAYS_NAMES
from answersift.features.social import author_of
from answersift.features.thread import ThreadFeatures
from answersift.formats.analysis import EvidenceKind
from answersift.inference.arrays import Floats, sigmoid
from answersift.inference.columns import Columns
from answersift.inference.heads import KINDS, REPORT_HEADS
from answersift.judges.scores import LOWEST_CHANCE, LOWEST_LOGIT, Report
from answersift.text.addresses import contacts_in, links_in
from answersift.text.sentences import ends_asking

_NAMES = (
    *("logit", *(f"is_{kind}" for kind in KINDS), *SAYS_NAMES),
    *("by_asker", "by_author", "author_responds", "returns_later", "names_someone", "length", "asks"),
    *("place", "rivals_say", "answer_says"),
)


class Claim(NamedTuple):
    """What comment number `comment` under reply `reply` may say."""

    reply: int
    comment: int
    kind: EvidenceKind
    read: Encoded


def comment_claims(thread: ThreadFeatures) -> tuple[list[Claim], Columns]:
    claims, rows, asker = [], [], author_of(thread.thread.question)
    for index, comments in enumerate(thread.comments):
        authors = [author_of(each.comment) for each in comments]
        last_place = {author: place for place, author in enumerate(authors) if author}
        owner = thread.conversation.authors[index]
        reads = {place: (read, sigmoid(read.reports)) for place, (_, read) in enumerate(comments) if read}
        said = sum((says for _, says in reads.values()), np.zeros(len(REPORT_HEADS)))
        for place, (read, says) in reads.items():
            for kind in (kind for kind in KINDS if read.report(kind) > LOWEST_LOGIT):
                head, text = REPORT_HEADS.index(kind), " ".join(segment.text for segment in read.segments)
                claims.append(Claim(index, place, kind, read))
                rows.append(
                    (
                        read.report(kind),
                        *(kind == each for each in KINDS),
                        *says,
                        asker is not None and authors[place] == asker,
                        owner is not None and authors[place] == owner,
                        last_place.get(owner or "", -1) > place,
                        last_place.get(authors[place] or "", -1) > place,
                        "@" in text,
                        log1p(len(text)),
                        ends_asking(text),
                        min(place, 8),
                        min(said[head] - says[head], 3),
                        thread.replies[index].report("superseded"),
                    )
                )
    return claims, Columns(_NAMES, np.array(rows, np.float32).reshape(-1, len(_NAMES)))


def comment_reports(thread: ThreadFeatures, claims: Sequence[Claim], chances: Floats) -> Iterator[Report]:
    asker = author_of(thread.thread.question)
    for claim, chance in zip(claims, chances.tolist(), strict=True):
        if chance <= LOWEST_CHANCE:
            continue
        comment, text = thread.comments[claim.reply][claim.comment].comment, claim.read.quote(claim.kind)
        if not (claim.kind == "worked" and _points_elsewhere(text)):
            yield Report(
                about=claim.reply,
                kind=claim.kind,
                post=comment.id,
                text=text,
                chance=chance,
                author=author_of(comment),
                by_asker=asker is not None and author_of(comment) == asker,
                is_comment=True,
                time=claim.comment,
            )


def _points_elsewhere(sentence: str) -> bool:
    """Comments are not judged as spam, so praise that carries a link or a contact is not repeated."""
    return bool(links_in(sentence) or any(contacts_in(sentence)))
