"""A body that reads tokens, with the heads and the thread model on top. Every network here has this form."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from answersift.inference.heads import HEADS, PAIR_HEADS, REPORT_HEADS, TOKEN_HEADS, TYPE_HEADS, UNREAD
from answersift_training.encoder.attention import half_precision
from answersift_training.encoder.batch import DEVICE, Batch, Text
from answersift_training.encoder.minilm import MiniLM
from answersift_training.encoder.modernbert import ModernBert
from answersift_training.encoder.pretrained import WIDTH, Weights
from answersift_training.encoder.samples import SLOTS, Samples
from answersift_training.encoder.thread_model import Reading, ThreadModel

_HIDDEN_UNITS = 64
# Puts the cosine and the asker flag on a par with the heads' 768 other inputs.
_SCALAR_GAIN = 10.0
_BODY = "body."


class Outputs(NamedTuple):
    """Logits, a row a sequence. From `pairs` on, only for the rows of threads."""

    vectors: Tensor
    heads: Tensor
    reports: Tensor
    marks: Tensor
    pairs: Tensor
    reading: Reading


class PairHeads(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        inputs = 2 * WIDTH + 2
        self.direct = nn.Linear(inputs, len(PAIR_HEADS))
        self.hidden = nn.Linear(inputs, _HIDDEN_UNITS)
        self.output = nn.Linear(_HIDDEN_UNITS, len(PAIR_HEADS))
        with torch.no_grad():
            self.direct.weight *= 0.2
            self.output.weight *= 0.2
            # Start from what the pretrained cosine already knows.
            self.direct.weight[:, -2] = torch.tensor([0.4, -0.2, -1.0, 0.1])
            self.direct.weight[:, -1] = torch.tensor([-0.15, 0.15, 0.0, 0.0])
            self.direct.bias[:] = torch.tensor([-1.2, 0.3, 2.0, 0.0])

    def forward(self, questions: Tensor, replies: Tensor, by_asker: Tensor) -> Tensor:
        cosines = (functional.normalize(replies) * functional.normalize(questions)).sum(1, keepdim=True)
        inputs = torch.cat([replies, replies * questions, _SCALAR_GAIN * cosines, _SCALAR_GAIN * by_asker], 1)
        logits: Tensor = self.direct(inputs) + self.output(functional.relu(self.hidden(inputs)))
        return logits


class Network(nn.Module):
    """`weights` give the body's kind and shape. Parts that they lack start afresh."""

    def __init__(self, weights: Weights, samples: Samples) -> None:
        super().__init__()
        self.body = MiniLM(weights) if "positions" in weights else ModernBert(weights)
        self.project = nn.Linear(self.body.width, WIDTH)
        self.heads = nn.Linear(WIDTH, len(HEADS))
        self.token_heads = nn.Linear(self.body.width, len(TOKEN_HEADS))
        self.pairs = PairHeads()
        self.thread = ThreadModel(
            *(samples.inputs[name].shape[-1] for name in ("measures", "neighbours", "links"))
        )
        if self.body.width == WIDTH:
            nn.init.eye_(self.project.weight)
        nn.init.zeros_(self.project.bias)
        nn.init.constant_(self.token_heads.bias, -4.0)
        tensors = {name: torch.from_numpy(value) for name, value in weights.items()}
        self.body.load_state_dict({name: tensors[name] for name in self.body.state_dict()})
        self.load_state_dict(tensors, strict=False)
        self.to(DEVICE)

    def forward(self, batch: Batch, text: Text) -> Outputs:
        with half_precision():
            states = self.body(text).float()
        count = len(batch.rows)
        sums = states.new_zeros(count, states.shape[1]).index_add(0, text.rows, states)
        vectors = self.project(sums / text.by_row.bounds.diff()[:, None])
        heads, tokens = self.heads(vectors), self.token_heads(states)
        cells = tokens.new_full((count * (SLOTS + 2), len(TOKEN_HEADS)), UNREAD)
        cells = cells.scatter_reduce(0, text.cells[:, None].expand_as(tokens), tokens, "amax").view(
            count, SLOTS + 2, -1
        )
        # A post reports what any of its segments reports.
        reports = cells[:, :-1, : len(REPORT_HEADS)].amax(1)
        posts = slice(len(batch.thread_rows))
        return Outputs(
            vectors,
            heads,
            reports,
            cells[:, :SLOTS],
            self.pairs(vectors[batch.inputs["openers"]], vectors[posts], batch.by_asker[:, None]),
            self.thread(vectors[posts], heads[posts, : len(TYPE_HEADS)], reports[posts], **batch.inputs),
        )


def weights_of(module: nn.Module) -> Weights:
    return {
        name.removeprefix(_BODY): value.detach().cpu().numpy().copy()
        for name, value in module.state_dict().items()
    }
