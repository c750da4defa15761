"""The readable report of one thread: its summary, then its posts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rich.console import Console
from rich.text import Text

from answersift.cli.summary import Summary
from answersift.cli.terminal import counted, printable
from answersift.formats.analysis import Analysis, Evidence, PostAnalysis, Question
from answersift.formats.thread import Post
from answersift.importing.imported import Imported
from answersift.text.parse import parse, source_of

# A label for the margin, and the paragraphs beside it.
Section = tuple[Text, Iterable[Text]]

_BADGES = {
    "caution": Text("Caution", "bold red"),
    "best": Text("Best answer", "bold green"),
    "outdated": Text("Outdated", "bold yellow"),
    "disputed": Text("Disputed", "bold yellow"),
    "worked": Text("Worked", "bold green"),
    "failed": Text("Failed", "bold red"),
    "good": Text("Good answer", "green"),
    "fair": Text("Fair answer", "yellow"),
    "poor": Text("Poor answer", "red"),
    "aside": Text("Aside", "dim"),
}
_WANTS = {
    "how-to": "asks how to do it",
    "reason": "asks why",
    "comparison": "asks for a comparison",
    "fact": "asks for a fact",
    "recommendation": "asks for a recommendation",
}
_MARGIN = 13
_EXCERPT_LENGTH = 220
_SOURCE_FOR_EXCERPT = 5_000
_LISTED_AT_MOST = 10


def print_report(imported: Imported, analysis: Analysis) -> None:
    thread, summary = imported.thread, Summary(imported, analysis)
    console = Console()
    console.print(_brief(thread.title or "Thread", "bold underline"))
    if thread.url:
        console.print(_brief(thread.url, "dim"), soft_wrap=True)
    console.line()
    _print_block(console, _summary_sections(imported, summary))
    for post, verdict in zip(thread.posts, analysis["posts"], strict=True):
        # An answer pasted alone stands under an empty question.
        if post is not thread.question or post.html or post.text or verdict["questions"]:
            _print_block(console, [(_post_label(verdict, summary), _post_lines(post, verdict, summary))])
    if analysis["related"]:
        _print_block(console, [(Text("Related", "bold cyan"), _related_lines(analysis))])
    if imported.left_out:
        lines = (Text(f"line {number}: {printable(text)}", "dim") for number, text in imported.left_out)
        _print_block(console, [(Text("Left out", "bold"), lines)])


def _print_block(console: Console, sections: Iterable[Section]) -> None:
    """Each label in the margin, and its paragraphs wrapped beside it. Code keeps its lines, to be copied."""
    block = Text()
    for label, paragraphs in sections:
        for paragraph in paragraphs:
            width = max(console.width - _MARGIN, _MARGIN)
            for line in [paragraph] if paragraph.no_wrap else paragraph.wrap(console, width):
                line.rstrip()
                block.append(Text.assemble(label, " " * (_MARGIN - len(label)), line, "\n"))
                label = Text()
    console.print(block, soft_wrap=True)


def _summary_sections(imported: Imported, summary: Summary) -> Iterator[Section]:
    yield Text("Summary", "bold"), [_status_line(imported, summary)]
    if best := summary.best:
        label = _BADGES["best"] if summary.is_settled else Text("Best here", "bold green")
        yield label, _best_lines(best, summary)
    if worked := summary.worked:
        yield _BADGES["worked"], [_brief(f"for {summary.worked_for}:") + " " + _quotation(worked[0]["text"])]
    alerts = summary.alerts
    for alert in alerts[:_LISTED_AT_MOST]:
        line = _name(alert.about, summary) + ": "
        if alert.said_by is None:
            line += _brief(alert.text)
        else:
            line += _quotation(alert.text) + " says " + _name(alert.said_by, summary, "")
        yield _BADGES[alert.kind], [line]
    yield Text(), _remainder(alerts)
    approaches = summary.approaches
    yield (
        Text("Approaches", "bold"),
        _listed((_approach_line(one, summary) for one in approaches), approaches),
    )
    unanswered = summary.open_questions
    lines = (_brief(asked["text"], "cyan") + " " + _brief(f"({post})", "dim") for post, asked in unanswered)
    yield Text("Still open", "bold cyan"), _listed(lines, unanswered)


def _status_line(imported: Imported, summary: Summary) -> Text:
    count, others = len(imported.thread.replies), summary.others_with_problem
    scope = f"{count:,} {'reply' if count == 1 else 'replies'} read"
    if not summary.is_whole:
        scope += ", earlier ones not" if imported.thread.partial else f", {imported.missing_posts:,} more not"
    if summary.hidden_count:
        scope += f"; {summary.hidden_count:,} hidden as spam"
    line = Text.assemble((f"{summary.headline}. " if summary.headline else "", "bold"), f"{scope}.")
    if others:
        line += f" {counted(others, 'other')} {'has' if others == 1 else 'have'} this problem."
    return line


def _best_lines(best: PostAnalysis, summary: Summary) -> Iterator[Text]:
    yield _name(best["id"], summary) + (", marked as the solution" if best["id"] in summary.marked else "")
    gist = best["gist"] or ""
    if best.get("gist_is_code"):
        yield from (Text(printable(line.expandtabs()), "cyan", no_wrap=True) for line in gist.splitlines())
    elif gist:
        yield Text(printable(gist))


def _approach_line(answers: list[PostAnalysis], summary: Summary) -> Text:
    first = answers[0]
    badges = [_BADGES[kind].plain.lower() for kind in summary.badges(first)[:1]]
    facts = ", ".join([counted(len(answers), "answer"), *badges])
    return Text.assemble(
        _name(first["id"], summary), (f", {facts}", "dim"), ": ", _brief(first["gist"] or "")
    )


def _post_label(verdict: PostAnalysis, summary: Summary) -> Text:
    if verdict["spam"]["hidden"]:
        return Text("Spam", "bold magenta")
    if badges := summary.badges(verdict):
        return _BADGES[badges[0]]
    return Text("Question", "bold cyan") if verdict["quality"] is None else Text("Reply", "bold")


def _post_lines(post: Post, verdict: PostAnalysis, summary: Summary) -> Iterator[Text]:
    spam, quality = verdict["spam"], verdict["quality"]
    yield _byline(post, verdict, summary)
    if excerpt := _brief(_prose(post), "dim" if spam["hidden"] else ""):
        yield excerpt
    if spam["hidden"]:
        yield _brief(f"Hidden: {'; '.join(spam['reasons'])}" if spam["reasons"] else "Hidden", "magenta")
        return
    if spam["caution"]:
        yield _brief(spam["caution"], "red")
    elif quality and (why := quality.get("note") or "; ".join(quality["reasons"])):
        yield _brief(why, "italic dim")
    yield from _listed((_evidence_line(said, summary) for said in verdict["evidence"]), verdict["evidence"])
    yield from _listed(map(_question_line, verdict["questions"]), verdict["questions"])


def _byline(post: Post, verdict: PostAnalysis, summary: Summary) -> Text:
    rank = verdict["quality"]["rank"] if verdict["quality"] else None
    facts = [
        f"rank {rank}" if rank else "",
        "" if post.score is None else f"score {post.score:,.0f}",
        "accepted" if post.accepted else "",
        f"repeats {verdict['repeats']}" if verdict["repeats"] else "",
    ]
    return Text.assemble(_name(post.id, summary), *(_brief(f", {fact}", "dim") for fact in facts if fact))


def _prose(post: Post) -> str:
    """The post's beginning, without quotes and signature."""
    source = source_of(post)
    document = parse(source._replace(content=source.content[:_SOURCE_FOR_EXCERPT]))
    return " ".join(block.text for block in document.blocks if block.kind in ("prose", "code"))


def _evidence_line(said: Evidence, summary: Summary) -> Text:
    speaker = _name(said["post"], summary, "")
    return Text.assemble(_BADGES[said["kind"]], ": ", _quotation(said["text"]), " says ", speaker)


def _question_line(question: Question) -> Text:
    fate = "open" if question["answered_by"] is None else f"answered by {question['answered_by']}"
    traits = [
        _WANTS.get(question["wants"] or ""),
        fate,
        question["category"] and f"category: {question['category']}",
    ]
    facts = _brief(f"({'; '.join(filter(None, traits))})", "dim")
    return Text.assemble(("? ", "bold cyan"), _brief(question["text"], "cyan"), " ", facts)


def _related_lines(analysis: Analysis) -> Iterator[Text]:
    for pair in analysis["related"][:_LISTED_AT_MOST]:
        for lead, side in (("", pair["a"]), ("  ~ ", pair["b"])):
            yield Text.assemble((lead, "cyan"), _brief(side["text"]), " ", _brief(f"({side['post']})", "dim"))
    yield from _remainder(analysis["related"])


def _listed(lines: Iterable[Text], everything: Sequence[object]) -> Iterator[Text]:
    yield from islice(lines, _LISTED_AT_MOST)
    yield from _remainder(everything)


def _remainder(everything: Sequence[object]) -> Iterator[Text]:
    if len(everything) > _LISTED_AT_MOST:
        yield Text(f"and {len(everything) - _LISTED_AT_MOST:,} more, which --json lists", "dim")


def _name(post_id: str, summary: Summary, style: str = "bold") -> Text:
    author = summary.written[post_id].author
    return _brief(f"{author} ({post_id})" if author else post_id, style)


def _quotation(text: str) -> Text:
    return Text.assemble('"', _brief(text, "italic"), '"')


def _brief(text: str, style: str = "") -> Text:
    """A user's text, which `Text` never reads as markup."""
    line = Text(printable(" ".join(text[:_SOURCE_FOR_EXCERPT].split())), style)
    line.truncate(_EXCERPT_LENGTH, overflow="ellipsis")
    return Text.assemble(line)  # So that its style ends with it.
