"""Text with no site's bylines and no labels: Markdown, named speakers, or bare paragraphs."""

import re
from collections.abc import Callable

from answersift.importing.paste.lines import (
    Line,
    Lines,
    any_of,
    find,
    join_lines,
    label_at,
    skip,
    trim_end,
    without_label,
)
from answersift.importing.paste.posts import PastedPost, PastedThread
from answersift.importing.paste.voice import asks

RULE = any_of(r"[-=*_~](?: ?[-=*_~]){2,}")
ANSWERS_HEADING = any_of(r"(?:#{1,6} |\*\*)?(?:\d+ )?(?:answers|replies):?(?:\*\*)?")
_LONGEST_TITLE = 150
_MARKED_TITLE = any_of(r"(?:# |(?:title|subject|topic): ?)(?P<title>.+)", r"\*\*(?P<bold>[^*]+)\*\*")
_UNDERLINE = any_of(r"={3,}")
_GREETING = any_of(r"(?:hi|hello|hey|dear|greetings|good (?:morning|evening|day))\b.{0,20}")
_SIGN_OFF = any_of(r"(?:many )?(?:thanks|thank you|thx|cheers|regards|tia)\b.{0,25}")
_ADDITION = re.compile(r"(?:edit|update|p\.?s\.?|note)\b.{0,4}:", re.IGNORECASE)
_HEADING = any_of(r"#{2,6} .+")
_ITEM = re.compile(r"(?:[-*+•]|\d{1,4}[.)])\s+")
_ATTACHED = re.compile(r"\s{2}|\t|[>|]|https?://\S+$|(?:[-*+•]|\d{1,4}[.)])\s")
_NAME = r"@?(?P<name>[^\W\d][\w.'-]{1,23}(?: [\w.'-]{1,20})??)"
_SPEAKER = re.compile(
    rf"(?:\#{{2,6}} )?(?:\*\*)?{_NAME}(?:\*\*)?"
    r"(?: (?:wrote|said|asked|answered|replied))?(?::\*\*|:)(?:\s+|$)",
    re.IGNORECASE,
)
_NOT_A_SPEAKER = any_of(
    r"(?:\w+ )?(?:\w*error|\w*exception|warning|note|edit|update|example|output|input|result|problem|version"
    r"|code|tip|tried|is|this|following|details|goal|context|background|budget|os|system|title|subject|topic"
    r"|try|except|else|finally|source|ps|tldr)|(?:step|option|day|method|edit|update|case) \w+"
)


def split(lines: Lines, title: str | None = None) -> PastedThread:
    """`title` is one that the caller has already taken off."""
    if not title and len(lines) > 1:
        title, lines = _marked_title(lines)
    return (
        _by_answers_heading(lines, title)
        or _by_speaker(lines, title)
        or _by_rule(lines, title)
        or _by_paragraph(lines, title)
    )


def opening_post(lines: Lines, title: str | None = None) -> PastedThread:
    """A thread whose question is all of `lines`: what stands above the first reply."""
    if not title:
        title, lines = take_title(lines)
    return PastedThread(PastedPost(lines), title=title)


def thread_under(top: Lines, posts: list[PastedPost]) -> PastedThread:
    """Posts with bylines, the first of which is the question unless `top` is, or it plainly answers."""
    title, rest = take_title(top, alone=True)
    voice = asks(posts[0].text)
    if not rest and (voice > 0 or (voice == 0 and asks(title or "") <= 0)):
        return PastedThread(posts[0], posts[1:], title)
    thread = opening_post(top)
    thread.answers = posts
    return thread


def take_title(lines: Lines, *, alone: bool = False) -> tuple[str | None, Lines]:
    """The title on top, if any, and the rest. With `alone`, it may be all there is."""
    if not lines or (len(lines) == 1 and not alone):
        return None, lines
    title, body = _marked_title(lines)
    if title:
        return title, body
    first = lines[0].label
    is_sentence = first.endswith((".", ",", ":", ";")) or ". " in first or _is_wrapped(lines, 1)
    if 0 < len(first) <= _LONGEST_TITLE and not is_sentence and not _GREETING.fullmatch(first):
        return first, lines[1:]
    return None, lines


def _marked_title(lines: Lines) -> tuple[str | None, Lines]:
    if lines and (marked := _MARKED_TITLE.fullmatch(lines[0].label)):
        return marked["title"] or marked["bold"], lines[skip(lines, 1, RULE) :]
    if len(lines) > 2 and lines[0].label and _UNDERLINE.fullmatch(lines[1].label):
        return lines[0].label, lines[2:]
    return None, lines


def _is_wrapped(lines: Lines, index: int) -> bool:
    """Whether an editor broke a sentence between this line and the one above."""
    above = label_at(lines, index - 1)
    unfinished = 60 <= len(above) <= 100 and above[-1] not in ".?!。？！"
    return index < len(lines) and unfinished and not lines[index].after_blank


def _cut(lines: Lines, starts_part: Callable[[int], object]) -> list[Lines]:
    starts = [index for index in range(len(lines)) if not index or starts_part(index)]
    return [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)]


def _speaker(line: Line) -> re.Match[str] | None:
    match = None if line.fenced else _SPEAKER.match(line.raw[:80])
    return None if not match or _NOT_A_SPEAKER.fullmatch(match["name"]) else match


def _by_answers_heading(lines: Lines, title: str | None) -> PastedThread | None:
    if not (heading := find(lines, ANSWERS_HEADING)):
        return None
    thread = opening_post(lines[:heading], title)
    thread.answers = _answers(_paragraphs(lines[heading + 1 :]))
    return thread


def _by_speaker(lines: Lines, title: str | None) -> PastedThread | None:
    """Posts that each start with a name and a colon, as in a chat."""
    parts = _cut(lines, lambda index: _speaker(lines[index]))
    if not title and parts and len(parts[0]) == 1 and not _speaker(parts[0][0]):
        title, _ = take_title(parts[0], alone=True)
        parts = parts[1:] if title else []
    posts = []
    for first, *rest in parts:
        if not (speaker := _speaker(first)):
            return None
        posts.append(PastedPost([without_label(first, speaker.end()), *rest], speaker["name"]))
    # A list of specifications has the same shape, but does not open with a question.
    if len(posts) < 2 or asks(posts[0].text) <= 0 or not all(post.text for post in posts):
        return None
    return PastedThread(posts[0], posts[1:], title)


def _by_rule(lines: Lines, title: str | None) -> PastedThread | None:
    parts = [trim_end(part, RULE) for part in _cut(lines, lambda i: RULE.fullmatch(lines[i - 1].label))]
    parts = [part for part in parts if part]
    if len(parts) < 2 or asks(join_lines(parts[0])) < 0:
        return None
    thread = opening_post(parts[0], title)
    thread.answers = [PastedPost(part) for part in parts[1:]]
    return thread


def _by_paragraph(lines: Lines, title: str | None) -> PastedThread:
    """The question runs for as long as the asker's voice does; each later paragraph is an answer."""
    paragraphs = _paragraphs(lines)
    voices = [asks(join_lines(paragraph)) for paragraph in paragraphs]
    first_answer = next((index for index, voice in enumerate(voices) if voice < 0), len(voices))
    end = max((index + 1 for index in range(first_answer) if voices[index] > 0), default=0)
    if not end and paragraphs and paragraphs[0][-1].raw.endswith("?"):
        end = 1
    if not end and asks(title or "") <= 0:
        if sum(voices) > 0:
            return opening_post(lines, title)
        return PastedThread(PastedPost(), [PastedPost(lines)], title)
    if not end and first_answer:
        end = 1
    while 0 < end < len(paragraphs) and _belongs_to_asker(paragraphs[end]):
        end += 1
    question = [line for paragraph in paragraphs[:end] for line in paragraph]
    thread = opening_post(question, title)
    thread.answers = _answers(paragraphs[end:])
    return thread


def _paragraphs(lines: Lines) -> list[Lines]:
    """Where the text has no blank line, each line is a paragraph."""
    spaced = any(line.after_blank for line in lines)

    def starts_paragraph(index: int) -> bool:
        line, above = lines[index], lines[index - 1]
        if line.fenced or (above.raw.endswith(":") and not _HEADING.fullmatch(line.label)):
            return False
        if _HEADING.fullmatch(above.label):
            return False
        return line.after_blank if spaced else not _is_wrapped(lines, index)

    return _cut(lines, starts_paragraph)


def _belongs_to_asker(paragraph: Lines) -> bool:
    first = paragraph[0]
    return bool(_SIGN_OFF.fullmatch(first.label) or _ADDITION.match(first.label) or first.raw[0].isspace())


def _answers(paragraphs: list[Lines]) -> list[PastedPost]:
    lines = [line for paragraph in paragraphs for line in paragraph]
    if lines and _HEADING.fullmatch(lines[0].label):
        return [PastedPost(part) for part in _cut(lines, lambda i: _HEADING.fullmatch(lines[i].label))]
    if lines and _ITEM.match(lines[0].raw):
        items = _cut(lines, lambda index: not lines[index].fenced and _ITEM.match(lines[index].raw))
        return [
            PastedPost([top._replace(raw=_ITEM.sub("", top.raw, count=1)), *rest]) for top, *rest in items
        ]
    answers: list[list[Line]] = []
    for paragraph in paragraphs:
        if answers and _ATTACHED.match(paragraph[0].raw):
            answers[-1] += paragraph
        else:
            answers.append(list(paragraph))
    return [PastedPost(answer) for answer in answers]
