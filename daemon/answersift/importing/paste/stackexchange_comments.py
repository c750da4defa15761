"""The comments and controls between one Stack Exchange post's signature and the next post."""

import re

from answersift.importing.paste.dates import DATE, dated
from answersift.importing.paste.lines import NUMBER, Lines, any_of, find, label_at, skip
from answersift.importing.paste.posts import PastedPost

_CONTROL = any_of(
    r"(?:add a comment|show \d+ more comments?|[ |]){1,5}|(?:\d+ )?comments?",
    r"sign up to request clarification.*",
    r"\d+ answers?(?: \d+)?|sorted by:.*|reset to default|highest score \(default\)|report this ad",
    r"trending \(recent votes count more\)|date (?:modified|created) \((?:newest|oldest) first\)",
    r"active ?oldest ?(?:votes|score)|active|oldest|votes|(?:prev )?1 (?:\d ){1,5}next",
)
_TIMESTAMP = r"\d{4}-\d\d-\d\d[ T][\d:.]{8,12}[\w :+]{0,8}"
_SIGNATURE_REACH = 300
# "text – name date" on one to three lines. A copy without styles repeats the name and adds a timestamp.
_SIGNED_BELOW = re.compile(
    rf"(?:\n(?P<again>[^\n]{{1,40}}))?\s–\s(?P<author>(?(again)(?P=again)|[^\n–]{{1,40}}?))(?:\s?♦|\smod)?"
    rf"(?:\n{_TIMESTAMP})?\s(?:commented )?(?P<date>{DATE})\Z",
    re.IGNORECASE,
)
_ENDS_IN_DATE = re.compile(rf"\b(?:{DATE})\Z", re.IGNORECASE)
# Stack Overflow since 2025: "name date" above the text, and Reply under it.
_SIGNED_ABOVE = any_of(rf"(?:(?P<author>.{{1,40}}?) )??(?P<date>{DATE})")
_UNDER_TEXT = any_of(_TIMESTAMP, r"\d{1,5}")
_REPLY = any_of(r"reply")
_COPY_LINK = any_of(r"copy link")


def take_comments(lines: Lines, post: PastedPost | None) -> Lines:
    """Gives `post` the comments at the top of `lines`, and returns what is left under the controls."""
    start = skip(lines, 0, _CONTROL)
    while post:
        # Classic comments stand above "Add a comment", so what follows a control is no such comment.
        after_control = start and _CONTROL.fullmatch(lines[start - 1].label)
        found = _signed_above(lines, start) or (None if after_control else _signed_below(lines, start))
        if not found:
            break
        post.comments.append(found[0])
        start = skip(lines, found[1], _CONTROL)
    return lines[start:]


def _signed_below(lines: Lines, start: int) -> tuple[PastedPost, int] | None:
    start = skip(lines, start, NUMBER)
    for end in range(start + 1, len(lines) + 1):
        if _CONTROL.fullmatch(lines[end - 1].label):
            return None
        if not _ENDS_IN_DATE.search(lines[end - 1].raw[-40:]):
            continue
        last = [" ".join(line.raw.split()) for line in lines[max(start, end - 5) : end]]
        if signature := _SIGNED_BELOW.search("\n".join(last)[-_SIGNATURE_REACH:]):
            *text, signed = lines[start : end - signature[0].count("\n")]
            kept = " ".join(signed.raw.split()).removesuffix(signature[0].split("\n")[0])
            comment = PastedPost(
                [*text, signed._replace(raw=kept)], signature["author"], dated(signature["date"])
            )
            return comment, end
    return None


def _signed_above(lines: Lines, start: int) -> tuple[PastedPost, int] | None:
    name = label_at(lines, start)
    signed = _SIGNED_ABOVE.fullmatch(label_at(lines, start + 1))
    if not signed or not 0 < len(name) <= 40 or signed["author"] not in (None, name):
        return None
    if not (reply := find(lines[start + 2 : start + 12], _REPLY)):
        return None
    end = start + 2 + reply
    text = [
        lines[start + 2],
        *(line for line in lines[start + 3 : end] if not _UNDER_TEXT.fullmatch(line.label)),
    ]
    return PastedPost(text, name, dated(signed["date"])), skip(lines, end + 1, _COPY_LINK)
