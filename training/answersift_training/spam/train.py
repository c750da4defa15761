"""Fits the spam model on real replies and on lone posts planted among them, and sets its thresholds."""

import random
from collections.abc import Sequence

import numpy as np

from answersift.features.reader import PostReader
from answersift.features.spam_signals import LINK_NAMES, SIGNAL_NAMES
from answersift.features.thread import ThreadFeatures
from answersift.inference.columns import Columns, side_by_side
from answersift.judges.spam.columns import head_columns, spam_columns
from answersift.judges.spam.judge import danger_chances
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import read_examples
from answersift_training.corpora.spam import LonePost, foreign_posts, student_posts
from answersift_training.draft import Draft
from answersift_training.encoder.curriculum import lone_posts
from answersift_training.estimators import Part, boosted, directions, fit_model
from answersift_training.observation import Observed, observe
from answersift_training.progress import progress
from answersift_training.spam.planting import PLANTED_ID, dropped_links, planted, teaching_posts

_COLUMNS = (
    *SIGNAL_NAMES,
    *LINK_NAMES,
    "spam",
    "lure_spam",
    "mean_spam",
    "good",
    "aside",
    "off_topic",
    "question_cosine",
    "agreement",
    "share_from_question",
    "pitch_cosine",
    "copies",
    "shared_traces",
    "alien_anchor_words",
)
_RISING = (
    *(
        "spam",
        "lure_spam",
        "mean_spam",
        "phones",
        "emails",
        "messengers",
        "disguise",
        "character_runs",
        "off_topic",
        "copies",
    ),
    *LINK_NAMES[1:],
)
_FALLING = ("question_cosine", "agreement", "share_from_question")
# For each strictness, the shares of honest replies that may be hidden and cautioned, on the site where most
# are.
_SHARES = {"lenient": (0.00003, 0.001), "default": (0.0001, 0.0035), "strict": (0.001, 0.01)}
_LOWEST_TO_HIDE = {"lenient": 0.97, "default": 0.9, "strict": 0.7}
_DANGER_SHARE, _LOWEST_DANGER = 0.0003, 0.3
_FEWEST_REPLIES_FOR_A_SITE = 4_000
_HOSTS, _LONGEST_HOST = 300, 6
_COPIED_SHARE = 0.08
# Planting puts an honest post off topic. At full weight, the trees would learn that the topic means nothing.
_PLANTED_HONEST_WEIGHT, _ON_TOPIC_WEIGHT = 0.7, 2.0


def all_columns(features: ThreadFeatures) -> Columns:
    return side_by_side(spam_columns(features), head_columns(features))


def planted_parts(
    corpora: Corpora, observed: Sequence[Observed], reader: PostReader, seed: int
) -> list[tuple[LonePost, Part]]:
    chooser = random.Random(seed)
    small = [e.item for e in observed if len(e.item.thread.replies) <= _LONGEST_HOST and not e.is_variant]
    hosts = [item.blind() for item in chooser.sample(small, min(_HOSTS, len(small)))]
    foreign = teaching_posts([post for post in foreign_posts() if post.split == "later"], [], chooser)
    on_topic = teaching_posts([post for post in student_posts() if post.split == "later"], [], chooser)
    posts = (
        lone_posts(corpora, "later", chooser) + foreign + on_topic + dropped_links(small, on_topic, chooser)
    )
    chooser.shuffle(posts)
    parts = []
    # Each host is used in turn, so that it stays in the reader's cache.
    for number, post in enumerate(progress(posts, "Planting spam")):
        copies = 2 if post.is_spam and chooser.random() < _COPIED_SHARE else 1
        thread = planted(hosts[number * len(hosts) // len(posts)], post, chooser, copies)
        row = all_columns(observe(reader, thread)).at(
            [[reply.id for reply in thread.replies].index(PLANTED_ID)]
        )
        weight = _ON_TOPIC_WEIGHT if post.question else 1.0 if post.is_spam else _PLANTED_HONEST_WEIGHT
        parts.append(
            (
                post,
                Part(
                    post.question or post.source.content[-40:],
                    row,
                    [np.nan if post.danger else post.is_spam],
                    weight,
                ),
            )
        )
    return parts


def train_spam(
    observed: Sequence[Observed], plantings: Sequence[tuple[LonePost, Part]], draft: Draft, seed: int
) -> list[np.ndarray]:
    """Returns each real thread's chances, then each planting's."""
    remaining = {tuple(row) for row in read_examples("model-labelled-remaining-spam")}
    real = [each for each in observed if not each.is_variant]
    parts = [
        Part(
            e.item.key,
            all_columns(e.features),
            [(e.item.site, p.id) in remaining for p in e.item.thread.replies],
        )
        for e in real
    ]
    trees = boosted(
        seed, 200, learning_rate=0.06, max_features=0.3, monotonic_cst=directions(_COLUMNS, _RISING, _FALLING)
    )
    chances = fit_model(draft, "spam", trees, [*parts, *(part for _, part in plantings)], _COLUMNS)
    by_site: dict[str, list[float]] = {}
    for each, part, own in zip(real, parts, chances, strict=False):
        by_site.setdefault(each.item.site, []).extend(own[np.asarray(part.labels) == 0])
    samples = [own for own in by_site.values() if len(own) >= _FEWEST_REPLIES_FOR_A_SITE]
    samples.append([chance for own in by_site.values() for chance in own])
    thresholds = draft.manifest.thresholds
    for name, (hidden, cautioned) in _SHARES.items():
        hide, caution = (
            max(float(np.quantile(own, 1 - share)) for own in samples) for share in (hidden, cautioned)
        )
        thresholds |= {f"hide_{name}": max(hide, _LOWEST_TO_HIDE[name]), f"caution_{name}": caution}
    dangers = np.concatenate(
        [danger_chances(part.columns, thresholds["danger_risky_words"]).max(1) for part in parts]
    )
    thresholds["danger"] = max(float(np.quantile(dangers, 1 - _DANGER_SHARE)), _LOWEST_DANGER)
    return chances
