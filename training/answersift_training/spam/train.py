"""Fits the spam model on real replies and on lone posts planted among them, and sets its thresholds."""

import random
from collections.abc import Sequence

import numpy as np

from answersift.features.reader import PostReader
from answersift.features.spam_signals import LINK_NAMES, SIGNAL_NAMES
from answersift.inference.arrays import Floats
from answersift.inference.columns import Classifier
from answersift.inference.runtime import Model
from answersift.judges.spam.judge import all_columns, spam_words
from answersift.text.parse import source_of
from answersift.text.segments import segments_of
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import read_examples
from answersift_training.corpora.spam import LonePost, foreign_posts, written_posts
from answersift_training.draft import Draft
from answersift_training.encoder.curriculum import lone_posts
from answersift_training.encoder.examples import document_of
from answersift_training.estimators import Part, boosted, directions, fit_model, linear, stacked
from answersift_training.export import export_texts
from answersift_training.folds import teaches_students
from answersift_training.observation import Observed, observe
from answersift_training.progress import progress
from answersift_training.screens import fit_screen
from answersift_training.spam.planting import (
    BURIED,
    PLANTED_ID,
    buried_plugs,
    dropped_links,
    planted,
    teaching_posts,
)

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
    "lure_cosine",
    "copies",
    "shared_traces",
    "alien_anchor_words",
    "word_pairs",
    "lure_targets",
)
_RISING = (
    *(
        "spam",
        "lure_spam",
        "mean_spam",
        "word_pairs",
        "lure_targets",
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
_SHARES = {"lenient": (0.00003, 0.002), "default": (0.0001, 0.005), "strict": (0.001, 0.012)}
_LOWEST_TO_HIDE = {"lenient": 0.99, "default": 0.93, "strict": 0.7}
_DANGER_COLUMNS = ("danger", "lure_danger", "risky_words", "length")
_DANGER_SHARE = 0.00016
_HONEST_REPLIES, _WORD_PAIRS = 14_000, 6_000
# A site needs this many replies to set the threshold for hiding, and that for cautioning.
_FEWEST_TO_HIDE, _FEWEST_TO_CAUTION = 4_000, 2_500
_HOSTS, _LONGEST_HOST = 300, 6
# Few training sites cite little-known sources as freely as these do, and as many others will.
_WELL_LINKED_SITES, _WELL_LINKED_WEIGHT = ("beer", "cardano", "genai"), 5.0
_BURIED_WEIGHT = 0.5
_COPIED_SHARE = 0.08
# Planting puts an honest post off topic. At full weight, the trees would learn that the topic means nothing.
_PLANTED_HONEST_WEIGHT, _ON_TOPIC_WEIGHT = 0.7, 2.0


def train_wording(corpora: Corpora, draft: Draft, seed: int) -> None:
    """Learned from what the encoders saw, so that the trees get its scores on new posts."""
    chooser = random.Random(seed)
    written = [post for post in foreign_posts() if post.split == "encoder"]
    posts = [post for post in (*lone_posts(corpora, "encoder", chooser), *written * 2) if not post.danger]
    replies = [p for item in filter(teaches_students, corpora.train) for p in item.thread.replies]
    honest = [
        LonePost("", source_of(post), False)
        for post in chooser.sample(replies, min(_HONEST_REPLIES, len(replies)))
    ]
    texts = [spam_words(segments_of(document_of(post.source))) for post in posts + honest]
    screen = fit_screen(texts, [post.is_spam for post in posts + honest], 0.5, _WORD_PAIRS, 2)
    draft.add_model("spam-words", export_texts(screen, texts[::50]))


def planted_parts(
    corpora: Corpora, observed: Sequence[Observed], reader: PostReader, wording: Model, seed: int
) -> list[tuple[LonePost, Part]]:
    chooser = random.Random(seed)
    small = [e.item for e in observed if len(e.item.thread.replies) <= _LONGEST_HOST and not e.is_variant]
    hosts = [item.blind() for item in chooser.sample(small, min(_HOSTS, len(small)))]
    foreign = teaching_posts([post for post in foreign_posts() if post.split == "later"], [], chooser)
    on_topic = [post for post in written_posts() if post.split == "later" and post.question]
    posts = lone_posts(corpora, "later", chooser) + foreign + dropped_links(small, on_topic, chooser)
    posts += buried_plugs(small, on_topic, chooser)
    chooser.shuffle(posts)
    parts = []
    # Each host is used in turn, so that it stays in the reader's cache.
    for number, post in enumerate(progress(posts, "Planting spam")):
        copies = 2 if post.is_spam and chooser.random() < _COPIED_SHARE else 1
        thread = planted(hosts[number * len(hosts) // len(posts)], post, chooser, copies)
        row = all_columns(observe(reader, thread), wording).at(
            [[reply.id for reply in thread.replies].index(PLANTED_ID)]
        )
        weight = _ON_TOPIC_WEIGHT if post.question else 1.0 if post.is_spam else _PLANTED_HONEST_WEIGHT
        weight = _BURIED_WEIGHT if post.origin == BURIED else weight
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
    corpora: Corpora, observed: Sequence[Observed], reader: PostReader, draft: Draft, seed: int
) -> None:
    wording = Classifier(draft.save(), "spam-words").model
    plantings = planted_parts(corpora, observed, reader, wording, seed)
    remaining = {tuple(row) for row in read_examples("model-labelled-remaining-spam")}
    real = [each for each in observed if not each.is_variant]
    parts = [
        Part(
            e.item.key,
            all_columns(e.features, wording),
            [(e.item.site, p.id) in remaining for p in e.item.thread.replies],
            _WELL_LINKED_WEIGHT if e.item.site in _WELL_LINKED_SITES else 1.0,
        )
        for e in real
    ]
    trees = boosted(
        seed, 200, learning_rate=0.06, max_features=0.3, monotonic_cst=directions(_COLUMNS, _RISING, _FALLING)
    )
    chances = fit_model(draft, "spam", trees, [*parts, *(part for _, part in plantings)], _COLUMNS)
    _set_thresholds(real, parts, chances, draft)
    _train_danger(parts, plantings, draft)


def _set_thresholds(
    real: Sequence[Observed], parts: Sequence[Part], chances: Sequence[Floats], draft: Draft
) -> None:
    sites = np.repeat([each.item.site for each in real], [len(part.columns.rows) for part in parts])
    rows, labels, *_ = stacked(parts, ("lure_targets", "off_topic"))
    scores, honest = np.concatenate(chances[: len(parts)]), labels == 0
    names, counts = np.unique(sites, return_counts=True)

    def strictest(values: Floats, share: float, fewest: int) -> float:
        samples = [honest, *(honest & (sites == name) for name in names[counts >= fewest])]
        return max(float(np.quantile(values[own], 1 - share)) for own in samples)

    # Other posts must reach the next milder threshold to be hidden.
    stray_lures = scores * (rows > 0).all(1)
    for name, (hidden, cautioned) in _SHARES.items():
        hide = strictest(stray_lures if name == "default" else scores, hidden, _FEWEST_TO_HIDE)
        draft.manifest.thresholds |= {
            f"hide_{name}": max(hide, _LOWEST_TO_HIDE[name]),
            f"caution_{name}": strictest(scores, cautioned, _FEWEST_TO_CAUTION),
        }


def _train_danger(real: Sequence[Part], plantings: Sequence[tuple[LonePost, Part]], draft: Draft) -> None:
    """Spam may or may not give dangerous advice, so it is left out."""
    parts = [part._replace(labels=np.zeros(len(part.columns.rows))) for part in real]
    parts += [
        part._replace(labels=[bool(post.danger)], weight=1 if post.danger else 2 * np.asarray(part.weight))
        for post, part in plantings
        if not post.is_spam
    ]
    chances = fit_model(draft, "danger", linear(1), parts, _DANGER_COLUMNS)
    draft.manifest.thresholds["danger"] = float(
        np.quantile(np.concatenate(chances[: len(real)]), 1 - _DANGER_SHARE)
    )
