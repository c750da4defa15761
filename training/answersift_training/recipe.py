"""Builds a whole bundle, step by step. A work folder remembers finished steps, so that a rerun resumes."""

import json
import pickle
from collections.abc import Callable
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from answersift.user.home import write_atomically
from answersift_training.card import write_card
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import TrainingError
from answersift_training.draft import Draft, require_replaceable
from answersift_training.encoder.steps import add_vocabulary, train_post_encoder, unseen_outputs
from answersift_training.evaluation.badges import semeval_scores
from answersift_training.evaluation.report import Report
from answersift_training.evaluation.table import Table
from answersift_training.material import Material, gather_material
from answersift_training.progress import say
from answersift_training.quality.train import train_quality
from answersift_training.questions.relatedness import fit_cutoffs
from answersift_training.questions.train import train_categories, train_tagger
from answersift_training.spam.lexicon import train_lexicon
from answersift_training.spam.train import train_spam

_STATE, _MATERIAL = "steps.json", "material.pickle"


class Recipe:
    def __init__(self, corpora: Corpora, work: Path, seed: int) -> None:
        self._corpora, self._work, self._seed = corpora, work, seed
        self._draft = Draft(work / "bundle")

    def build(self, destination: Path, version: str) -> list[Table]:
        """Returns the results, which the model card also holds."""
        require_replaceable(destination)
        if not (find_spec("torch") and find_spec("huggingface_hub")):
            raise TrainingError('Building needs the finetune extra: pip install ".[finetune]"')
        run_steps(self._steps(), self._work / _STATE, self._seed, self._draft.save)
        self._draft.manifest.version = version
        report = Report(self._draft.save(), self._corpora, lambda: self._material, self._seed)
        parts = (
            report.semeval,
            report.sites,
            report.ablation,
            report.questions,
            report.similarity,
            report.spam,
        )
        tables = [table for part in parts for table in part()]
        scores = semeval_scores(report.semeval_test)
        self._draft.manifest.scores |= {
            f"semeval_test_{name}": round(value, 4) for name, value in scores.items()
        }
        write_card(self._draft, tables)
        self._draft.publish(destination)
        return tables

    def _steps(self) -> dict[str, Callable[[], object]]:
        corpora, draft, seed = self._corpora, self._draft, self._seed
        return {
            "vocabulary": lambda: add_vocabulary(draft),
            "lexicon": lambda: train_lexicon([*corpora.semeval_train, *corpora.sites_train], draft),
            "tagger": lambda: train_tagger(corpora.folder, draft, seed),
            "categories": lambda: train_categories(draft),
            "question detector": self._train_detector,
            "post encoder": lambda: train_post_encoder(corpora, draft, self._work, seed),
            "features": self._save_material,
            "quality": lambda: train_quality(self._material, draft, seed),
            "spam": lambda: train_spam(self._material.spam, draft, seed),
            "related questions": lambda: fit_cutoffs(corpora.folder, draft),
        }

    def _train_detector(self) -> None:
        from answersift_training.questions.detector import train_detector

        train_detector(self._corpora.folder, self._draft, self._seed)

    def _save_material(self) -> None:
        material = gather_material(self._draft.save(), self._corpora, unseen_outputs(self._work), self._seed)
        (self._work / _MATERIAL).write_bytes(pickle.dumps(material))

    @cached_property
    def _material(self) -> Material:
        material: Material = pickle.loads((self._work / _MATERIAL).read_bytes())
        return material


def run_steps(
    steps: dict[str, Callable[[], object]], state: Path, seed: int, save: Callable[[], object]
) -> None:
    """A step counts as done only once `save` has stored its results."""
    stored: dict[str, Any] = json.loads(state.read_bytes()) if state.exists() else {"seed": seed, "done": []}
    if stored["seed"] != seed:
        raise TrainingError(
            f"{state.parent} holds a build with seed {stored['seed']}. Delete it, or choose another --work."
        )
    write_atomically(state, json.dumps(stored))
    for number, (name, step) in enumerate(steps.items(), 1):
        say(f"Step {number} of {len(steps)}: {name}{' (already done)' * (name in stored['done'])}")
        if name not in stored["done"]:
            step()
            save()
            stored["done"].append(name)
            write_atomically(state, json.dumps(stored))
