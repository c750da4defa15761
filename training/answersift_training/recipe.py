"""Builds a whole bundle, step by step. A work folder remembers finished steps, so that a rerun resumes."""

import json
from collections.abc import Callable
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from answersift.features.reader import PostReader
from answersift.user.home import write_atomically
from answersift_training.answers.train import train_gist, train_repeats
from answersift_training.card import publish_with_card
from answersift_training.corpora.catalogue import Corpora
from answersift_training.corpora.labelled import TrainingError
from answersift_training.corpora.sources import training_sources
from answersift_training.draft import Draft, require_replaceable
from answersift_training.encoder.schedules import Schedules
from answersift_training.evaluation.table import Table
from answersift_training.folds import teaches_students
from answersift_training.observation import Observed, observe_each, observe_training
from answersift_training.outcomes.comments import train_comment_claims, train_comment_screen
from answersift_training.outcomes.train import set_outcome_thresholds
from answersift_training.policy import CHOSEN_THRESHOLDS
from answersift_training.progress import say
from answersift_training.quality.dataset import stray_parts
from answersift_training.quality.train import train_quality
from answersift_training.questions.relatedness import fit_cutoffs
from answersift_training.questions.responses import train_responses
from answersift_training.questions.train import train_categories, train_detector, train_tagger
from answersift_training.spam.lexicon import train_lexicon
from answersift_training.spam.train import train_spam, train_wording

_STATE = "steps.json"


class Recipe:
    def __init__(self, corpora: Corpora, work: Path, seed: int, schedules: Schedules) -> None:
        self._corpora, self._work, self._seed, self._schedules = corpora, work, seed, schedules
        self._draft = Draft(work / "bundle")
        self._draft.manifest.thresholds |= CHOSEN_THRESHOLDS

    def build(self, destination: Path, version: str) -> list[Table]:
        """Returns the results, which the model card also holds."""
        require_replaceable(destination)
        if not all(map(find_spec, ("torch", "huggingface_hub", "wordfreq", "onnxscript"))):
            raise TrainingError('Building needs the finetune extra: pip install ".[finetune]"')
        corpora, manifest, has_teacher = self._corpora, self._draft.manifest, self._schedules.has_teacher
        options = {"seed": self._seed, "small": not has_teacher, "open-data": corpora.open_data}
        run_steps(self.encoder_steps() | self.later_steps(), self._work / _STATE, options, self._draft.save)
        manifest.version = version
        manifest.sources = [
            source.name
            for source in training_sources(corpora.folder)
            if (has_teacher or not source.is_teacher) and not (corpora.open_data and source.research_only)
        ]
        return publish_with_card(self._draft, self._corpora, destination, self._seed)

    def encoder_steps(self) -> dict[str, Callable[[], object]]:
        from answersift_training.encoder.steps import EncoderSteps

        steps = EncoderSteps(self._corpora, self._draft, self._work, self._seed, self._schedules)
        return {
            **({"teacher": steps.teacher} if self._schedules.has_teacher else {}),
            "assistant": steps.assistant,
            "English encoder": steps.english,
            "multilingual encoder": steps.multilingual,
        }

    def later_steps(self) -> dict[str, Callable[[], object]]:
        """These need no PyTorch, only the draft's encoders."""
        corpora, draft, seed = self._corpora, self._draft, self._seed
        return {
            "lexicon": lambda: train_lexicon(filter(teaches_students, corpora.train), draft),
            "tagger": lambda: train_tagger(corpora.folder, draft, seed),
            "categories": lambda: train_categories(draft),
            "question detector": lambda: train_detector(corpora, self._reader, draft),
            "related questions": lambda: fit_cutoffs(corpora.folder, self._reader, draft),
            "comment screen": lambda: train_comment_screen(corpora, self._reader, draft, seed),
            "comments": lambda: train_comment_claims(corpora, PostReader(draft.save()), draft, seed),
            "gist": lambda: train_gist(corpora, self._reader, draft),
            "repeats": lambda: train_repeats(corpora, self._reader, draft),
            "outcomes and quality": self._train_on_threads,
            "spam wording": lambda: train_wording(corpora, draft, seed),
            "spam": lambda: train_spam(corpora, self._observed, self._reader, draft, seed),
        }

    def _train_on_threads(self) -> None:
        """One step, since each of these learns from the held-out scores of those before it."""
        observed, reader, draft, seed = self._observed, self._reader, self._draft, self._seed
        set_outcome_thresholds(observed, draft)
        dev = observe_each(reader, self._corpora.calibration, "the dev threads")
        train_quality(observed, stray_parts(observed, reader, seed), dev, draft, seed)
        train_responses(observed, draft.save(), reader, draft, seed)

    @cached_property
    def _reader(self) -> PostReader:
        return PostReader(self._draft.save())

    @cached_property
    def _observed(self) -> list[Observed]:
        return observe_training(self._corpora, self._reader, self._seed)


def run_steps(
    steps: dict[str, Callable[[], object]], state: Path, options: dict[str, int], save: Callable[[], object]
) -> None:
    """A step counts as done only once `save` has stored its results."""
    stored: dict[str, Any] = json.loads(state.read_bytes()) if state.exists() else options | {"done": []}
    if other := [name for name, value in options.items() if stored.get(name) != value]:
        raise TrainingError(
            f"{state.parent} holds a build with another --{other[0]}. Delete it, or choose another --work."
        )
    write_atomically(state, json.dumps(stored))
    for number, (name, step) in enumerate(steps.items(), 1):
        say(f"Step {number} of {len(steps)}: {name}{' (already done)' * (name in stored['done'])}")
        if name not in stored["done"]:
            step()
            save()
            stored["done"].append(name)
            write_atomically(state, json.dumps(stored))
