"""Fits the choice of an answer's gist, and the model of which answers say the same."""

from collections.abc import Sequence

import numpy as np

from answersift.features.reader import PostReader
from answersift.formats.thread import Post, Thread
from answersift.inference.columns import Columns
from answersift.judges.answers.gist import GIST_NAMES, gist_candidates
from answersift.judges.answers.repeats import repeat_candidates
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.outcomes import labelled_repeats
from answersift_training.corpora.sentences import SummarisedAnswer, read_key_sentences
from answersift_training.draft import Draft
from answersift_training.estimators import Part, fit_model, linear, precise_threshold
from answersift_training.observation import later_threads, observe, observe_each
from answersift_training.progress import progress

_REPEATS_PRECISION = 0.92


def summarised_thread(answer: SummarisedAnswer) -> Thread:
    return Thread(
        Post("q", text=answer.question), [Post("a", text="\n\n".join(answer.sentences))], title=answer.title
    )


def is_key(text: str, answer: SummarisedAnswer) -> bool:
    """The corpus splits its sentences in its own way."""
    own, keys = " ".join(text.split()), (" ".join(answer.sentences[index].split()) for index in answer.key)
    return bool(own) and any(own in key or key in own for key in keys)


def train_gist(corpora: Corpora, reader: PostReader, draft: Draft) -> None:
    parts = []
    for answer in progress(read_key_sentences(corpora.folder), "Reading summarised answers"):
        thread = observe(reader, summarised_thread(answer))
        reply = thread.replies[0]
        places, rows = gist_candidates(reply, thread.title.surface.topic, thread.question.surface.topic)
        if len(places) > 1 and answer.key:
            labels = [is_key(reply.segments[place].quotable, answer) for place in places]
            parts.append(Part(str(answer.thread), Columns(GIST_NAMES, np.array(rows, np.float32)), labels))
    # The encoder has learned these answers, so a strong penalty keeps its logit from outweighing the rest.
    fit_model(draft, "gist", linear(0.002), parts)


def say_the_same(groups: Sequence[Sequence[str]], first: str, second: str) -> bool:
    return any(first in group and second in group for group in groups)


def train_repeats(corpora: Corpora, reader: PostReader, draft: Draft) -> None:
    groups, parts, laters = labelled_repeats(), [], []
    for each in observe_each(
        reader, [item for item in later_threads(corpora) if item.key in groups], "repeated answers"
    ):
        order, likely = each.features.conversation.order, each.features.views.column("type_answer") >= 0.5
        if likely.sum() > 1:
            pairs, columns = repeat_candidates(each.features, [index for index in order if likely[index]])
            ids = [post.id for post in each.item.thread.replies]
            parts.append(
                Part(
                    each.item.key,
                    columns,
                    [say_the_same(groups[each.item.key], ids[a], ids[b]) for a, b in pairs],
                )
            )
            laters.append([later for later, _ in pairs])
    likeliest = {}
    for part, own, chances in zip(
        parts, laters, fit_model(draft, "repeats", linear(0.3), parts), strict=True
    ):
        for chance, later, label in sorted(zip(chances, own, np.asarray(part.labels), strict=True)):
            likeliest[part.key, later] = (label, chance)
    draft.manifest.thresholds["repeats"] = precise_threshold(likeliest.values(), _REPEATS_PRECISION)
