"""Made-up scores for the verdict step, so that its tests hold whatever the models are."""

from dataclasses import dataclass, field

import numpy as np

from answersift.inference.bundle import SHIPPED, Bundle
from answersift.inference.heads import REPLY_TYPES
from answersift.judges.scores import Gist, Report, Scores, Suspicion
from answersift.verdict.decide import decide
from answersift.verdict.facts import ReplyFacts, ThreadFacts

EVIDENCE_KINDS = ("worked", "failed", "outdated", "disputed")
DOUBTFUL, CERTAIN = 0.6, 0.99
# The fitted ones are pinned. The rest are design choices, and come from the shipped bundle.
THRESHOLDS = Bundle(SHIPPED).manifest.thresholds | {
    **{f"{source}_{kind}": 0.5 for source in ("reply", "comment") for kind in EVIDENCE_KINDS},
    **{"caution_lenient": 0.7, "caution_default": 0.4, "caution_strict": 0.2},
    **{"hide_lenient": 0.97, "hide_default": 0.9, "hide_strict": 0.7},
    **{"own_spam_lenient": 0.95, "own_spam_default": 0.8, "own_spam_strict": 0.6},
    **{"status_solved": 0.6, "status_open": 0.6, "status_none": 0.6},
    **{"good": 0.6, "poor": 0.15, "danger": 0.5, "repeats": 0.8, "answered_by": 0.7},
}


@dataclass
class Reply:
    """By default, a plain and convincing answer. `facts` are fields of ReplyFacts."""

    type: str = "answer"
    sureness: float = 0.94
    quality: float = 2.0
    preference: float = 0.0
    lateness: float = 0.0
    crowd: float = 0.0
    off_topic: float = 0.05
    other_suspicion: dict = field(default_factory=dict)
    spam: float = 0.01
    own_spam: float | None = None
    danger: str | None = None
    signs: list[str] = field(default_factory=list)
    crisis_help: bool = False
    repeats: tuple[int, float] | None = None
    facts: dict = field(default_factory=dict)

    @property
    def types(self):
        """What `sureness` leaves goes to the likeliest rival: an answer, or else chatter."""
        chances = dict.fromkeys(REPLY_TYPES, 0.0)
        chances["chatter" if self.type == "answer" else "answer"] = 1 - self.sureness
        chances[self.type] = self.sureness
        return list(chances.values())

    @property
    def suspicion(self):
        danger = (self.danger, 0.9) if self.danger else ("secret", 0.0)
        plain = Suspicion(self.spam, *danger, self.signs, bool(self.signs), self.crisis_help, self.own_spam)
        return plain._replace(**self.other_suspicion)


def report(about, kind, post="c1", *, author=None, chance=0.9, time=0):
    """Posts are named a1, a2 and so on, and comments c1, c2. The asker is mei."""
    text, is_comment = f"{post} says {kind}.", post.startswith("c")
    return Report(int(about[1:]) - 1, kind, post, text, chance, author, author == "mei", is_comment, time)


def verdict_on(*replies, reports=(), likely="answered", responses=(), strictness="default", **thread):
    """`likely` is the status model's choice. `responses` holds the chances for each post's question."""
    questions = [[{"text": "Why?"}] if number < len(responses) else [] for number in range(len(replies) + 1)]
    scores = Scores(
        types=np.array([reply.types for reply in replies]),
        **{
            name: np.array([getattr(reply, name) for reply in replies])
            for name in ("quality", "preference", "lateness", "crowd", "off_topic")
        },
        reports=list(reports),
        status=dict.fromkeys(("solved", "answered", "open", "none"), 0.03) | {likely: 0.91},
        suspicions=[reply.suspicion for reply in replies],
        gists=[Gist("Restart it.", False)] * len(replies),
        repeats=[reply.repeats for reply in replies],
        questions=questions,
        responses=[[responses[number]] if own else [] for number, own in enumerate(questions)],
    )
    facts = [ReplyFacts(f"a{number}", **reply.facts) for number, reply in enumerate(replies, 1)]
    thread.setdefault("marked_solved", any(reply.accepted for reply in facts))
    return decide(ThreadFacts("q", facts, **thread), scores, THRESHOLDS.__getitem__, strictness)


def qualities(verdict, key):
    return [post["quality"][key] for post in verdict.posts[1:]]
