"""The analysis format: plain dictionaries, ready for JSON."""

from typing import Literal, NotRequired, TypedDict

Label = Literal["good", "fair", "poor", "aside"]
Strictness = Literal["lenient", "default", "strict"]
SimilarityMeasure = Literal["encoder", "wordnet"]


class Quality(TypedDict):
    """`score` is the probability of a good answer. A null `label` comes with a `note` that says why."""

    score: float
    label: Label | None
    reasons: list[str]
    note: NotRequired[str]


class Spam(TypedDict):
    """`hidden` is the verdict; a high `score` alone does not hide a protected post."""

    score: float
    hidden: bool
    reasons: list[str]


class Question(TypedDict):
    """`text` stands in the post (or the title) as written, apart from white space.

    `wants` is the kind of answer asked for: how-to, reason, comparison, fact or recommendation.
    """

    text: str
    kind: Literal["direct", "indirect"]
    category: str | None
    wants: str | None
    score: float
    in_title: NotRequired[bool]


class PostAnalysis(TypedDict):
    id: str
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
    """`warnings` names whatever could not be used, such as an ambiguous date."""

    models: str
    language: str | None
    posts: list[PostAnalysis]
    related: list[Related]
    warnings: NotRequired[list[str]]
