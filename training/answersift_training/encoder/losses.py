"""The loss against labels, whether given or a teacher's, and a network's outputs as such labels."""

from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn import functional

from answersift.inference.heads import (
    DANGER_HEADS,
    FORM_HEADS,
    HEADS,
    PAIR_HEADS,
    TYPE_HEADS,
    UNREAD,
    WANTS_HEADS,
)
from answersift_training.encoder.batch import Batch
from answersift_training.encoder.network import Network, Outputs

Labels = Mapping[str, Tensor]

TYPES, FORMS, WANTS, BINARY = (
    slice(HEADS.index(names[0]), HEADS.index(names[-1]) + 1)
    for names in (TYPE_HEADS, FORM_HEADS, WANTS_HEADS, (*DANGER_HEADS, "spam", "asks"))
)
_GOOD, _ASIDE, _OFF_TOPIC, _POPULARITY = map(PAIR_HEADS.index, ("good", "aside", "off_topic", "popularity"))
_IMPOSSIBLE = -1e4
# From the cosine of two approaches to the log-odds that one repeats the other.
_REPEAT_SLOPE, _REPEAT_INTERCEPT = 12.0, -8.0


def labelled_loss(outputs: Outputs, batch: Batch, labels: Labels) -> Tensor:
    heads, reading, pairs = labels["heads"], outputs.reading, outputs.pairs
    is_opener = (batch.peers[:, 0] == torch.arange(len(pairs), device=pairs.device))[:, None]
    rivals = (batch.peers >= 0) & ~labels["best"][batch.peers].isnan() & is_opener
    sizes = (batch.peers >= 0).sum(1, keepdim=True)
    gaps, wanted_gaps = (
        own[:, None] - own[batch.peers] for own in (pairs[:, _POPULARITY], labels["popularity"])
    )
    return (
        _log_loss(outputs.heads[:, BINARY], heads[:, BINARY])
        + 0.6 * sum(_choice_loss(outputs.heads[:, own], heads[:, own]) for own in (TYPES, FORMS, WANTS))
        + 1.2 * _log_loss(outputs.reports, labels["reports"], outputs.reports > UNREAD)
        + 0.5 * _log_loss(outputs.marks, labels["marks"], outputs.marks > UNREAD)
        + _log_loss(pairs[:, _GOOD], labels["good"])
        + 0.2 * _log_loss(pairs[:, _ASIDE], labels["aside"])
        + 1.5 * _log_loss(gaps, wanted_gaps.sigmoid(), (batch.peers >= 0) / sizes)
        + 0.8 * _choice_loss(reading.types, heads[: len(pairs), TYPES])
        + 1.5 * _log_loss(reading.says, labels["says"])
        + 1.5 * _choice_loss(reading.about.transpose(1, 2), labels["about"].transpose(1, 2), labels["says"])
        + _log_loss(reading.good, labels["good"])
        + 1.5
        * _choice_loss(
            reading.best[batch.peers].masked_fill(~rivals, _IMPOSSIBLE),
            labels["best"][batch.peers].where(rivals, 0),
        )
        + _choice_loss(reading.status, labels["status"])
        + 3.0 * _log_loss(_repeat_logits(outputs, batch), labels["repeats"], 1 / sizes.sqrt())
    )


def topic_loss(network: Network, outputs: Outputs, batch: Batch) -> Tensor:
    """A good answer, set beside another question, is off topic and no good."""
    good = batch.labels["good"]
    zeros, openers = torch.zeros_like(good), batch.other_openers
    strays = network.pairs(outputs.vectors[openers], outputs.vectors[: len(good)], zeros[:, None])
    is_stray = (good > 0.6) & (openers != batch.inputs["openers"])
    return 0.15 * _log_loss(outputs.pairs[:, _OFF_TOPIC], zeros, ~good.isnan()) + 0.25 * (
        _log_loss(strays[:, _OFF_TOPIC], 1 - zeros, is_stray) + _log_loss(strays[:, _GOOD], zeros, is_stray)
    )


def vector_loss(outputs: Outputs, wanted: Outputs, batch: Batch) -> Tensor:
    errors = (outputs.vectors - wanted.vectors).square().sum(1) * batch.is_english
    return errors.sum() / wanted.vectors.var(0).sum()


def as_labels(outputs: Outputs, batch: Batch) -> dict[str, Tensor]:
    reading, heads = outputs.reading, outputs.heads
    types = torch.cat([reading.types, heads[len(reading.types) :, TYPES]])
    choices = (types, heads[:, FORMS], heads[:, WANTS])
    total = reading.best[batch.peers].masked_fill(batch.peers <= batch.peers[:, :1], _IMPOSSIBLE).logsumexp(1)
    return {
        "heads": torch.cat([*(each.softmax(1) for each in choices), heads[:, BINARY].sigmoid()], 1),
        "reports": outputs.reports.sigmoid(),
        "marks": outputs.marks.sigmoid().where(outputs.marks > UNREAD, torch.nan),
        "good": reading.good.sigmoid(),
        "aside": outputs.pairs[:, _ASIDE].sigmoid(),
        "popularity": outputs.pairs[:, _POPULARITY],
        "best": (reading.best - total).clamp(max=0).exp(),
        "says": reading.says.sigmoid(),
        "about": reading.about.softmax(1),
        "repeats": _repeat_logits(outputs, batch).sigmoid(),
        "status": reading.status.softmax(1),
    }


def _repeat_logits(outputs: Outputs, batch: Batch) -> Tensor:
    approaches = outputs.reading.approaches
    return _REPEAT_SLOPE * (approaches @ approaches.T).gather(1, batch.peers.clamp(min=0)) + _REPEAT_INTERCEPT


def _log_loss(logits: Tensor, targets: Tensor, weights: Tensor | float = 1.0) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(logits, targets.nan_to_num(), reduction="none")
    return (losses * ~targets.isnan() * weights).sum()


def _choice_loss(logits: Tensor, targets: Tensor, weights: Tensor | None = None) -> Tensor:
    """Where several choices are right, they share the label as the network would share it."""
    targets, chances = targets.nan_to_num(), logits.log_softmax(-1)
    preferred = logits.detach().masked_fill(targets == 0, _IMPOSSIBLE).softmax(-1)
    losses = -(chances * preferred.where(targets.sum(-1, keepdim=True) > 1.5, targets)).sum(-1)
    return (losses if weights is None else losses * weights.nan_to_num()).sum()
