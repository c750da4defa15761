"""The names of the encoders' outputs. An encoder that reads whole posts gives them in this order."""

from typing import get_args

from answersift.formats.analysis import EvidenceKind, ReplyType

REPLY_TYPES: tuple[ReplyType, ...] = get_args(ReplyType)
FORMS = ("direct", "indirect", "rhetorical", "statement")
WANTS = ("how-to", "reason", "comparison", "fact", "recommendation", "none")
DANGERS = ("secret", "protection", "wipe")

TYPE_HEADS = tuple(f"type_{name}" for name in REPLY_TYPES)
FORM_HEADS = tuple(f"form_{name}" for name in FORMS)
WANTS_HEADS = tuple(f"wants_{name}" for name in WANTS)
DANGER_HEADS = tuple(f"danger_{name}" for name in DANGERS)
# `asks` is whether an opening post asks anything.
HEADS = (*TYPE_HEADS, *FORM_HEADS, *WANTS_HEADS, *DANGER_HEADS, "spam", "asks")

# `fixed` is an author's report of their own fix, and `superseded` an answer's note that it is out of date.
REPORT_HEADS = ("worked", "fixed", "failed", "outdated", "disputed", "superseded")
SUPERSEDED, *SUCCESSES = map(REPORT_HEADS.index, ("superseded", "worked", "fixed"))
# `key` marks an answer's key sentence.
TOKEN_HEADS = (*REPORT_HEADS, "key")

# The logit of a segment that the encoder did not read.
UNREAD = -20.0

# `popularity` orders the answers of one thread as votes would.
PAIR_HEADS = ("good", "aside", "off_topic", "popularity")

# The thread model's: what a reply may say of an answer, and how a thread may have ended.
KINDS: tuple[EvidenceKind, ...] = ("worked", "failed", "outdated", "disputed")
STATUSES = ("solved", "answered", "open", "none")
