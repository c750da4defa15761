"""Reddit, Hacker News and GitHub issues: a table of the rows that each prints around a post."""

from typing import NamedTuple

import regex

from answersift.importing.paste.dates import AGE, DATE, dated
from answersift.importing.paste.lines import COUNT, Lines, read_count
from answersift.importing.paste.plain import thread_under
from answersift.importing.paste.posts import Byline, PastedPost, PastedThread, sections

_ROLES = {"m": "moderator", "mod": "moderator"}


def _rows(*patterns: str) -> regex.Pattern[str]:
    """Matches whole lines, one or several. Unlike `re`, `regex` lets alternatives share a group's name."""
    return regex.compile(f"^(?:{'|'.join(patterns)})$", regex.IGNORECASE | regex.MULTILINE)


class _Site(NamedTuple):
    """Patterns may name an `author`, `date`, `score` and `role`, and the opener a `title` and `link`."""

    opener: regex.Pattern[str]
    byline: regex.Pattern[str]
    # The buttons under a post. Only the last such row counts, since a post may hold one like it.
    closing: regex.Pattern[str]
    # What follows a post that has no buttons, or comes after them: an advert, an event, the page's end.
    after: regex.Pattern[str]


_USER = r"(?:u/)?(?:(?P<author>[\w-]{2,24})|\[deleted\])"
_BULLET = r"\s?[•·]\s?"
_FLAIRS = r"(?:\n(?:profile badge for the achievement )?(?:top \d+% (?:commenter|poster) ?){1,2}){0,3}"
_REDDIT = _Site(
    opener=_rows(rf"r/\w{{2,24}}{_BULLET}{AGE}(?:{_BULLET}edited {AGE})?\n{_USER}{_FLAIRS}\n(?P<title>.+)"),
    byline=_rows(
        rf"(?:u/[\w-]+ avatar\s)?{_USER}(?:\s?\b(?:op|(?P<role>mod|admin)))?{_BULLET}{AGE}"
        rf"(?:{_BULLET}(?:edited {AGE}|stickied comment)){{0,2}}{_FLAIRS}"
    ),
    closing=_rows(
        rf"upvote\s(?:(?P<score>{COUNT})|vote)\sdownvote"
        rf"(?:\s(?:reply|award|share|{COUNT}|go to comments)){{0,6}}",
        rf"(?:(?P<score>{COUNT})\n)?(?:reply\s){{1,2}}(?:award\s)?share(?:\sshare)?",
    ),
    after=_rows(
        rf"(?:u/[\w-]+ avatar\s)?[\w/-]{{2,26}}{_BULLET}promoted",
        r"more posts you may like|community info section",
        r"(?:sort by:\s(?:\w+\n)?)(?:.*\n){0,3}comments section",
    ),
)
_OLD_REDDIT = _Site(
    # Without its style sheet the page shows three scores, and the middle one is true.
    opener=_rows(
        rf"(?:{COUNT}\n(?P<score>{COUNT})\n{COUNT}\n|(?P<score>{COUNT})\n)?"
        rf"(?P<title>.+?)(?: \((?:self\.\w+|(?P<link>[\w.-]+\.\w+))\))?\n"
        rf"submitted {DATE} ?\*? by {_USER}.{{0,60}}"
    ),
    byline=_rows(
        rf"\[[–+-]\] ?{_USER} ?(?:\[(?:s,)?(?P<role>m)\])?.{{0,70}}?"
        rf"(?:(?:{COUNT} points? ?(?=\S+ points? ?\S+ point))?"
        rf"(?P<score>{COUNT}) points? ?(?:{COUNT} points? )?"
        rf"|\[score hidden\] )?{AGE}.{{0,60}}"
    ),
    closing=_rows(r"permalink\s?(?:embed|source|save).*", r"(?:\d+ )?comments?\s?share\s?save.*"),
    after=_rows(r"use of this site constitutes acceptance of our user agreement.*"),
)

_HACKER = rf"(?P<author>[\w-]{{2,20}}) (?:on (?P<date>{DATE})|{AGE})(?: \[\w+\]){{0,3}}"
_LINK = (
    r" \| (?:root|parent|prev|next|context|flag|unflag|vouch|favorite|hide|past|edit|delete|unvote|undown)"
)
_FOLD = r" ?\[(?:[–-]|\d+ more)\]"
_HACKER_NEWS = _Site(
    opener=_rows(
        rf"(?:▲ ?)?(?P<title>.+?)(?: \((?P<link>[\w.-]+\.\w+(?:/[\w.-]+)?)\))?\n"
        rf"(?P<score>\d{{1,6}}) points? by {_HACKER}(?:{_LINK})* \| (?:\d+ comments?|discuss)",
        rf"{_HACKER}(?:{_LINK})+ \| on: (?P<title>.+)",
    ),
    byline=_rows(
        rf"(?:[▲*]\s?)?(?:(?P<score>\d{{1,6}}) points? by )?{_HACKER}"
        rf"(?:(?:{_LINK})+(?:{_FOLD})?|{_FOLD})"
    ),
    closing=_rows(r"(?:reply|(?:help\n)?add comment|help)\Z"),
    after=_rows(r"guidelines \| faq \|.*", r"(?:consider applying|applications are open) for yc.*"),
)

_LOGIN = r"[a-z\d][\w-]{0,38}(?:\[bot\]| bot)?"
_WHEN = rf"(?:on )?(?P<date>{DATE})(?: via email| [–-] with .{{1,40}})?(?: [·•](?: edited.{{0,50}})?)?"
_SIGNED = rf"(?:@{_LOGIN}\n)?(?P<author>{_LOGIN})"
_ROLE = r"(?P<role>owner|member|collaborator|maintainer|contributor) ?(?:author)?"
_DETAILS = rf"(?:\n(?:{_ROLE}|author|edits|edited|•|copy link|loading|last edited by {_LOGIN})){{0,6}}"
_EVENT = (
    r"(?:added|removed|closed this|reopened this|mentioned this|changed the title|self-assigned|linked"
    r"|locked|referenced this|merged|converted this|marked this|modified the milestone|transferred this)"
)
_GITHUB = _Site(
    opener=_rows(
        rf"(?:(?P<title>.*\S) ?#\d{{1,7}}\n(?:.{{1,40}}\n){{0,12}}?)?{_SIGNED}\sopened {_WHEN}{_DETAILS}"
    ),
    # A heading for screen readers repeats the byline.
    byline=_rows(rf"{_SIGNED}\scommented {_WHEN}(?:\n(?:@{_LOGIN}\n)?(?P=author)\n{_WHEN})?{_DETAILS}"),
    closing=_rows(
        r"(?:(?:(?:[👍👎😄🎉😕❤🚀👀]\ufe0f?\s?\d{1,5}|activity|all reactions|create sub-issue)\s?){1,9})\Z"
    ),
    after=_rows(
        rf"(?:activity\n)?(?:@{_LOGIN}\n)?{_LOGIN}\n{_EVENT}(?:.*\n){{0,4}}?.{{0,150}}?\bon {DATE}",
        rf"{_LOGIN} (?:(?:closed|reopened|mentioned|referenced) this|added the .* label).{{0,60}} {DATE}",
        r"sign up for free to join this conversation on github\..*|\W{0,4}react with \W+\d+.*",
        r"the text was updated successfully, but these errors were encountered:",
    ),
)


class _Rows:
    """Lines as one text, for patterns that span several."""

    def __init__(self, lines: Lines) -> None:
        self._text = "\n".join(line.label for line in lines)

    def find(self, pattern: regex.Pattern[str]) -> list[tuple[int, int, dict[str, str | None]]]:
        """Each match's first line, the line after its last, and its groups."""
        found = []
        line = offset = 0
        for match in pattern.finditer(self._text):
            line += self._text.count("\n", offset, match.start())
            offset = match.start()
            found.append((line, line + match[0].count("\n") + 1, match.groupdict()))
        return found


def split(lines: Lines) -> PastedThread | None:
    rows = _Rows(lines)
    threads = (_read(site, lines, rows) for site in (_OLD_REDDIT, _REDDIT, _HACKER_NEWS, _GITHUB))
    return next(filter(None, threads), None)


def _read(site: _Site, lines: Lines, rows: _Rows) -> PastedThread | None:
    replies = rows.find(site.byline)
    top = lines[: replies[0][0]] if replies else lines
    opener = _Rows(top).find(site.opener)[:1]
    # One byline may be a line that somebody quotes, and other sites print "name • 2d ago" too.
    if not opener and (len(replies) < 2 or (site is _REDDIT and not rows.find(site.closing))):
        return None
    bylines = [Byline(start, end, _post(found)) for start, end, found in opener + replies]
    for post, section in sections(lines, bylines):
        post.lines = _body(site, section, post)
    posts = [byline.post for byline in bylines]
    if not opener:
        return thread_under(top, posts)
    heading = opener[0][2]
    return PastedThread(posts[0], posts[1:], heading["title"], "link" if heading.get("link") else None)


def _post(found: dict[str, str | None]) -> PastedPost:
    role, score = (found.get("role") or "").lower(), found.get("score")
    return PastedPost(
        author=found["author"],
        created=dated(found.get("date")),
        score=read_count(score) if score else None,
        role=_ROLES.get(role, role or None),
    )


def _body(site: _Site, section: Lines, post: PastedPost) -> Lines:
    for start, _, _ in _Rows(section).find(site.after)[:1]:
        section = section[:start]
    for start, _, found in _Rows(section).find(site.closing)[-1:]:
        section = section[:start]
        if score := found.get("score"):
            post.score = read_count(score)
    return section
