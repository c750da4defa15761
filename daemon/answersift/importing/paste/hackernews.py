"""Hacker News, whose bylines are a name, an age and a row of links."""

from answersift.importing.paste.dates import AGE, DATE, read_date
from answersift.importing.paste.lines import Lines, any_of, before, join_lines, label_at, skip, trim_end
from answersift.importing.paste.plain import opening_post
from answersift.importing.paste.posts import Byline, PastedPost, PastedThread, sections

_LINK = r"(?:root|parent|prev|next|context|flag|unflag|vouch|favorite|hide|past|edit|delete|unvote|undown)"
_BYLINE = any_of(
    rf"[▲*]? ?(?:(?P<score>\d{{1,6}}) points? by )?(?P<author>[\w-]{{2,20}}) (?:on (?P<date>{DATE})|{AGE})"
    rf"(?: \[\w+\])*(?P<links>(?: \| {_LINK})*)(?P<story> \| (?:\d+ comments?|discuss))?"
    r"(?: \| on: (?P<title>.+))?(?P<fold> ?\[(?:[–-]|\d+ more)\])?"
)
_TITLE = any_of(r"(?:▲ ?)?(?P<title>.+?)(?: \((?P<site>[\w.-]+\.\w+(?:/[\w.-]+)?)\))?")
_CONTROL = any_of(r"reply|help|add comment|▲|\*")
_PAGE_END = any_of(r"guidelines \| faq.*", r"(?:consider applying|applications are open) for yc.*")


def split(lines: Lines) -> PastedThread | None:
    thread: PastedThread | None = None
    bylines: list[Byline] = []
    for index, line in enumerate(lines):
        match = _BYLINE.fullmatch(line.label)
        if not match or not (match["links"] or match["fold"] or match["story"]):
            continue
        score = int(match["score"]) if match["score"] else None
        post = PastedPost(author=match["author"], created=read_date(match["date"]), score=score)
        if not bylines and (match["story"] or match["title"]):
            thread = PastedThread(post, title=match["title"])
            if match["story"] and (heading := _TITLE.fullmatch(label_at(lines, index - 1))):
                thread.title, thread.kind = heading["title"], "link" if heading["site"] else None
        bylines.append(Byline(index, index + 1, post))
    if not bylines:
        return None
    thread = thread or opening_post(lines[: bylines[0].start])
    for post, section in sections(lines, bylines):
        body = before(section, _PAGE_END)
        post.text = join_lines(trim_end(body[skip(body, 0, _CONTROL) :], _CONTROL))
        if post is not thread.question:
            thread.answers.append(post)
    return thread
