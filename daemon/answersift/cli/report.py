"""The readable report of one analysis."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.text import Text

from answersift.cli.terminal import counted, printable
from answersift.formats.analysis import Analysis, Label, PostAnalysis, Question
from answersift.formats.thread import Post, Thread, read_thread
from answersift.text.parse import parse, source_of

_LABEL_STYLES: dict[Label, str] = {
    "good": "bold green",
    "fair": "bold yellow",
    "poor": "bold red",
    "aside": "bold blue",
}
_MARGIN = 12
_EXCERPT_LENGTH = 220
_SOURCE_FOR_EXCERPT = 5_000
_LISTED_AT_MOST = 10


def print_report(data: object, analysis: Analysis) -> None:
    thread = read_thread(data)
    console = Console()
    console.print(_brief(thread.title or "Thread", "bold underline"))
    if thread.url:
        console.print(_brief(thread.url, "dim"), soft_wrap=True)
    console.line()
    for post, verdict in zip(thread.posts, analysis["posts"], strict=True):
        # An answer pasted alone stands under an empty question.
        if post is not thread.question or post.html or post.text or verdict["questions"]:
            _print_section(console, _badge(verdict), _post_lines(post, verdict))
    if analysis["related"]:
        _print_section(console, Text("Related", "bold cyan"), _related_lines(analysis))
    _print_section(console, Text("Summary", "bold"), [_summary(thread, analysis)])


def _print_section(console: Console, label: Text, paragraphs: Iterable[Text]) -> None:
    """The label in the margin, and the paragraphs wrapped beside it."""
    section = Text()
    for paragraph in paragraphs:
        for line in paragraph.wrap(console, max(console.width - _MARGIN, _MARGIN)):
            line.rstrip()
            section.append(Text.assemble(label, " " * (_MARGIN - len(label)), line, "\n"))
            label = Text()
    console.print(section, soft_wrap=True)


def _brief(text: str, style: str = "") -> Text:
    """A user's text, which `Text` never reads as markup."""
    line = Text(printable(" ".join(text[:_SOURCE_FOR_EXCERPT].split())), style)
    line.truncate(_EXCERPT_LENGTH, overflow="ellipsis")
    return line


def _badge(verdict: PostAnalysis) -> Text:
    quality = verdict["quality"]
    if verdict["spam"]["hidden"]:
        return Text(f"Spam  {verdict['spam']['score']:4.0%}", "bold magenta")
    if quality is None:
        return Text("Question", "bold cyan")
    if quality["label"] is None:
        return Text("Reply", "bold")
    score = "" if quality["label"] == "aside" else f"{quality['score']:4.0%}"
    return Text(f"{quality['label'].capitalize():6}{score}", _LABEL_STYLES[quality["label"]])


def _post_lines(post: Post, verdict: PostAnalysis) -> Iterator[Text]:
    hidden, quality = verdict["spam"]["hidden"], verdict["quality"]
    yield _byline(post)
    if excerpt := _brief(_prose(post), "dim" if hidden else ""):
        yield excerpt
    if hidden:
        yield _brief("Hidden: " + "; ".join(verdict["spam"]["reasons"]), "magenta")
        return
    if quality and (why := quality.get("note") or "; ".join(quality["reasons"])):
        yield _brief(why, "italic dim")
    yield from map(_question_line, verdict["questions"][:_LISTED_AT_MOST])
    yield from _remainder(len(verdict["questions"]))


def _prose(post: Post) -> str:
    """The post's beginning, without quotes and signature."""
    source = source_of(post)
    document = parse(source._replace(content=source.content[:_SOURCE_FOR_EXCERPT]))
    return " ".join(block.text for block in document.blocks if block.kind in ("prose", "code"))


def _name(post: Post) -> Text:
    return _brief(f"{post.author} ({post.id})" if post.author else post.id, "bold")


def _byline(post: Post) -> Text:
    facts = [f"score {post.score:,.0f}"] if post.score is not None else []
    facts += ["accepted"] if post.accepted else []
    return Text.assemble(_name(post), *((f", {fact}", "dim") for fact in facts))


def _question_line(question: Question) -> Text:
    traits = ", ".join(filter(None, [question["kind"], question["category"], question["wants"]]))
    return Text.assemble(
        ("? ", "bold cyan"), _brief(question["text"], "cyan"), " ", _brief(f"({traits})", "dim")
    )


def _related_lines(analysis: Analysis) -> Iterator[Text]:
    for pair in analysis["related"][:_LISTED_AT_MOST]:
        yield Text.assemble(_brief(pair["a"]["text"]), " ", _brief(f"({pair['a']['post']})", "dim"))
        similarity = _brief(f"({pair['b']['post']}, {pair['similarity']:.0%} alike)", "dim")
        yield Text.assemble(("  ~ ", "cyan"), _brief(pair["b"]["text"]), " ", similarity)
    yield from _remainder(len(analysis["related"]))


def _remainder(count: int) -> Iterator[Text]:
    if count > _LISTED_AT_MOST:
        yield Text(f"and {count - _LISTED_AT_MOST:,} more, which --json lists", "dim")


def _summary(thread: Thread, analysis: Analysis) -> Text:
    shown = [
        pair for pair in zip(thread.posts, analysis["posts"], strict=True) if not pair[1]["spam"]["hidden"]
    ]
    judged = [(post, verdict["quality"]) for post, verdict in shown if verdict["quality"]]
    labels = Counter(quality["label"] for _, quality in judged)
    counts = [f"{labels[label]:,} {label}" for label in _LABEL_STYLES if labels[label]]
    if hidden := len(thread.replies) - len(judged):
        counts.append(f"{hidden:,} hidden as spam")
    answers = counted(len(thread.replies), "answer") + (f": {', '.join(counts)}" if counts else "")
    questions = counted(sum(len(verdict["questions"]) for _, verdict in shown), "question")
    summary = Text(f"{answers}. {questions}.")
    if helpful := [pair for pair in judged if pair[1]["label"] in ("good", "fair")]:
        best, _ = max(helpful, key=lambda pair: pair[1]["score"])
        summary += Text.assemble("\nBest answer: ", _name(best))
    return summary
