"""The model over a whole thread. Posts hear only a few others, so its time is linear in their number."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from answersift.inference.heads import KINDS, REPLY_TYPES, REPORT_HEADS, STATUSES
from answersift_training.encoder.pretrained import WIDTH

_STATE, _MESSAGE, _LINK, _APPROACH = 128, 32, 48, 96
_DROPOUT = 0.1
_IMPOSSIBLE = -30.0
_ANSWER = REPLY_TYPES.index("answer")


class Reading(NamedTuple):
    """Logits, a row a post. `status` counts in the question's row.

    `about` chooses, for each kind of report, among the post's candidates and last nobody.
    Answers that say the same have like `approaches`.
    """

    types: Tensor
    says: Tensor
    about: Tensor
    good: Tensor
    best: Tensor
    status: Tensor
    approaches: Tensor


def _two_layers(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(inputs, hidden), nn.GELU(), nn.Dropout(_DROPOUT), nn.Linear(hidden, outputs)
    )


def _at(rows: Tensor, indexes: Tensor) -> Tensor:
    """Zeros where an index is -1."""
    return functional.embedding(indexes.clamp(min=0), rows) * (indexes >= 0)[..., None]


def _summed(values: Tensor, into: Tensor, like: Tensor) -> Tensor:
    return values.new_zeros(like.shape[0], values.shape[1]).scatter_add(
        0, into[:, None].expand_as(values), values
    )


class Exchange(nn.Module):
    """Each post hears its neighbours, its question, and a weighted mean of its thread."""

    def __init__(self, neighbours: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_STATE)
        self.messages = nn.Linear(_STATE, 4 * _MESSAGE)
        self.update = _two_layers(_STATE + (neighbours + 2) * _MESSAGE, _STATE, _STATE)

    def forward(self, states: Tensor, neighbours: Tensor, openers: Tensor) -> Tensor:
        normed = self.norm(states)
        near, asked, shared, urgency = self.messages(normed).split(_MESSAGE, 1)
        weights = (4 * urgency.tanh()).exp()
        totals, masses = _at(
            _summed(torch.cat([shared * weights, weights], 1), openers, states), openers
        ).split(_MESSAGE, 1)
        heard = [normed, _at(near, neighbours).flatten(1), _at(asked, openers), totals / masses]
        output: Tensor = states + self.update(torch.cat(heard, 1))
        return output


class Reports(nn.Module):
    """What each post reports, and of which candidate."""

    def __init__(self, link_columns: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_STATE)
        self.says = nn.Linear(_STATE, len(KINDS))
        self.nobody = nn.Linear(_STATE, len(KINDS))
        self.speaker, self.target = nn.Linear(_STATE, _LINK), nn.Linear(_STATE, _LINK)
        self.layout = nn.Linear(link_columns + 2, _LINK)
        self.choice = nn.Sequential(nn.GELU(), _two_layers(_LINK, _LINK, len(KINDS)))
        self.hearing = _two_layers(_STATE + 3 * len(KINDS) + _MESSAGE, _STATE, _STATE)
        self.message = nn.Linear(_STATE, _MESSAGE)
        nn.init.constant_(self.says.bias, -3.0)

    def forward(
        self, states: Tensor, units: Tensor, answers: Tensor, candidates: Tensor, links: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Also gives the states once each post has heard what is said of it."""
        normed = self.norm(states)
        cosines = (_at(units, candidates) * units[:, None]).sum(2, keepdim=True)
        layout = torch.cat([links, 4 * cosines, _at(answers, candidates).cumsum(1)], 2)
        pairs = self.speaker(normed)[:, None] + _at(self.target(normed), candidates) + self.layout(layout)
        choices = self.choice(pairs).masked_fill((candidates < 0)[..., None], _IMPOSSIBLE)
        says, about = self.says(normed), torch.cat([choices, self.nobody(normed)[:, None]], 1)
        chances = says.sigmoid()[:, None] * about.softmax(1)[:, :-1]
        sent = torch.cat([chances, chances.sum(2, keepdim=True) * self.message(normed).tanh()[:, None]], 2)
        received = _summed(sent.flatten(0, 1), candidates.clamp(min=0).flatten(), states).tanh()
        heard = torch.cat([normed, received, says.sigmoid(), chances[:, 0]], 1)
        return says, about, states + self.hearing(heard)


class ThreadModel(nn.Module):
    def __init__(self, measures: int, neighbours: int, link_columns: int) -> None:
        super().__init__()
        self.meaning = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(2 * WIDTH, _STATE))
        self.own = _two_layers(measures + len(REPLY_TYPES) + len(REPORT_HEADS) + 1, _STATE, _STATE)
        self.subject = nn.Linear(WIDTH, _LINK)
        self.early = nn.ModuleList(Exchange(neighbours) for _ in range(2))
        self.reports = Reports(link_columns)
        self.late = nn.ModuleList(Exchange(neighbours) for _ in range(2))
        self.norm = nn.LayerNorm(_STATE)
        self.verdicts = nn.Linear(_STATE, len(REPLY_TYPES) + 2 + len(STATUSES))
        self.approach = nn.Linear(2 * WIDTH, _APPROACH)

    def forward(
        self,
        vectors: Tensor,
        types: Tensor,
        reports: Tensor,
        measures: Tensor,
        neighbours: Tensor,
        candidates: Tensor,
        links: Tensor,
        openers: Tensor,
    ) -> Reading:
        """`types` and `reports` are the encoder's logits. `openers` holds the row of each post's question."""
        units = functional.normalize(vectors)
        asked = _at(units, openers)
        chances = types.softmax(1)
        cosines = (units * asked).sum(1, keepdim=True)
        own = torch.cat([measures.asinh(), 2 * chances, reports.clamp(min=-6) / 3 + 2, 4 * cosines], 1)
        meaning = torch.cat([WIDTH**0.5 / 2 * units, WIDTH / 4 * units * asked], 1)
        states = self.meaning(meaning) + self.own(own)
        for exchange in self.early:
            states = exchange(states, neighbours, openers)
        subjects = functional.normalize(self.subject(units))
        says, about, states = self.reports(states, subjects, chances[:, _ANSWER, None], candidates, links)
        for exchange in self.late:
            states = exchange(states, neighbours, openers)
        shifts, good, best, status = self.verdicts(self.norm(states)).split(
            [len(REPLY_TYPES), 1, 1, len(STATUSES)], 1
        )
        approaches = functional.normalize(self.approach(torch.cat([units, asked], 1)))
        return Reading(types / 2 + shifts, says, about, good[:, 0], best[:, 0], status, approaches)
