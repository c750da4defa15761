"""Puts the tokenizer, the word table and the fine-tuned post encoder into a draft bundle."""

import pickle
from pathlib import Path

from answersift.quality.semantic import Semantics
from answersift_training.corpora.catalogue import Corpora
from answersift_training.draft import Draft
from answersift_training.encoder.graph import post_encoder_graph, post_heads_graph, quantised_rows
from answersift_training.encoder.lessons import plan_steps
from answersift_training.encoder.pretrained import pretrained_tokenizer, pretrained_weights

_UNSEEN_OUTPUTS = "unseen-outputs.pickle"


def add_vocabulary(draft: Draft) -> None:
    draft.add("tokenizer.json", pretrained_tokenizer().to_str().encode())
    table, scales = quantised_rows(pretrained_weights()["words"], 127)
    draft.add_array("word-table.npy", table)
    draft.add_array("word-scales.npy", scales)


def train_post_encoder(corpora: Corpora, draft: Draft, work: Path, seed: int) -> None:
    from answersift_training.encoder.posts import finetune_posts

    steps = plan_steps(corpora, pretrained_tokenizer(), seed)
    weights, unseen = finetune_posts(steps, work / "post-encoder.checkpoint", seed)
    learned = {lesson.key for groups in steps for group in groups for lesson in group}
    (work / _UNSEEN_OUTPUTS).write_bytes(pickle.dumps({key: unseen.get(key) for key in learned}))
    draft.add("post-encoder.onnx", post_encoder_graph(weights))
    draft.add("post-heads.onnx", post_heads_graph(weights))


def unseen_outputs(work: Path) -> dict[str, Semantics | None]:
    """For each thread that the encoder learned from, its outputs from before it did, where they were kept."""
    outputs: dict[str, Semantics | None] = pickle.loads((work / _UNSEEN_OUTPUTS).read_bytes())
    return outputs
