"""Any forum that heads a post with a name and a date, whatever else stands around them."""

import re
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from answersift.importing.paste import forum_lines as words
from answersift.importing.paste.dates import dated
from answersift.importing.paste.forum_bodies import ends_page, read_bodies
from answersift.importing.paste.lines import (
    NUMBER,
    Lines,
    find,
    find_last,
    is_prose,
    join_lines,
    label_at,
    read_count,
)
from answersift.importing.paste.plain import take_title, thread_under
from answersift.importing.paste.posts import Byline, PastedPost, PastedThread
from answersift.importing.paste.voice import asks

_TALLEST_HEADER = 18
_MOST_NAME_LINES = 3
_PROFILE_REACH = 5
_MENU_LINES = 8
_QUESTION_REACH = 40
_NOTICE_LENGTH = 100
_KINDS_OF_ANCHOR = (
    (words.NUMBERED,),
    (words.POSTED,),
    (words.BY_NAME,),
    (words.DATED, words.NAMED_AND_DATED),
)
_ISSUE_NUMBER = re.compile(r" ?#\d+$")


class _Anchor(NamedTuple):
    """The one line of a post's header that every post on the page has."""

    line: int
    author: str | None
    date: str | None
    number: int | None


def split(lines: Lines) -> PastedThread | None:
    anchors = _without_listed_topics(lines, _anchors(lines))
    if len(anchors) < 2:
        return None
    title = next((match["title"] for line in lines if (match := words.SUBJECT.fullmatch(line.label))), None)
    bylines = _bylines(lines, anchors, title)
    if len(bylines) < 2:
        return None
    read_bodies(lines, bylines)
    posts = [byline.post for byline in bylines]
    return _with_question(lines[: bylines[0].start], posts, title, anchors[0].number)


def _anchors(lines: Lines) -> list[_Anchor]:
    for patterns in _KINDS_OF_ANCHOR:
        anchors = [anchor for index in range(len(lines)) if (anchor := _anchor(lines, index, patterns))]
        if words.NUMBERED in patterns:
            # A list inside a post can be numbered the same way, but has no dates or profiles.
            anchors = [
                anchor
                for anchor in anchors
                if anchor.date
                or _date_near(lines, anchor.line)
                or words.PROFILE.fullmatch(label_at(lines, anchor.line - 2))
            ]
        anchors = _without_lists(lines, anchors)
        if words.DATED in patterns:
            anchors = _usual_kind(lines, anchors)
        if len(anchors) >= 2:
            return _with_unnumbered_opener(lines, anchors)
    return []


def _usual_kind(lines: Lines, anchors: list[_Anchor]) -> list[_Anchor]:
    """A page heads all its posts alike: where most dates stand under a name, one beside a name is text."""
    beside = [anchor for anchor in anchors if anchor.author]
    under = [anchor for anchor in anchors if not anchor.author]
    return under if len(under) > 2 * len(beside) else anchors


def _without_lists(lines: Lines, anchors: list[_Anchor]) -> list[_Anchor]:
    """Dates with no room for a post between them are a list in somebody's text."""
    listed: set[_Anchor] = set()
    for above, below in pairwise(anchors):
        between = lines[above.line + 1 : below.line]
        needs_name = not (below.author or below.number)
        if not between or (
            needs_name and len(between) == 1 and between[0].label != label_at(lines, above.line - 1)
        ):
            listed |= {below} if any(map(is_prose, between)) else {above, below}
    return [anchor for anchor in anchors if anchor not in listed]


def _without_listed_topics(lines: Lines, anchors: list[_Anchor]) -> list[_Anchor]:
    """Under "Similar threads" stand more names and dates, but no sentences."""
    if len(anchors) < 3 or anchors[-1].number:
        return anchors
    end = next((i for i in range(anchors[1].line, len(lines)) if ends_page(lines, i)), len(lines))
    above = [anchor for anchor in anchors if anchor.line < end]
    below = anchors[len(above) :]
    posts = sum(any(map(is_prose, lines[anchor.line + 1 : anchor.line + 3])) for anchor in below)
    return anchors if 2 * posts >= len(below) else above


def _anchor(lines: Lines, index: int, patterns: tuple[re.Pattern[str], ...]) -> _Anchor | None:
    for pattern in patterns:
        if not (match := pattern.fullmatch(lines[index].label)):
            continue
        found = match.groupdict()
        if words.NOT_AN_AUTHOR.fullmatch(found.get("author") or ""):
            return None
        if pattern is words.DATED and (
            words.BESIDE_OTHER_DATES.fullmatch(label_at(lines, index - 1))
            or words.TIMELINE.fullmatch(label_at(lines, index + 1))
            or words.QUOTE_START.fullmatch(label_at(lines, index - 1))
            or words.DATED.fullmatch(label_at(lines, index - 1))
            or (index and is_prose(lines[index - 1]))
            or label_at(lines, index - 1).endswith("?")
        ):
            return None
        number = int(found["number"]) if found.get("number") else None
        return _Anchor(index, found.get("author"), found["date"] or found.get("early"), number)
    return None


def _date_near(lines: Lines, index: int) -> str | None:
    near = (words.DATED.fullmatch(label_at(lines, index + step)) for step in (1, -1, 2, -2))
    return next((match["date"] for match in near if match), None)


def _with_unnumbered_opener(lines: Lines, anchors: list[_Anchor]) -> list[_Anchor]:
    """SMF numbers only the replies; its opening post is the profile and date above reply #1."""
    top = lines[: max(anchors[0].line - 3, 0)]
    for index in reversed(range(len(top) if anchors[0].number == 1 else 0)):
        if (day := words.DATED.fullmatch(top[index].label)) and any(
            words.PROFILE.fullmatch(label_at(top, index - step)) for step in (1, 2, 3)
        ):
            is_post = any(len(line.raw) > 60 for line in top[index + 1 :])
            return [_Anchor(index, None, day["date"], 1), *anchors] if is_post else anchors
    return anchors


def _is_detail(label: str, title: str | None) -> bool:
    patterns = (words.PROFILE, words.RANK, words.DATED, words.SUBJECT, NUMBER)
    return label == title or label.lower() == "quote" or any(p.fullmatch(label) for p in patterns)


def _is_name(label: str) -> bool:
    return (
        0 < len(label) <= 45
        and label.count(" ") <= 4
        and label[-1] not in ".,:;?!{}>"
        and "://" not in label
        and not words.BUTTON.fullmatch(label)
        and not words.NOTE.fullmatch(label)
    )


def _names_above(lines: Lines, anchor: _Anchor, floor: int, title: str | None) -> tuple[int, list[int]]:
    """Where the details above an anchor start, and the possible names above those, nearest first."""
    top = anchor.line
    names: list[int] = []
    for index in range(anchor.line - 1, max(floor, anchor.line - _TALLEST_HEADER) - 1, -1):
        label = lines[index].label
        if names and label.lower() == lines[names[-1]].label[0].lower():
            # An avatar's initial tops the header.
            break
        if _is_detail(label, title):
            is_date = words.DATED.fullmatch(label)
            is_joining = is_date and all(NUMBER.fullmatch(label_at(lines, index + step)) for step in (1, 2))
            if is_joining or words.PROFILE.fullmatch(label):
                # What looked like a name stands under a profile: it is a place or a motto.
                names = []
            elif is_date and names:
                break
            if not names:
                top = index
        elif _is_name(label) and len(names) < _MOST_NAME_LINES:
            names.append(index)
        else:
            break
    return top, names


def _bylines(lines: Lines, anchors: list[_Anchor], title: str | None) -> list[Byline]:
    anchors = _without_repeats(lines, anchors)
    # Nothing follows the last post that could be mistaken for its profile.
    profile_below = all(_has_profile_below(lines, anchor) for anchor in (anchors[0], anchors[-1]))
    ends = [_header_end(lines, anchor, title, profile_below) for anchor in anchors]
    # Every post keeps one line of its own, however much that looks like a name.
    floors = [0, *(end + 1 for end in ends[:-1])]
    above = [_names_above(lines, *pair, title) for pair in zip(anchors, floors, strict=True)]
    # A sign-off looks like a name too, but few posts have one, whereas all have the same header.
    usual = max(1, median_low(len(names) for _, names in above))
    starters = {
        match["name"] for line in lines[: anchors[0].line] if (match := words.STARTER.fullmatch(line.label))
    }
    bylines: list[Byline] = []
    for anchor, end, (start, names) in zip(anchors, ends, above, strict=True):
        author = anchor.author
        if profile_below:
            below = (line.label for line in lines[anchor.line + 1 : end])
            author = author or next((label for label in below if not _is_detail(label, title)), None)
        elif author:
            start = next((i for i in names if lines[i].label == author), anchor.line)
        elif names:
            start = next((i for i in names if not bylines and lines[i].label in starters), names[:usual][-1])
            author = lines[start].label
        elif start < anchor.line and words.RANK.fullmatch(lines[start].label):
            author = lines[start].label
        author = words.AFTER_NAME.sub("", author) if author else None
        if author or anchor.number:
            post = PastedPost(author=author, created=dated(anchor.date or _date_near(lines, anchor.line)))
            _read_profile(lines[start:end], post)
            bylines.append(Byline(start, end, post))
    return bylines


def _has_profile_below(lines: Lines, anchor: _Anchor) -> bool:
    below = lines[anchor.line + 1 : anchor.line + 1 + _PROFILE_REACH]
    profile = find(below, words.PROFILE)
    return profile is not None and not any(map(is_prose, below[:profile]))


def _without_repeats(lines: Lines, anchors: list[_Anchor]) -> list[_Anchor]:
    """Invision prints name and date twice, for narrow and for wide screens."""
    kept: list[_Anchor] = []
    for anchor in anchors:
        last = kept[-1] if kept else None
        if last and (last.date, last.author) == (anchor.date, anchor.author) and not anchor.number:
            name = label_at(lines, last.line - 1)
            if anchor.line - last.line < 10 and name and name == label_at(lines, last.line + 1):
                kept.pop()
                anchor = anchor._replace(author=name)
        kept.append(anchor)
    return kept


def _header_end(lines: Lines, anchor: _Anchor, title: str | None, profile_below: bool) -> int:
    end = anchor.line + 1
    if profile_below and (profile := find(lines[end : end + _PROFILE_REACH], words.PROFILE)) is not None:
        end += profile
    for line in lines[end : anchor.line + _TALLEST_HEADER]:
        # "From: me" or "Run as admin" may open a post, unless this forum puts profiles here.
        is_profile = profile_below and _is_detail(line.label, title) and not NUMBER.fullmatch(line.label)
        is_date = not anchor.date and end == anchor.line + 1 and words.DATED.fullmatch(line.label)
        if not (is_profile or is_date or line.label == title or words.UNDER_BYLINE.fullmatch(line.label)):
            break
        end += 1
    return end


def _read_profile(header: Lines, post: PastedPost) -> None:
    for line in header:
        if posts := words.POST_COUNT.fullmatch(line.label):
            post.author_posts = read_count(posts["after"] or posts["before"])
        elif staff := words.STAFF.fullmatch(line.label):
            post.role = staff["role"].lower()


def _with_question(top: Lines, posts: list[PastedPost], title: str | None, first: int | None) -> PastedThread:
    """`top` stands above the first post: a page's menus and title, or a question with no byline."""
    prose = [index for index, line in enumerate(top) if is_prose(line)]
    is_page = find(top, words.NAVIGATION) is not None or len(top) - len(prose) > _MENU_LINES
    if first and first > 1 and (is_page or not prose):
        return PastedThread(PastedPost(), posts, title or _page_title(top), partial=True)
    if is_page:
        # Some forums head the question unlike its replies. Sentences higher up are the site's notices.
        near = [index for index in prose if index > len(top) - _QUESTION_REACH]
        text = top[near[0] : near[-1] + 1] if near and first != 1 else []
        if len(join_lines(text)) > _NOTICE_LENGTH and asks(join_lines(text)) >= asks(posts[0].text):
            return PastedThread(PastedPost(text), posts, title or _page_title(top[: near[0]]))
        return PastedThread(posts[0], posts[1:], title or _page_title(top))
    if first != 1 and asks(join_lines(top)) > 0 >= asks(posts[0].text):
        return thread_under(top, posts)
    title, introduction = take_title(top, alone=True) if prose else (title or _page_title(top), [])
    posts[0].lines = [*introduction, *posts[0].lines]
    return PastedThread(posts[0], posts[1:], title)


def _page_title(top: Lines) -> str | None:
    under = find_last(top, words.UNDER_TITLE)
    near = top[:under][-3:] if under else top[-12:]
    labels = [line.label.lstrip("# ") for line in near if not _is_detail(line.label, None)]
    titles = [label for label in labels if " " in label and not words.NOT_A_TITLE.fullmatch(label)]
    if not titles:
        return labels[0] if len(top) == len(labels) == 1 else None
    return _ISSUE_NUMBER.sub("", titles[-1] if under else max(titles, key=len))
