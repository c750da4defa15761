"""The rows that the spam models learn from: real replies, and lone posts planted among them."""

import random
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from answersift.evidence import Evidence
from answersift.formats.thread import Thread
from answersift.spam.features import SpamInputs, spam_inputs
from answersift.text.language import ENGLISH
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.corpora.spam import MODEL_WRITTEN, LonePost, written_posts
from answersift_training.progress import progress
from answersift_training.spam import planting

THREADS = "threads/"
# Sources unlike forum replies count for less.
_SOURCE_WEIGHTS = {"sms": 0.15, "youtube": 0.3, "github_issues": 0.3, "datacamp": 0.6, MODEL_WRITTEN: 1.5}
_FRAGMENT_WEIGHT = 0.3
_SMALL_SITES = ("docusign", "scn", "beer", "cardano", "genai")
_HOSTS = 400
_MOST_HONEST_SMS = 1_200
_COPIED_SHARE = 0.12
# Under this, and without a link, a comment was marked as spam for something that its text does not show.
_FEWEST_SPAM_WORDS = 10


@dataclass
class SpamData:
    """`origin` is a spam source, or THREADS and a site. `group` keeps a thread's rows in one fold."""

    inputs: SpamInputs
    origin: NDArray[np.str_]
    is_spam: NDArray[np.bool_]
    weight: NDArray[np.float64]
    group: NDArray[np.int64]

    def where(self, chosen: NDArray[np.bool_]) -> "SpamData":
        columns = (column[chosen] for name, column in vars(self).items() if name != "inputs")
        return SpamData(SpamInputs(*(part[chosen] for part in self.inputs)), *columns)


def build_spam_data(
    threads: Sequence[tuple[LabelledThread, Evidence]],
    lone: Sequence[LonePost],
    observe: Callable[[Thread], Evidence],
    seed: int,
) -> SpamData:
    chooser = random.Random(seed)
    parts: list[tuple[SpamInputs, list[tuple[Any, ...]]]] = []
    for item, evidence in threads:
        # Small sites are held out whole, so that thresholds are set on sites that the models have not seen.
        group = (
            zlib.crc32(item.key.encode()) if item.site not in _SMALL_SITES else _SMALL_SITES.index(item.site)
        )
        parts.append(
            (spam_inputs(evidence), [(THREADS + item.site, False, 1.0, group)] * len(item.thread.replies))
        )
    small = [item for item, _ in threads if len(item.thread.replies) <= 10]
    for host, post in progress(_plantings(small, lone, chooser), "Planting spam"):
        copies = 2 if post.is_spam and chooser.random() < _COPIED_SHARE else 1
        evidence = observe(planting.planted(host, post.source, chooser, copies))
        index = [reply.id for reply in evidence.thread.replies].index(planting.PLANTED_ID)
        reading = evidence.reading.replies[index]
        weight = _SOURCE_WEIGHTS.get(post.origin, 1.0) if post.is_whole else _FRAGMENT_WEIGHT
        looks_honest = (
            reading.word_count < _FEWEST_SPAM_WORDS and reading.signals.value("unknown_letters") < 0.5
        )
        if (
            post.is_spam
            and post.origin != planting.GENERATED
            and not reading.signals.pitch
            and (looks_honest or reading.language not in (ENGLISH, None))
        ):
            weight = 0.0
        inputs = SpamInputs(*(part[index : index + 1] for part in spam_inputs(evidence)))
        group = zlib.crc32(post.source.content[-40:].encode())
        parts.append((inputs, [(post.origin, post.is_spam, weight, group)]))
    columns = zip(*(row for _, rows in parts for row in rows), strict=True)
    stacked = SpamInputs(*map(np.concatenate, zip(*(inputs for inputs, _ in parts), strict=True)))
    return SpamData(stacked, *map(np.array, columns))


def _plantings(
    hosts: list[LabelledThread], lone: Sequence[LonePost], chooser: random.Random
) -> list[tuple[Thread, LonePost]]:
    written = written_posts()
    adverts = [post for post in written if post.is_spam and "." in post.source.content]
    honest_sms = [post for post in lone if post.origin == "sms" and not post.is_spam]
    posts = [post for post in lone if post.origin != "sms" or post.is_spam] + honest_sms[:_MOST_HONEST_SMS]
    posts += [*written, *(planting.gibberish(chooser) for _ in range(250))]
    posts += [planting.disguised(post, chooser) for post in chooser.sample(adverts, 100)]
    # A few hosts, each used in turn, stay in the reader's cache.
    chosen = [item.blind() for item in chooser.sample(hosts, min(_HOSTS, len(hosts)))]
    chooser.shuffle(posts)
    plantings = [(chosen[index * len(chosen) // len(posts)], post) for index, post in enumerate(posts)]
    pitches = [
        post.source.content
        for post in adverts
        if "http" in post.source.content and len(post.source.content) < 220
    ]
    return plantings + list(planting.fluent_with_pitch(chooser.sample(hosts, len(hosts)), pitches, chooser))
