"""Runs threads through a bundle's encoders, which gives the features that the later models learn from."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import msgspec

from answersift.features.reader import PostReader
from answersift.features.thread import SkimmedThread, ThreadFeatures
from answersift.formats.thread import Thread
from answersift.inference.columns import Columns, side_by_side
from answersift.judges.outcomes.judge import OutcomeJudge
from answersift.judges.scores import Scores
from answersift_training.corpora.catalogue import FORUMS, Corpora
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.outcomes import written_threads
from answersift_training.corpora.stackexchange import FAMOUS
from answersift_training.folds import teaches_students
from answersift_training.progress import progress
from answersift_training.quality.targets import written_replies

# Famous threads hold most of the answers, and the late ones had no fair chance of votes.
_FAMOUS_THREADS, _FAMOUS_REPLIES = 500, 6
_MOST_REPLIES = 25
_BARE_SHARE = 0.15


@dataclass
class Observed:
    """`features` are blind to votes; `item` keeps them. Each later model adds its held-out `scores`.

    `is_variant` marks a thread that is not as its page showed it.
    """

    item: LabelledThread
    features: ThreadFeatures
    is_variant: bool = False
    scores: Scores = field(default_factory=Scores)

    @property
    def columns(self) -> Columns:
        return side_by_side(self.features.views, self.scores.context)


def observe(reader: PostReader, thread: Thread) -> ThreadFeatures:
    return SkimmedThread(thread, reader).features()


def observe_each(
    reader: PostReader, items: Sequence[LabelledThread], what: str, *, are_variants: bool = False
) -> list[Observed]:
    """With the outcomes scored, since the thread model is trained with the encoders."""
    judge, observed = OutcomeJudge(reader.bundle), []
    for item in progress([item for item in items if item.thread.replies], f"Reading {what}"):
        observed.append(each := Observed(item, observe(reader, item.blind()), are_variants))
        judge.score(each.features, each.scores)
    return observed


def later_threads(corpora: Corpora) -> list[LabelledThread]:
    """The training threads whose text no shipped encoder has seen."""
    return [item for item in (*corpora.train, *written_threads()) if not teaches_students(item)]


def observe_training(corpora: Corpora, reader: PostReader, seed: int) -> list[Observed]:
    chooser, later = random.Random(seed), later_threads(corpora)
    famous = [
        item.with_replies(item.thread.replies[:_FAMOUS_REPLIES]) for item in later if item.site == FAMOUS
    ]
    items = [item.with_replies(item.thread.replies[:_MOST_REPLIES]) for item in later if item.site != FAMOUS]
    items += [*chooser.sample(famous, min(_FAMOUS_THREADS, len(famous))), *written_replies()]
    labelled = [item for item in items if item.outcome or item.site not in (*FORUMS, FAMOUS)]
    variants = [
        _barer(item, chooser) for item in chooser.sample(labelled, round(2 * _BARE_SHARE * len(labelled)))
    ]
    return observe_each(reader, items, "the training threads") + observe_each(
        reader, variants, "their variants", are_variants=True
    )


def _barer(item: LabelledThread, chooser: random.Random) -> LabelledThread:
    """As a paste or a program may give it: without dates, and perhaps with no authors or few replies."""
    named, replies = chooser.random() < 0.5, item.thread.replies
    if not item.outcome and len(replies) > 4:
        replies = [replies[n] for n in sorted(chooser.sample(range(len(replies)), chooser.randint(1, 4)))]
    question, *replies = (
        msgspec.structs.replace(post, created=None, parent_id=None, author=post.author if named else None)
        for post in (item.thread.question, *replies)
    )
    return replace(item, thread=msgspec.structs.replace(item.thread, question=question, answers=replies))
