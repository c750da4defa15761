"""The teacher learns the given labels, and then labels everything."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from answersift.inference.heads import HEADS, REPLY_TYPES, TOKEN_HEADS
from answersift_training.encoder.batch import Batch
from answersift_training.encoder.fitting import fit
from answersift_training.encoder.losses import BINARY, FORMS, TYPES, WANTS, as_labels, labelled_loss
from answersift_training.encoder.network import Network
from answersift_training.encoder.pretrained import Weights
from answersift_training.encoder.samples import Arrays, Indexes, Samples, Tokens, batches, shuffled_passes
from answersift_training.progress import progress

_PASSES, _TOKENS_A_STEP, _TOKENS_A_READING = 3, 16_000, 48_000
_RATE, _HEAD_RATE = 5e-5, 6e-4
_GIVEN_SHARE = 0.5
# Nobody needs to know what so unlikely a report would be about.
_FAINTEST_REPORT = 0.02


def train_teacher(start: Weights, samples: Samples, tokens: Tokens, checkpoint: Path, seed: int) -> Network:
    torch.manual_seed(seed)
    network, order = Network(start, samples), shuffled_passes(samples.times["teacher"], _PASSES, seed)
    plan = list(batches(samples, tokens, order, _TOKENS_A_STEP))

    def loss_at(step: int) -> Tensor:
        batch = Batch(samples, plan[step])
        return labelled_loss(network(batch, batch.text(tokens)), batch, batch.labels) / len(batch.rows)

    rates = [(part, _RATE if part is network.body else _HEAD_RATE) for part in network.children()]
    fit(network, rates, len(plan), loss_at, checkpoint, seed)
    return network


@torch.no_grad()
def predictions(network: Network, samples: Samples, tokens: Tokens, chosen: Indexes) -> Arrays:
    """Shaped as the samples' labels are, with NaN outside the chosen ones."""
    network.eval()
    found = {name: np.full_like(array, np.nan) for name, array in samples.labels.items()}
    for own in progress(list(batches(samples, tokens, chosen, _TOKENS_A_READING)), "Labelling"):
        batch = Batch(samples, own)
        for name, values in as_labels(network(batch, batch.text(tokens)), batch).items():
            found[name][batch.rows[: len(values)]] = values.cpu().numpy()
    return found


def with_predictions(samples: Samples, predicted: Arrays) -> Samples:
    """The teacher's labels fill the gaps and soften the given ones, wherever they mean something."""
    labels, taught = {}, _meaningful(samples, predicted)
    for name, stored in samples.labels.items():
        given, own = stored.astype(np.float32), taught[name].astype(np.float32)
        if name == "heads":
            given[:, TYPES] = _narrowed(given[:, TYPES], own[:, TYPES])
        elif name == "best":
            given = _narrowed_best(samples, given, own)
        mixed = np.where(np.isnan(given), own, _GIVEN_SHARE * given + (1 - _GIVEN_SHARE) * own)
        labels[name] = np.where(np.isnan(own), given, mixed).astype(stored.dtype)
    return samples._replace(labels=labels)


def only_labelled(samples: Samples) -> Samples:
    """With no teacher, the others see no more than it would have, apart from what it cannot read."""
    times, is_foreign = samples.times, samples.times["multilingual"] > samples.times["english"]
    fewer = {name: np.minimum(own, times["teacher"]) for name, own in times.items()}
    fewer["multilingual"][is_foreign] = times["multilingual"][is_foreign]
    return samples._replace(times=fewer)


def _meaningful(samples: Samples, predicted: Arrays) -> Arrays:
    kept, roles = {name: array.copy() for name, array in predicted.items()}, samples.roles
    is_reply, is_sentence = np.isin(roles, ("reply", "asker")), roles == "sentence"
    heads, posts = kept["heads"], slice(samples.thread_rows)
    answers = np.where(is_reply, heads[:, REPLY_TYPES.index("answer")], 0)
    heads[~is_reply, TYPES] = np.nan
    heads[~is_sentence | (heads[:, HEADS.index("form_statement")] > 0.7), WANTS] = np.nan
    heads[~is_sentence, FORMS] = np.nan
    heads[~is_reply & (roles != "lure"), BINARY.start : HEADS.index("asks")] = np.nan
    heads[roles != "question", HEADS.index("asks")] = np.nan
    for name in ("reports", "marks"):
        kept[name][~is_reply & ~np.isin(roles, ("comment", "author"))] = np.nan
    kept["marks"][answers < 0.3, :, TOKEN_HEADS.index("key")] = np.nan
    for name in ("good", "aside", "best", "says"):
        kept[name][~is_reply[posts]] = np.nan
    kept["status"][is_reply[posts]] = np.nan
    kept["about"] = np.where(kept["says"][:, None] > _FAINTEST_REPORT, kept["about"], np.nan)
    is_answer, openers = answers[posts] > 0.5, _openers(samples)
    kept["popularity"][~is_answer] = np.nan
    peers = openers[:, None] + np.arange(kept["repeats"].shape[1])
    is_earlier = peers < np.arange(len(peers))[:, None]
    kept["repeats"][~(is_earlier & is_answer[:, None] & is_answer[np.where(is_earlier, peers, 0)])] = np.nan
    for array in kept.values():
        array[~samples.is_english[: len(array)]] = np.nan
    return kept


def _openers(samples: Samples) -> Indexes:
    return np.repeat(samples.starts[:-1], np.diff(samples.starts))[: samples.thread_rows]


def _narrowed(given: np.ndarray, own: np.ndarray) -> np.ndarray:
    """Several right choices share the label as the teacher would share it."""
    shares = given * (np.nan_to_num(own) + 1e-4)
    return np.asarray(shares / shares.sum(1, keepdims=True))


def _narrowed_best(samples: Samples, given: np.ndarray, own: np.ndarray) -> np.ndarray:
    shares, openers = given * (np.nan_to_num(own) + 1e-4), _openers(samples)
    return np.asarray(shares / np.maximum(np.bincount(openers, np.nan_to_num(shares))[openers], 1e-9))
