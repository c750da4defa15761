"""Fits the model of which reply answers which question."""

from collections.abc import Sequence

import numpy as np

from answersift.features.reader import PostReader
from answersift.inference.bundle import Bundle
from answersift.judges.questions.finder import Passage, QuestionFinder
from answersift.judges.questions.responses import response_candidates
from answersift.text.segments import own_sentences
from answersift_training.corpora.outcomes import fingerprint, labelled_responses
from answersift_training.draft import Draft
from answersift_training.estimators import Part, blended, fit_model, precise_threshold
from answersift_training.observation import Observed

_PRECISION = 0.83


def train_responses(
    observed: Sequence[Observed], bundle: Bundle, reader: PostReader, draft: Draft, seed: int
) -> None:
    finder, labelled, parts, asked = QuestionFinder(bundle, reader.encoders), labelled_responses(), [], []
    for each in observed:
        if each.item.key in labelled:
            thread, posts = each.features, each.item.thread.posts
            reads = enumerate((thread.question, *thread.replies))
            found = finder.find(
                [Passage(own_sentences(read.segments), not n, thread.language_of(read)) for n, read in reads],
                frozenset(),
            )
            candidates, columns = response_candidates(thread, each.scores, found)
            answers = [
                labelled[each.item.key].get((posts[p].id, fingerprint(found[p][n].sentence.text)))
                for p, n, _ in candidates
            ]
            labels = [
                np.nan if own is None else posts[c[2] + 1].id in own
                for own, c in zip(answers, candidates, strict=True)
            ]
            parts.append(Part(each.item.key, columns, labels))
            asked.append([candidate[:2] for candidate in candidates])
    likeliest = {}
    for part, own, chances in zip(
        parts, asked, fit_model(draft, "answered-by", blended(seed), parts), strict=True
    ):
        for chance, question, label in sorted(zip(chances, own, np.asarray(part.labels, float), strict=True)):
            if not np.isnan(label):
                likeliest[part.key, question] = (label, chance)
    draft.manifest.thresholds["answered_by"] = precise_threshold(likeliest.values(), _PRECISION)
