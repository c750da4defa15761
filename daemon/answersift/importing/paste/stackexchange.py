"""Stack Exchange, which signs a post underneath and follows it with small comments."""

from answersift.importing.paste.dates import DATE, read_date
from answersift.importing.paste.lines import (
    COUNT,
    NUMBER,
    Lines,
    any_of,
    find,
    find_last,
    join_lines,
    label_at,
    read_count,
    skip,
)
from answersift.importing.paste.plain import take_title
from answersift.importing.paste.posts import PastedPost, PastedThread

_ACTION = r"(?:share|cite|improve this (?:answer|question)|edit|follow|flag|close|delete)"
_ACTIONS = any_of(rf"(?:{_ACTION}[ |]*){{1,7}}")
_IMPROVE = any_of(r".*improve this (?:answer|question).*")
_SIGNED = any_of(rf"(?P<verb>asked|answered|edited) (?P<date>{DATE})(?: by (?P<author>.{{1,40}}))?")
_WIKI = any_of(r"community wiki", r"\d+ revs?(?:, \d+ users?)?(?: ?\d+%)?")
_AVATAR = any_of(r".{1,60}['’]s user avatar")
# Each badge count is copied twice, glued to the reputation: "6,79688 gold badges" is 6,796 and 8.
_REPUTATION = any_of(
    r"(?P<points>[\d.]{1,5}[km]|\d{1,3}(?:,\d{3})?)"
    r"(?:(?:(?P<n>\d{1,4})(?P=n)| \d{1,4}) (?:gold|silver|bronze) badge.*)?"
)
_ASK_BUTTON = any_of(r"ask question")
_STATISTICS = any_of(rf"(?:(?:asked|modified|active|viewed) ?(?:{DATE}|today|{COUNT} times?)? ?){{1,4}}")
_ABOVE_A_POST = any_of(
    r"(?:add a comment|show \d+ more comments?|[ |]){1,5}",
    rf"commented {DATE}(?: \w{{1,8}})?",
    r"\d+ answers?(?: \d+)?",
    r"sorted by:.*",
    r"reset to default|highest score \(default\)|trending \(recent votes count more\)",
    r"date (?:modified|created) \((?:newest|oldest) first\)",
    r"active ?oldest ?(?:votes|score)|votes",
    r"sign up to request clarification.*",
    r"(?:\d+ )?comments?|reply",
    r"report this ad",
    rf"viewed {COUNT} times?",
    rf".{{0,160}}– [^–]{{1,40}} {DATE}",
)
_COMMENTER = any_of(r"– .{1,40}")
_DATE = any_of(DATE)
_VOTING = any_of(
    COUNT,
    r"\+\d{2,3}",
    r"(?:up|down) ?vote|accepted|favorite",
    r"this (?:answer|question) (?:is (?:not )?useful|(?:shows|does not show any) research effort.*)",
    r"save this (?:answer|question)\.?|show activity on this post\.?|loading when this answer was accepted.*",
    r"this answer has been awarded bounties.*|answer recommended by .*",
)
_TAG = r"[\w#+.-]{0,34}[\w#+]"
_ONE_TAG = any_of(_TAG)
_TAGS = any_of(rf"{_TAG}(?: {_TAG}){{0,4}}", r"[\w#+.-]{1,120}\w")


def split(lines: Lines) -> PastedThread | None:
    thread = PastedThread(PastedPost())
    start = index = _below_heading(lines, thread)
    while index < len(lines):
        if not _starts_footer(lines, index):
            index += 1
            continue
        post = PastedPost()
        end, is_question = _read_footer(lines, index, post)
        body = _take_votes(_below_comments(lines[start:index]), post)
        if is_question and not thread.answers and not thread.question.text:
            if _ACTIONS.fullmatch(lines[index].label):
                body = _without_tags(body)
            if not thread.title:
                thread.title, body = take_title(body)
                body = _take_votes(body, post)
            thread.question = post
        else:
            thread.answers.append(post)
        post.text = join_lines(body)
        start = index = end
    return thread if thread.question.text or thread.answers else None


def _below_heading(lines: Lines, thread: PastedThread) -> int:
    """Reads the title, and gives the index at which the question starts."""
    index = next(
        (
            i
            for i, line in enumerate(lines)
            if line.label[:5].lower() == "asked"
            and _STATISTICS.fullmatch(line.label)
            and (_STATISTICS.fullmatch(label_at(lines, i + 1)) or "viewed" in line.label.lower())
        ),
        None,
    )
    if index is None:
        return 0
    thread.title = label_at(lines, index - 1 - bool(_ASK_BUTTON.fullmatch(label_at(lines, index - 1))))
    return skip(lines, index, _STATISTICS)


def _starts_footer(lines: Lines, index: int) -> bool:
    label = lines[index].label
    if _ACTIONS.fullmatch(label):
        end = skip(lines[index : index + 8], 0, _ACTIONS) + index
        below = label_at(lines, end)
        return bool(_SIGNED.fullmatch(below) or _WIKI.fullmatch(below) or _IMPROVE.fullmatch(label))
    signed = _SIGNED.fullmatch(label)
    if signed and signed["verb"].lower() == "edited":
        return any(_is_signature(label_at(lines, index + step)) for step in range(1, 5))
    return _is_signature(label)


def _is_signature(label: str) -> bool:
    signed = _SIGNED.fullmatch(label)
    return bool(signed and signed["verb"].lower() != "edited")


def _read_footer(lines: Lines, start: int, post: PastedPost) -> tuple[int, bool]:
    """Fills in `post`. Gives the index below the footer, and whether it is the question's."""
    index = skip(lines, start, _ACTIONS)
    is_question = any("question" in line.label.lower() for line in lines[start:index])
    for offset, line in enumerate(lines[index : index + 6]):
        if _WIKI.fullmatch(line.label):
            return skip(lines, index + offset, _WIKI), is_question
        if (signed := _SIGNED.fullmatch(line.label)) and _is_signature(line.label):
            post.created = read_date(signed["date"])
            post.author = signed["author"]
            end = index + offset + 1
            return end if post.author else _read_card(lines, end, post), signed["verb"].lower() == "asked"
    return max(index, start + 1), is_question


def _read_card(lines: Lines, index: int, post: PastedPost) -> int:
    index = skip(lines, index, _AVATAR)
    name = label_at(lines, index)
    if not 0 < len(name) <= 40 or _ABOVE_A_POST.fullmatch(name):
        return index
    post.author = name.rstrip("♦ ")
    post.role = "moderator" if name.endswith("♦") else None
    if reputation := _REPUTATION.fullmatch(label_at(lines, index + 1)):
        post.reputation = read_count(reputation["points"])
        return index + 2
    return index + 1


def _below_comments(lines: Lines) -> Lines:
    """Drops the previous post's comments, and the list's controls, from the top of a post."""
    last = find_last(lines, _ABOVE_A_POST)
    lines = lines if last is None else lines[last + 1 :]
    last = find_last(lines, _COMMENTER)
    return lines[last + 2 :] if last is not None and _DATE.fullmatch(label_at(lines, last + 1)) else lines


def _take_votes(lines: Lines, post: PastedPost) -> Lines:
    end = min(skip(lines, 0, _VOTING), max(len(lines) - 1, 0))
    if (votes := find(lines[:end], NUMBER)) is not None:
        post.score = read_count(lines[votes].label)
    if any("accepted" in line.label.lower() for line in lines[:end]):
        post.accepted = True
    return lines[end:]


def _without_tags(lines: Lines) -> Lines:
    """A question ends in one to five tags, on one line or on one each."""
    if len(lines) < 2 or not _TAGS.fullmatch(lines[-1].label):
        return lines
    end = len(lines) - 1
    while end > max(1, len(lines) - 5) and all(_ONE_TAG.fullmatch(lines[i].label) for i in (end - 1, end)):
        end -= 1
    return lines[:end]
