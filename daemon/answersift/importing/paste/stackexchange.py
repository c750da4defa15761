"""Stack Exchange, which signs a post underneath and follows it with small comments."""

from answersift.importing.paste.dates import DATE, dated
from answersift.importing.paste.lines import (
    COUNT,
    NUMBER,
    Lines,
    any_of,
    find,
    label_at,
    read_count,
    skip,
    trim_end,
)
from answersift.importing.paste.plain import take_title
from answersift.importing.paste.posts import PastedPost, PastedThread
from answersift.importing.paste.stackexchange_comments import take_comments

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
_VOTING = any_of(
    r"\+\d{2,3}|(?:up|down) ?vote|accepted|favorite",
    r"this (?:answer|question) (?:is (?:not )?useful|(?:shows|does not show any) research effort.*)",
    r"save this (?:answer|question)\.?|show activity on this post\.?|loading when this answer was accepted.*",
    r"this answer has been awarded bounties.*|answer recommended by .*",
)
_PAGE_END = any_of(
    r"your answer|highly active question\..*|know someone who can answer\?.*|start asking to get answers",
    r"you must log in to answer this question\.|not the answer you['’]re looking for\?.*",
    r"browse other questions tagged.*|hot network questions",
)
_PAGER = any_of(r"(?:(?:\d{1,2}|prev|next) ?){1,12}")
_TAG = r"[\w#+.-]{0,34}[\w#+]"
_ONE_TAG = any_of(_TAG)
_TAGS = any_of(rf"{_TAG}(?: {_TAG}){{0,4}}", r"[\w#+.-]{1,120}\w")


def split(lines: Lines) -> PastedThread | None:
    thread = PastedThread(PastedPost())
    start = index = _below_heading(lines, thread)
    previous = None
    while index < len(lines):
        post = PastedPost()
        if not (footer := _read_footer(lines, index, post)):
            index += 1
            continue
        end, is_question = footer
        body = _take_votes(take_comments(lines[start:index], previous), post)
        if is_question and not previous:
            if _ACTIONS.fullmatch(lines[index].label):
                body = _without_tags(body)
            if not thread.title:
                thread.title, body = take_title(body)
                body = _take_votes(body, post)
            thread.question = post
        else:
            thread.answers.append(post)
        post.lines, previous = body, post
        start = index = end
    if not previous and not start:
        return None
    _read_unsigned(take_comments(lines[start:], previous), thread, is_answer=bool(previous))
    return thread


def _read_unsigned(lines: Lines, thread: PastedThread, *, is_answer: bool) -> None:
    """Under the last signature stands the page's footer, or a post whose signature was not selected."""
    has_votes = NUMBER.fullmatch(label_at(lines, skip(lines, 0, _VOTING)))
    end = find(lines, _PAGE_END)
    if is_answer and end is not None and (not has_votes or end <= skip(lines, 0, _PAGER)):
        return
    post = PastedPost() if is_answer else thread.question
    body = _take_votes(lines, post)
    post.lines = trim_end(body, _ACTIONS) or body
    if is_answer:
        thread.answers.append(post)


def _below_heading(lines: Lines, thread: PastedThread) -> int:
    """Reads the title, and gives the index at which the question starts."""
    for index, line in enumerate(lines):
        if line.label[:5].lower() == "asked" and _STATISTICS.fullmatch(line.label):
            end = skip(lines[index : index + 4], 0, _STATISTICS) + index
            if "viewed" in lines[end - 1].label.lower():
                thread.title = label_at(
                    lines, index - 1 - bool(_ASK_BUTTON.fullmatch(label_at(lines, index - 1)))
                )
                return end
    return 0


def _read_footer(lines: Lines, start: int, post: PastedPost) -> tuple[int, bool] | None:
    """Fills in `post` if its footer starts here. Gives the index below, and whether it is the question's."""
    index = skip(lines[start : start + 8], 0, _ACTIONS) + start
    actions = " ".join(line.label.lower() for line in lines[start:index])
    below = label_at(lines, index)
    has_actions = bool(_IMPROVE.fullmatch(actions))
    if not has_actions and not _SIGNED.fullmatch(below) and not (actions and _WIKI.fullmatch(below)):
        return None
    # An editor's card may stand above the author's.
    reach = 6 if below.lower().startswith("edited") else 1
    for at, line in enumerate(lines[index : index + reach], index):
        if _WIKI.fullmatch(line.label):
            return skip(lines, at, _WIKI), "question" in actions
        if (signed := _SIGNED.fullmatch(line.label)) and signed["verb"].lower() != "edited":
            post.created, post.author = dated(signed["date"]), signed["author"]
            end = at + 1 if post.author else _read_card(lines, at + 1, post)
            # Alone, "answered yesterday" is something that anybody may write.
            if has_actions or "share" in actions or post.reputation is not None or signed["author"]:
                return end, signed["verb"].lower() == "asked"
            return None
    return (index, "question" in actions) if has_actions and "share" in actions else None


def _read_card(lines: Lines, index: int, post: PastedPost) -> int:
    index = skip(lines[index : index + 1], 0, _AVATAR) + index
    name = label_at(lines, index)
    if not 0 < len(name) <= 40 or name.lower().startswith("add a comment"):
        return index
    post.author = name.rstrip("♦ ")
    post.role = "moderator" if name.endswith("♦") else None
    if reputation := _REPUTATION.fullmatch(label_at(lines, index + 1)):
        post.reputation = read_count(reputation["points"])
        return index + 2
    return index + 1


def _take_votes(lines: Lines, post: PastedPost) -> Lines:
    end = skip(lines, 0, _VOTING)
    if post.score is None and end + 1 < len(lines) and NUMBER.fullmatch(lines[end].label):
        post.score = read_count(lines[end].label)
        end = skip(lines, end + 1, _VOTING)
    if any("accepted" in line.label.lower() for line in lines[:end]):
        post.accepted = True
    return lines[end:] or lines[-1:]


def _without_tags(lines: Lines) -> Lines:
    """A question ends in one to five tags, on one line or on one each. A sign-off has a capital."""
    if len(lines) < 2 or not _TAGS.fullmatch(lines[-1].label):
        return lines
    end = len(lines) - 1
    while end > max(1, len(lines) - 5) and all(
        _ONE_TAG.fullmatch(line.label) and not line.label.istitle() for line in lines[end - 1 : end + 1]
    ):
        end -= 1
    return lines[:end]
