"""Sets the cut-offs for what the thread model finds, on threads that the students never saw."""

from collections.abc import Sequence

from answersift_training.corpora.labelled import WRITTEN
from answersift_training.draft import Draft
from answersift_training.estimators import balanced_threshold
from answersift_training.observation import Observed

# Precision and recall.
_AIMS = {"worked": (0.77, 0.42), "failed": (0.68, 0.35), "solved": (0.88, 0.64)}


def set_outcome_thresholds(observed: Sequence[Observed], draft: Draft) -> None:
    real = [e for e in observed if e.item.outcome and e.item.site != WRITTEN and not e.is_variant]
    solved = [bool(each.item.outcome and each.item.outcome.status == "solved") for each in real]
    draft.manifest.thresholds["status_solved"] = balanced_threshold(
        solved, [each.scores.status["solved"] for each in real], *_AIMS["solved"]
    )
    for kind in ("worked", "failed"):
        draft.manifest.thresholds[f"reply_{kind}"] = evidence_threshold(real, kind, *_AIMS[kind])


def evidence_threshold(observed: Sequence[Observed], kind: str, precision: float, recall: float) -> float:
    """Judged by answer: whether the page says that of it."""
    truth = {
        (e.item.key, r.about)
        for e in observed
        for r in e.item.reports
        if r.kind == kind and r.about and r.stands
    }
    found: dict[tuple[str, str | None], float] = {}
    for each in observed:
        for report in sorted(each.scores.reports, key=lambda report: report.chance):
            if report.kind == kind:
                found[each.item.key, each.item.thread.replies[report.about].id] = report.chance
    return balanced_threshold(
        [key in truth for key in found], list(found.values()), precision, recall, len(truth - found.keys())
    )
