"""What a reader is told about a thread, in the words of the overlay's `verdicts.js`.

The analysis has decided `status`, `best` and `rank`. This only gathers and words them.
tests/extension/test_summaries_agree.py keeps the two in step.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from answersift.formats.analysis import Analysis, Evidence, EvidenceKind, PostAnalysis, Question
from answersift.formats.thread import Comment, Post
from answersift.importing.imported import Imported

_EVIDENCE_ORDER: tuple[EvidenceKind, ...] = ("outdated", "disputed", "worked", "failed")
_MOST_NAMES = 2


class Alert(NamedTuple):
    """A caution, or a warning with the sentence that `said_by`, a post or comment, gives."""

    kind: str
    about: str
    text: str
    said_by: str | None = None


class Summary:
    def __init__(self, imported: Imported, analysis: Analysis) -> None:
        self._thread, self._status = imported.thread, analysis["status"]
        self.is_whole = not (imported.thread.partial or imported.missing_posts)
        self.written: dict[str, Post | Comment] = {
            entry.id: entry for post in self._thread.posts for entry in (*(post.comments or ()), post)
        }
        self.marked = {post.id for post in self._thread.replies if post.accepted}
        self.visible = [post for post in analysis["posts"] if not post["spam"]["hidden"]]
        self.hidden_count = len(analysis["posts"]) - len(self.visible)
        self.ranked = sorted((post for post in self.visible if _rank(post) < math.inf), key=_rank)
        self.best = next((post for post in analysis["posts"] if post["id"] == analysis["best"]), None)
        self._earlier = {post["id"]: post["repeats"] for post in analysis["posts"]}

    @property
    def is_settled(self) -> bool:
        """In part of a thread, the solution that others report may be a reply that was not read."""
        return self.is_whole or bool(self.best and (self.best["id"] in self.marked or self.worked))

    @property
    def headline(self) -> str | None:
        if self._status is None:
            return None
        if self.is_settled or self._status == "answered":
            return self._status.capitalize()
        return "Reported solved" if self._status == "solved" else "No answer in this part"

    @property
    def worked(self) -> list[Evidence]:
        """The reports that the best answer worked, the asker's first."""
        reports = self.best["evidence"] if self.best else []
        return sorted(
            (said for said in reports if said["kind"] == "worked"), key=self._is_asker, reverse=True
        )

    @property
    def worked_for(self) -> str:
        """Such as "the asker, li and 2 others"."""
        people: dict[str, str | None] = {}
        for said in self.worked:
            author = self.written[said["post"]].author
            people[author or said["post"]] = "the asker" if self._is_asker(said) else author
        names = [name for name in people.values() if name][:_MOST_NAMES]
        if rest := len(people) - len(names):
            names.append(f"{rest} {'other' if names else 'reader'}{'' if rest == 1 else 's'}")
        return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

    @property
    def alerts(self) -> list[Alert]:
        """The most pressing first."""

        def urgency(post: PostAnalysis) -> tuple[bool, bool, bool, float]:
            return (
                post is not self.best,
                post["id"] not in self.marked,
                not post["spam"]["caution"],
                _rank(post),
            )

        return [alert for post in sorted(self.visible, key=urgency) for alert in self._alerts_of(post)]

    @property
    def others_with_problem(self) -> int:
        sharing = (post["id"] for post in self.visible if post["type"] == "same-problem")
        return len({self.written[post_id].author or post_id for post_id in sharing})

    @property
    def approaches(self) -> list[list[PostAnalysis]]:
        """The answers that say the same, by rank. Empty where none repeats another."""
        answers = [post for post in self.ranked if not post["spam"]["caution"]]
        groups: dict[str, list[PostAnalysis]] = {}
        for post in answers:
            groups.setdefault(self._first_to_say(post["id"]), []).append(post)
        if len(groups) == len(answers):
            return []
        return [group for group in groups.values() if len(group) > 1 or _label(group[0]) != "poor"]

    @property
    def open_questions(self) -> list[tuple[str, Question]]:
        """Each with the id of its post."""
        asked = ((post["id"], question) for post in self.visible for question in post["questions"])
        return [(post_id, question) for post_id, question in asked if question["answered_by"] is None]

    def badges(self, post: PostAnalysis) -> list[str]:
        """All that holds of a visible post. What the thread says of it replaces its label."""
        if post["spam"]["caution"]:
            return ["caution"]
        said: list[str] = [kind for kind in _EVIDENCE_ORDER if first_evidence(post, kind)]
        if post is self.best:
            return ["best", *said]
        return said or list(filter(None, [_label(post)]))

    def _is_asker(self, said: Evidence) -> bool:
        question = self._thread.question
        is_same_author = question.author and self.written[said["post"]].author == question.author
        return said["post"] == question.id or bool(is_same_author)

    def _alerts_of(self, post: PostAnalysis) -> Iterator[Alert]:
        if caution := post["spam"]["caution"]:
            yield Alert("caution", post["id"], caution)
            return
        # A failure matters only where the answer is recommended, or where it leaves the thread open.
        failure_matters = post is self.best or post["id"] in self.marked or self._status == "open"
        for kind in _EVIDENCE_ORDER:
            if (
                kind != "worked"
                and (kind != "failed" or failure_matters)
                and (said := first_evidence(post, kind))
            ):
                yield Alert(kind, post["id"], said["text"], said["post"])

    def _first_to_say(self, post_id: str) -> str:
        seen = {post_id}
        while (earlier := self._earlier.get(post_id)) and earlier not in seen:
            seen.add(post_id := earlier)
        return post_id


def first_evidence(post: PostAnalysis, kind: EvidenceKind) -> Evidence | None:
    return next((said for said in post["evidence"] if said["kind"] == kind), None)


def _rank(post: PostAnalysis) -> float:
    return (post["quality"]["rank"] if post["quality"] else None) or math.inf


def _label(post: PostAnalysis) -> str | None:
    return post["quality"]["label"] if post["quality"] else None
