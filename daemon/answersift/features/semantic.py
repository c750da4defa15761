"""The semantic view: what the post encoder makes of a reply, its question and its neighbours."""

import numpy as np

from answersift.features.content import within_thread
from answersift.features.social import Conversation
from answersift.inference.arrays import Floats, dots, sigmoid, unit_rows
from answersift.inference.heads import PAIR_HEADS

_GOOD, _POPULARITY = map(PAIR_HEADS.index, ("good", "popularity"))
_STAND_IN_PULL = 0.4
_RANKED = ("good", "popularity", "question_cosine")
SEMANTIC_NAMES = (
    *PAIR_HEADS,
    *("question_cosine", "agreement", "cosine_to_previous", "cosine_to_next", "cosine_to_earlier"),
    *("thread_good", "previous_good", "next_good", "author_good", "good_before", "response_cosine"),
    *(f"{name}_rank" for name in _RANKED),
    *(f"{name}_lead" for name in _RANKED),
)


def stand_in_question(blank: Floats, replies: Floats) -> Floats:
    """Where no question is given, one that is as near to the replies as questions usually are."""
    direction = unit_rows(_STAND_IN_PULL * unit_rows(replies.mean(0)) + unit_rows(blank))
    return np.asarray(direction * np.linalg.norm(replies, axis=1).mean(), np.float32)


def semantic_view(vectors: Floats, pair_logits: Floats, conversation: Conversation) -> Floats:
    """`vectors` holds the question's, then each reply's."""
    units = unit_rows(vectors)
    question, replies, logits = units[0], units[1:][conversation.order], pair_logits[conversation.order]
    good = sigmoid(logits[:, _GOOD])
    weighted = replies * good[:, None]
    beside = _cosines(replies, np.vstack([question, replies[:-1]]))
    by_author: dict[str | None, list[float]] = {}
    for index, chance in zip(conversation.order, good.tolist(), strict=True):
        by_author.setdefault(conversation.authors[index], []).append(chance)
    author_totals: dict[str | None, tuple[float, int]] = {
        author: (sum(chances), len(chances)) for author, chances in by_author.items() if author
    }
    totals, counts = np.array(
        [author_totals.get(conversation.authors[index], (0, 0)) for index in conversation.order]
    ).T
    responses = np.array(conversation.asker_response)[conversation.order]
    columns = [
        dots(replies, question),
        _cosines(replies, weighted.sum(0) - weighted + 0.01 * question),
        beside,
        np.append(beside[1:], -1),
        _cosines(replies, replies.cumsum(0) - replies + question),
        (good.sum() - good + 0.5) / len(good),
        np.append(-1, good[:-1]),
        np.append(good[1:], -1),
        np.where(counts > 1, (totals - good) / np.maximum(counts - 1, 1), -1),
        np.log1p(np.maximum(good.cumsum() - good, 0)),
        np.where(responses >= 0, _cosines(replies, units[1:][responses]), -1),
    ]
    ranked = np.column_stack([logits[:, _GOOD], logits[:, _POPULARITY], columns[0]])
    rows = np.empty((len(good), len(SEMANTIC_NAMES)), np.float32)
    rows[conversation.order] = np.column_stack([logits, *columns, *within_thread(ranked)])
    return rows


def _cosines(units: Floats, others: Floats) -> Floats:
    return np.asarray((units * unit_rows(others)).sum(1))
