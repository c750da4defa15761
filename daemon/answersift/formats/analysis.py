"""The analysis format: plain dictionaries, ready for JSON."""

from typing import Literal, NotRequired, TypedDict

Label = Literal["good", "fair", "poor", "aside"]
Strictness = Literal["lenient", "default", "strict"]
SimilarityMeasure = Literal["encoder", "wordnet"]
Status = Literal["solved", "answered", "open"]
ReplyType = Literal["bot", "answer", "feedback", "same-problem", "request", "follow-up", "chatter"]
EvidenceKind = Literal["worked", "failed", "outdated", "disputed"]


class Quality(TypedDict):
    """`score` is the probability of a good answer. A null `label` comes with a `note` that says why.

    `rank` is the reply's place among the answers, from 1, and null for other replies.
    """

    score: float
    label: Label | None
    rank: int | None
    reasons: list[str]
    note: NotRequired[str]


class Spam(TypedDict):
    """`hidden` is the verdict. `caution` says why a post that stays visible should not be trusted."""

    score: float
    hidden: bool
    caution: str | None
    reasons: list[str]


class Evidence(TypedDict):
    """What the page says of an answer: the id of the `post` or comment that says it, and its sentence."""

    kind: EvidenceKind
    post: str
    text: str


class Question(TypedDict):
    """`text` stands in the post (or the title) as written, apart from white space.

    `wants` is the kind of answer asked for: how-to, reason, comparison, fact or recommendation.
    """

    text: str
    kind: Literal["direct", "indirect"]
    category: str | None
    wants: str | None
    score: float
    answered_by: str | None
    in_title: NotRequired[bool]


class PostAnalysis(TypedDict):
    """`gist` is an answer's key sentence or code block, as written; `gist_is_code` marks the latter.

    `repeats` is the id of an earlier answer that says the same.
    """

    id: str
    type: ReplyType | None
    evidence: list[Evidence]
    gist: str | None
    gist_is_code: NotRequired[bool]
    repeats: str | None
    quality: Quality | None
    spam: Spam
    questions: list[Question]


class QuestionReference(TypedDict):
    """Entry `index` of the `questions` of the post whose id is `post`."""

    post: str
    index: int
    text: str


class Related(TypedDict):
    """Question `b` resembles question `a`, which stands before it in the thread."""

    a: QuestionReference
    b: QuestionReference
    similarity: float


class Analysis(TypedDict):
    """`warnings` names whatever could not be used, such as an ambiguous date.

    `best` is the id of the reply to read first.
    """

    models: str
    language: str | None
    status: Status | None
    best: str | None
    posts: list[PostAnalysis]
    related: list[Related]
    warnings: NotRequired[list[str]]
