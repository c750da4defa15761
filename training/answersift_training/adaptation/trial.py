"""Tries each correction on held-out threads, as a reader would see them, and writes those that help."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from answersift import Analyzer
from answersift.analyzer.engine import Engine
from answersift.formats.thread import Post, Thread
from answersift.inference.bundle import Bundle
from answersift.judges.quality import judge as quality_judge
from answersift.judges.spam import judge as spam_judge
from answersift_training.adaptation.cases import (
    FEWEST_LABELS,
    Cases,
    Reading,
    preference_cases,
    quality_cases,
    read,
    spam_cases,
)
from answersift_training.adaptation.correction import Correction, corrected, is_shipped
from answersift_training.adaptation.learning import Learner
from answersift_training.corpora.labelled import WRITTEN, LabelledThread, TrainingError
from answersift_training.corpora.spam import written_replies
from answersift_training.draft import require_replaceable
from answersift_training.evaluation import own
from answersift_training.evaluation.judged import Judged, judge_blind
from answersift_training.evaluation.table import Table
from answersift_training.progress import progress

_FOLDS = 5
_ONE_ANCHOR_IN = 5


class _Subject(NamedTuple):
    name: str
    model: str
    cases: Callable[[Sequence[Reading]], Cases | None]
    aims: Sequence[own.Measure]
    needs: str


_SUBJECTS = (
    _Subject("Spam", spam_judge.CORRECTION, spam_cases, own.SPAM, "replies with a `spam` label"),
    _Subject(
        "Badges",
        quality_judge.QUALITY_CORRECTION,
        quality_cases,
        own.BADGES,
        "replies labelled good, and as many labelled not good",
    ),
    _Subject(
        "Best reply",
        quality_judge.CORRECTION,
        preference_cases,
        own.CHOICES,
        "answers that rival a marked, labelled or top-voted one",
    ),
)


class Outcome(NamedTuple):
    """`verdicts` has a line for each kind of correction."""

    table: Table
    verdicts: list[str]
    is_written: bool


def adapt(base: Bundle, items: Sequence[LabelledThread], destination: Path) -> Outcome:
    if is_shipped(destination):
        raise TrainingError("An adapted bundle builds on the shipped one. Choose another folder.")
    require_replaceable(destination)
    readings = _read(base, items)
    before = current = latest = [reading.judged for reading in readings]
    if not own.has_labels(before):
        raise TrainingError(f"Nothing to learn from: {own.NO_LABELS}")
    kept: dict[str, Learner] = {}
    by_fold: dict[int, dict[str, Correction]] = {reading.fold: {} for reading in readings}
    verdicts = []
    for subject in _SUBJECTS:
        if (cases := subject.cases(readings)) is None:
            verdicts.append(f"{subject.name}: left as is. It needs {FEWEST_LABELS} {subject.needs}.")
            continue
        learner = Learner(cases)
        trial = {
            fold: by_fold[fold] | {subject.model: learner.correction(fold)}
            for fold in progress(list(by_fold), f"Fitting: {subject.name.lower()}")
        }
        latest = _held_out(base, readings, trial)
        if objection := objection_to(subject.aims, before, current, latest):
            verdicts.append(f"{subject.name}: left as is. {objection}")
        else:
            verdicts.append(f"{subject.name}: corrected.")
            kept[subject.model], by_fold, current = learner, trial, latest
    if not kept:
        return Outcome(own.change_table(before, latest, "Tried, and not kept"), verdicts, False)
    table = own.change_table(before, current, "Before and after")
    with TemporaryDirectory() as folder:
        corrections = {name: learner.correction() for name, learner in kept.items()}
        corrected(base, corrections, Path(folder), table.markdown(2)).publish(destination)
    return Outcome(table, verdicts, True)


def _read(base: Bundle, items: Sequence[LabelledThread]) -> list[Reading]:
    """Copies of a thread, as from two exports, share a fold."""
    engine, for_spam = Engine(base), sum(len(item.spam) for item in items) >= FEWEST_LABELS
    numbers: dict[tuple[str | None, ...], int] = {}
    readings = []
    for item in progress([*items, *(_anchors() if for_spam else [])], "Reading your threads"):
        opening = item.thread.question
        key = (item.thread.title, opening.html or opening.text)
        number = numbers.setdefault(
            key if any(key) else (opening.id, item.thread.replies[0].id), len(numbers)
        )
        readings.append(read(engine, item, number % _FOLDS, for_spam=for_spam))
    return readings


def _anchors() -> list[LabelledThread]:
    """Spam and honest replies of kinds that one forum's marks may lack."""
    return [
        LabelledThread(
            WRITTEN,
            Thread(Post("q", text=post.question), [Post("a", text=post.source.content)]),
            spam={"a": post.is_spam},
        )
        for post in written_replies("model-written-scams")[::_ONE_ANCHOR_IN]
        if not post.danger
    ]


def _held_out(
    base: Bundle, readings: Sequence[Reading], by_fold: Mapping[int, Mapping[str, Correction]]
) -> list[Judged]:
    judged = {}
    for fold, corrections in by_fold.items():
        items = [reading.judged.item for reading in readings if reading.fold == fold]
        with TemporaryDirectory() as folder:
            analyzer = Analyzer(corrected(base, corrections, Path(folder)).save().folder)
            what = f"held-out threads, {fold + 1} of {len(by_fold)}"
            judged[fold] = iter(judge_blind(analyzer, items, what, comments=True))
    return [next(judged[reading.fold]) for reading in readings]


def objection_to(
    aims: Sequence[own.Measure], before: Sequence[Judged], current: Sequence[Judged], trial: Sequence[Judged]
) -> str | None:
    """`current` has the corrections kept so far, and `trial` one more."""
    gain, error = own.change_in(aims, current, trial)
    if gain <= error:
        return f"Its change of {gain:+.1f} points on held-out threads is no clear gain."
    for measure in own.MEASURES:
        change = own.change_in([measure], before, trial).gain
        if (abs(change) if measure is own.GOOD_SHARE else -change) > measure.slack:
            return f'It gained {gain:.1f} points, but "{measure.name}" moved by {change:+.1f}.'
    return None
