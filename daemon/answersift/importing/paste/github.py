"""GitHub issues and pull requests. Discussions are laid out like a forum, and are read as one."""

from answersift.importing.paste.dates import DATE, read_date
from answersift.importing.paste.lines import (
    Lines,
    any_of,
    before,
    find_last,
    join_lines,
    label_at,
    skip,
    trim_end,
)
from answersift.importing.paste.plain import thread_under
from answersift.importing.paste.posts import Byline, PastedPost, PastedThread, sections

_LOGIN = r"[a-z\d][\w-]{0,38}(?:\[bot\]| bot)?"
_WHEN = rf"(?:on )?(?P<date>{DATE})(?: via email| [–-] with .{{1,40}})?(?: [·•](?: edited.{{0,50}})?)?"
_ONE_LINE = any_of(rf"(?P<author>{_LOGIN}) (?P<verb>commented|opened) {_WHEN}")
_UNDER_NAME = any_of(rf"(?:(?P<verb>commented|opened) )?{_WHEN}")
_NAME = any_of(_LOGIN)
_AVATAR = any_of(rf"@{_LOGIN}")
_ROLE = any_of(r"(?P<role>owner|member|collaborator|maintainer|contributor) ?(?:author)?")
_UNDER_BYLINE = any_of(_ROLE.pattern, r"author|edits|edited|•|copy link|loading|last edited by .{1,40}")
_TITLE = any_of(r"(?P<title>.*\S) ?#\d{1,7}")
_EVENT = (
    r"(?:added|removed|closed this|reopened this|mentioned this|changed the title|self-assigned|assigned"
    r"|linked|locked|pinned|referenced|merged|converted|marked this|modified the milestone|transferred)"
)
_FOOTER = any_of(
    rf"(?:{_LOGIN} )?{_EVENT}.{{0,150}}{DATE}",
    r"activity|create sub-issue|add a comment|metadata|all reactions|\d+ remaining items?",
    r"sign up for free to join this conversation.*",
    r"the text was updated successfully, but these errors were encountered:",
    r"\W{0,4}react with \W+\d+.*",
)
_LEFTOVER = any_of(_AVATAR.pattern, _ROLE.pattern, r"author|…")
_REACTION = any_of(r"(?:[👍👎😄🎉😕❤🚀👀]\ufe0f? ?\d{0,5} ?){1,8}")


def split(lines: Lines) -> PastedThread | None:
    bylines: list[Byline] = []
    opened = False
    for index, line in enumerate(lines):
        if match := _ONE_LINE.fullmatch(line.label):
            start, author = index, match["author"]
        elif (match := _UNDER_NAME.fullmatch(line.label)) and _NAME.fullmatch(label_at(lines, index - 1)):
            start, author = index - 1, lines[index - 1].label
            if not match["verb"] and not bylines:
                continue
        else:
            continue
        if bylines and bylines[-1].post.author == author and start - bylines[-1].end < 2:
            # A heading for screen readers repeats the byline.
            start = bylines.pop().start
        opened = opened or (not bylines and (match["verb"] or "").lower() == "opened")
        bylines.append(Byline(start, index + 1, PastedPost(author=author, created=read_date(match["date"]))))
    if not bylines:
        return None
    for post, section in sections(lines, bylines):
        _read_body(section, post)
    posts = [byline.post for byline in bylines]
    top = lines[: bylines[0].start]
    numbered = find_last(top, _TITLE)
    heading = None if numbered is None else _TITLE.fullmatch(top[numbered].label)
    if heading:
        return PastedThread(posts[0], posts[1:], heading["title"])
    return PastedThread(posts[0], posts[1:]) if opened else thread_under(trim_end(top, _LEFTOVER), posts)


def _read_body(section: Lines, post: PastedPost) -> None:
    start = skip(section, 0, _UNDER_BYLINE)
    for line in section[:start]:
        if match := _ROLE.fullmatch(line.label):
            post.role = match["role"].lower()
    body = before(section[start:], _FOOTER)
    # An event starts with its actor's name, on a line of its own.
    is_event = any(word in label_at(section, start + len(body)).lower() for word in (" on ", " ago"))
    if is_event and len(body) > 1 and _NAME.fullmatch(body[-1].label):
        body = body[:-1]
    post.text = join_lines(trim_end(before(body, _REACTION) or body, _LEFTOVER))
