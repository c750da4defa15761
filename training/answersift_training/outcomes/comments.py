"""Fits the screen that chooses which comments to encode, and the model of what they claim."""

import random

import numpy as np

from answersift.features.reader import PostReader, screen_words
from answersift.inference.heads import TOKEN_HEADS
from answersift.judges.outcomes.comments import comment_claims, comment_reports
from answersift.text.parse import parse, source_of
from answersift.text.segments import segments_of
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import LabelledThread
from answersift_training.draft import Draft
from answersift_training.estimators import Part, blended, fit_model
from answersift_training.export import export_texts
from answersift_training.folds import teaches_students
from answersift_training.observation import Observed, observe
from answersift_training.outcomes.train import evidence_threshold
from answersift_training.progress import progress
from answersift_training.screens import fit_screen

_UNLABELLED_COMMENTS = 14_000
_REPORTING = list(map(TOKEN_HEADS.index, ("worked", "failed", "outdated", "disputed")))
_SCREEN_RECALL = 0.96
_AIMS = {"worked": (0.8, 0.6), "failed": (0.72, 0.68), "outdated": (0.8, 0.72), "disputed": (0.73, 0.56)}


def train_comment_screen(corpora: Corpora, reader: PostReader, draft: Draft, seed: int) -> None:
    """Beside the labels, it learns which unlabelled comments the encoder finds something in."""
    labelled: dict[bool, list[tuple[str, bool]]] = {True: [], False: []}
    unlabelled = []
    for item in corpora.sites_train:
        reporters = {report.by for report in item.reports if report.stands}
        for post in item.thread.replies:
            if post.id in item.samples:
                labelled[teaches_students(item)] += [
                    (screen_words(parse(source_of(c))), c.id in reporters) for c in post.comments or []
                ]
            else:
                unlabelled += post.comments or []
    sample = random.Random(seed).sample(unlabelled, min(_UNLABELLED_COMMENTS, len(unlabelled)))
    documents, encoder = [parse(source_of(comment)) for comment in sample], reader.english
    outputs = encoder.encode(
        [encoder.digester.of_segments(segments_of(document), "comment") for document in documents]
    )
    rows = labelled[True] + [
        (screen_words(document), bool(output.segments[:, _REPORTING].max(initial=-9) > -1))
        for document, output in zip(documents, outputs, strict=True)
    ]
    texts, labels = map(list, zip(*rows, strict=True))
    screen = fit_screen(texts, labels, 0.5)
    chances = screen.predict_proba([text for text, reports in labelled[False] if reports])[:, 1]
    draft.add_model("comment-screen", export_texts(screen, texts[::20]))
    draft.manifest.thresholds["comment_screen"] = float(np.quantile(chances, 1 - _SCREEN_RECALL))


def with_labelled_answers(item: LabelledThread) -> LabelledThread:
    return item.with_replies([post for post in item.thread.replies if post.id in item.samples])


def train_comment_claims(corpora: Corpora, reader: PostReader, draft: Draft, seed: int) -> None:
    items = [
        with_labelled_answers(item)
        for item in corpora.sites_train
        if item.samples and not teaches_students(item)
    ]
    observed = [
        Observed(item, observe(reader, item.blind(comments=True)))
        for item in progress(items, "Reading comments")
    ]
    claims, parts = [], []
    for each in observed:
        own, columns = comment_claims(each.features)
        said = {(report.by, report.kind) for report in each.item.reports if report.stands}
        labels = [(each.features.comments[c.reply][c.comment].comment.id, c.kind) in said for c in own]
        claims.append(own)
        parts.append(Part(each.item.key, columns, labels))
    for each, own, chances in zip(
        observed, claims, fit_model(draft, "comment-claim", blended(seed), parts), strict=True
    ):
        each.scores.reports = list(comment_reports(each.features, own, chances))
    draft.manifest.thresholds |= {
        f"comment_{kind}": evidence_threshold(observed, kind, *aims) for kind, aims in _AIMS.items()
    }
