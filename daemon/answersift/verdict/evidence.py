"""Chooses the reports that are sure enough to show, and says in a few words what they add up to."""

from collections.abc import Sequence

from answersift.formats.analysis import EvidenceKind
from answersift.judges.scores import Report
from answersift.verdict.facts import Thresholds

WARNINGS: tuple[EvidenceKind, ...] = ("outdated", "failed", "disputed")
_SAYINGS: dict[EvidenceKind, str] = {
    "worked": "it worked",
    "failed": "it failed",
    "outdated": "it is out of date",
    "disputed": "it is wrong or unsafe",
}
_NUMBERS = ("Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")


def reports_that_stand(reports: Sequence[Report], threshold: Thresholds) -> list[Report]:
    """One a post, kind and answer, in the order in which they were made."""
    sure = {
        (report.about, report.kind, report.post): report
        for report in sorted(reports, key=lambda report: report.chance)
        if report.chance >= threshold(f"{'comment' if report.is_comment else 'reply'}_{report.kind}")
    }
    # Who says both of one answer means the later, and within one post the surer.
    last_word = {
        (report.about, report.author or report.post): report.kind
        for report in sorted(sure.values(), key=_lateness)
        if report.kind in ("worked", "failed")
    }
    kept = (
        r
        for r in sure.values()
        if r.kind not in ("worked", "failed") or last_word[r.about, r.author or r.post] == r.kind
    )
    return sorted(kept, key=lambda report: (report.about, report.is_comment, report.time))


def _lateness(report: Report) -> tuple[bool, int, float]:
    """People comment on an answer first, and write a reply of their own once they know more."""
    return not report.is_comment, report.time, report.chance


def evidence_reasons(reports: Sequence[Report], own_id: str) -> list[str]:
    """`reports` are about the answer whose id is `own_id`. Warnings come first."""
    reasons = []
    for kind in (*WARNINGS, "worked"):
        own = [report for report in reports if report.kind == kind]
        people = len({report.author or report.post for report in own})
        if kind in ("worked", "failed") and any(report.by_asker for report in own):
            reasons.append("Worked for the asker" if kind == "worked" else "Failed for the asker")
        elif people > 1:
            reasons.append(
                f"{_NUMBERS[people - 2] if people - 2 < len(_NUMBERS) else people} people say "
                f"{_SAYINGS[kind]}"
            )
        elif own:
            reasons.append(f"{'Its author' if own[0].post == own_id else 'One person'} says {_SAYINGS[kind]}")
    return reasons
