"""Any forum that heads a post with a name and a date, whatever else stands around them."""

import re
from statistics import median_low
from typing import NamedTuple

from answersift.importing.paste import forum_lines as words
from answersift.importing.paste.dates import read_date
from answersift.importing.paste.lines import (
    NUMBER,
    Line,
    Lines,
    before,
    find,
    find_last,
    join_lines,
    label_at,
    read_count,
    trim_end,
)
from answersift.importing.paste.plain import take_title, thread_under
from answersift.importing.paste.posts import Byline, PastedPost, PastedThread, sections
from answersift.importing.paste.voice import asks

_TALLEST_HEADER = 18
_MOST_NAME_LINES = 3
_PROFILE_REACH = 5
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
    anchors = _anchors(lines)
    if len(anchors) < 2:
        return None
    end = find(lines[anchors[1].line :], words.PAGE_END)
    lines = lines[: None if end is None else anchors[1].line + end]
    anchors = [anchor for anchor in anchors if anchor.line < len(lines)]
    title = next((match["title"] for line in lines if (match := words.SUBJECT.fullmatch(line.label))), None)
    bylines = _bylines(lines, anchors, title)
    if len(bylines) < 2:
        return None
    last_button = ""
    for post, section in sections(lines, bylines):
        _read_body(section, post, last_button if post is bylines[-1].post else "")
        buttons = section[len(trim_end(section, words.BUTTONS)) :]
        last_button = next((line.label for line in buttons if len(line.label) > 2), "")
    posts = [byline.post for byline in bylines]
    return _with_question(lines[: bylines[0].start], posts, title, anchors[0].number)


def _anchors(lines: Lines) -> list[_Anchor]:
    for patterns in _KINDS_OF_ANCHOR:
        anchors = [anchor for index in range(len(lines)) if (anchor := _anchor(lines, index, patterns))]
        if len(anchors) < 2:
            continue
        if words.NUMBERED not in patterns:
            return anchors
        # A list inside a post can be numbered the same way, but has no dates or profiles.
        anchors = [
            anchor
            for anchor in anchors
            if anchor.date
            or _date_near(lines, anchor.line)
            or words.PROFILE.fullmatch(label_at(lines, anchor.line - 2))
        ]
        if len(anchors) >= 2:
            return _with_unnumbered_opener(lines, anchors)
    return []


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
        if (dated := words.DATED.fullmatch(top[index].label)) and any(
            words.PROFILE.fullmatch(label_at(top, index - step)) for step in (1, 2, 3)
        ):
            is_post = any(len(line.raw) > 60 for line in top[index + 1 :])
            return [_Anchor(index, None, dated["date"], 1), *anchors] if is_post else anchors
    return anchors


def _is_detail(label: str, title: str | None) -> bool:
    patterns = (words.PROFILE, words.RANK, words.DATED, words.SUBJECT, NUMBER)
    return label == title or label.lower() == "quote" or any(p.fullmatch(label) for p in patterns)


def _is_name(label: str) -> bool:
    return (
        0 < len(label) <= 45
        and label.count(" ") <= 4
        and label[-1] not in ".,:;?!{}"
        and "://" not in label
        and not words.BUTTONS.fullmatch(label)
        and not words.FOOTER.fullmatch(label)
    )


def _names_above(lines: Lines, anchor: _Anchor, floor: int, title: str | None) -> tuple[int, list[int]]:
    """Where the details above an anchor start, and the possible names above those, nearest first."""
    top = anchor.line
    names: list[int] = []
    for index in range(anchor.line - 1, max(floor, anchor.line - _TALLEST_HEADER) - 1, -1):
        label = lines[index].label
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
    profile_below = find(lines[anchors[-1].line + 1 :][:_PROFILE_REACH], words.PROFILE) is not None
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
            post = PastedPost(author=author, created=read_date(anchor.date or _date_near(lines, anchor.line)))
            _read_profile(lines[start:end], post)
            bylines.append(Byline(start, end, post))
    return bylines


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
    limit = min(len(lines), anchor.line + _TALLEST_HEADER)
    while end < limit and _is_detail(lines[end].label, title) and not NUMBER.fullmatch(lines[end].label):
        end += 1
    return end


def _read_profile(header: Lines, post: PastedPost) -> None:
    for line in header:
        if posts := words.POST_COUNT.fullmatch(line.label):
            post.author_posts = read_count(posts["after"] or posts["before"])
        elif staff := words.STAFF.fullmatch(line.label):
            post.role = staff["role"].lower()


def _read_body(section: Lines, post: PastedPost, last_button: str) -> None:
    """`last_button` closed the post before: under the last post, the page's own footer starts there."""
    body = before(section, words.FOOTER)
    if last_button:
        body = body[: next((i for i, line in enumerate(body) if i and line.label == last_button), None)]
    body = trim_end(body, words.BUTTONS) or body[:1]
    for line in section[len(body) :]:
        if likes := words.LIKES.fullmatch(line.label):
            post.score = read_count(likes["count"])
        elif words.SOLUTION.fullmatch(line.label):
            post.accepted = True
    post.text = join_lines(_with_quotes_marked(body))


def _with_quotes_marked(body: Lines) -> list[Line]:
    """Quoted text is another author's, so it gets Markdown's mark where the copy shows its extent."""
    marked: list[Line] = []
    start = None
    after_quote = False
    for line in body:
        if start is not None and words.QUOTE_END.fullmatch(line.label):
            marked[start:] = [quoted._replace(raw=f"> {quoted.raw}") for quoted in marked[start:]]
            start, after_quote = None, True
        elif not words.CODE_BUTTON.fullmatch(line.label):
            if start is None and words.QUOTE_START.fullmatch(line.label):
                start = len(marked)
            marked.append(line._replace(after_blank=line.after_blank or after_quote))
            after_quote = False
    return marked


def _with_question(top: Lines, posts: list[PastedPost], title: str | None, first: int | None) -> PastedThread:
    """`top` stands above the first post: a page's menus and title, or a question with no byline."""
    is_page = find(top, words.NAVIGATION) is not None
    if first and first > 1 and (is_page or len(top) < 2):
        return PastedThread(PastedPost(), posts, title or _page_title(top), partial=True)
    if not is_page and first != 1 and asks(join_lines(top)) > 0 >= asks(posts[0].text):
        _, text = take_title(top, alone=True)
        if not text or any(len(line.raw) > 45 or asks(line.raw) > 0 for line in text):
            return thread_under(top, posts)
    return PastedThread(posts[0], posts[1:], title or _page_title(top))


def _page_title(top: Lines) -> str | None:
    under = find_last(top, words.UNDER_TITLE)
    near = top[:under][-3:] if under else top[-12:]
    labels = [line.label.lstrip("# ") for line in near if not _is_detail(line.label, None)]
    titles = [label for label in labels if " " in label and not words.NOT_A_TITLE.fullmatch(label)]
    if not titles:
        return labels[0] if len(top) == len(labels) == 1 else None
    return _ISSUE_NUMBER.sub("", titles[-1] if under else max(titles, key=len))
