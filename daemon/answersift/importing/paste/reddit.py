"""Reddit, in its current and its old design."""

from answersift.importing.paste.dates import AGE, DATE
from answersift.importing.paste.lines import (
    COUNT,
    NUMBER,
    Lines,
    any_of,
    before,
    find,
    join_lines,
    label_at,
    read_count,
    skip,
)
from answersift.importing.paste.plain import opening_post, thread_under
from answersift.importing.paste.posts import Byline, PastedPost, PastedThread, sections

_LONGEST_TITLE = 400
_USER = r"(?:u/)?(?P<author>[\w-]{2,24}|\[deleted\])"

_OLD_COMMENT = any_of(
    rf"\[[–+-]\] ?{_USER} ?(?P<marks>\[[a-z,]{{1,5}}\])?.{{0,70}}?"
    rf"(?:(?:{COUNT} points? ?(?=\S+ points? ?\S+ point))?(?P<score>{COUNT}) points? ?(?:{COUNT} points? )?"
    rf"|\[score hidden\] )?{AGE}.{{0,60}}"
)
_OLD_OPENER = any_of(rf"submitted {DATE} ?\*? by {_USER}.{{0,60}}")
_OLD_FOOTER = any_of(r"permalink ?(?:embed.*|source.*|save.*)?", r"(?:\d+ )?comments? ?(?:share.*)?")
_OLD_TITLE = any_of(r"(?P<title>.+?)(?: \((?P<site>[\w.-]+\.\w+)\))?")

_BULLET = any_of(r"[•·]")
_AGE_LINE = any_of(rf"(?:(?P<lead>.{{1,50}}?) ?(?=[•·]))?(?P<bullet>[•·] ?)?{AGE}(?: ?[•·] ?edited {AGE})?")
_NAME = any_of(rf"{_USER}(?: ?\b(?P<mark>op|mod|admin))?")
_MARK = any_of(r"op|mod|admin")
_COMMUNITY = any_of(r"r/\w{2,24}")
_AVATAR = any_of(r"u/[\w-]+ avatar")
_UNDER_BYLINE = any_of(
    rf"[•·]|(?:[•·] ?)?edited {AGE}",
    r"(?:profile badge for the achievement )?(?:top \d+% (?:commenter|poster) ?)+",
    r"stickied comment|moderator announcement.*",
)
_FOOTER = any_of(
    r"upvote|downvote|vote|(?:reply ?){1,2}|award|(?:share ?){1,2}|read more",
    r"(?:\d+ )?more repl(?:y|ies)|continue this thread|view more comments",
    r"add a comment|join the conversation|sort by:.*|go to comments|comments section",
    r"(?:archived|locked) post\. new comments cannot be posted.*",
    r".{0,40}[•·] promoted",
)
_PAGE_END = any_of(
    r"more posts you may like|related (?:posts|answers|discussions)( section)?|community info section"
)
_COMMENT_BUTTON = any_of(r"upvote|(?:reply ?){1,2}|award")
_VOTE_BUTTON = any_of(r"upvote")


def split_old(lines: Lines) -> PastedThread | None:
    bylines = []
    for index, line in enumerate(lines):
        if match := _OLD_COMMENT.fullmatch(line.label):
            post = PastedPost(author=_author(match["author"]))
            post.score = read_count(match["score"]) if match["score"] else None
            post.role = "moderator" if "m" in (match["marks"] or "").lower() else None
            bylines.append(Byline(index, index + 1, post))
    top = lines[: bylines[0].start] if bylines else lines
    thread = _old_opener(top)
    if not thread and not bylines:
        return None
    thread = thread or opening_post(top)
    for post, body in sections(lines, bylines):
        post.text = join_lines(before(body, _OLD_FOOTER))
        thread.answers.append(post)
    return thread


def _old_opener(lines: Lines) -> PastedThread | None:
    for index, line in enumerate(lines):
        if match := _OLD_OPENER.fullmatch(line.label):
            post = PastedPost(join_lines(before(lines[index + 1 :], _OLD_FOOTER)), _author(match["author"]))
            thread = PastedThread(post)
            if index and (heading := _OLD_TITLE.fullmatch(lines[index - 1].raw.strip()[:_LONGEST_TITLE])):
                thread.title = heading["title"]
                thread.kind = "link" if not (heading["site"] or "self.").lower().startswith("self.") else None
            # Without its style sheet the page shows three scores, and the middle one is true.
            votes = [label for i in (4, 3, 2) if NUMBER.fullmatch(label := label_at(lines, index - i))]
            post.score = read_count(votes[len(votes) // 2]) if votes else None
            return thread
    return None


def split_new(lines: Lines) -> PastedThread | None:
    opener: int | None = None
    bylines: list[Byline] = []
    for index, line in enumerate(lines):
        if bylines and _PAGE_END.fullmatch(line.label):
            lines = lines[:index]
            break
        if not (lead := _lead_of_age(lines, index)):
            continue
        start, name = lead
        if _COMMUNITY.fullmatch(name):
            opener = index if opener is None and not bylines else opener
        elif (byline := _comment_byline(lines, start, name, index)) is not None:
            bylines.append(byline)
    top = lines[: bylines[0].start] if bylines else lines
    if opener is None and find(lines[len(top) :], _COMMENT_BUTTON) is None:
        return None
    for post, body in sections(lines, bylines):
        _read_body(body, post)
    comments = [byline.post for byline in bylines]
    if opener is None:
        return thread_under(before(top, _FOOTER), comments)
    thread = _new_opener(top[opener + 1 :])
    thread.answers = comments
    return thread


def _lead_of_age(lines: Lines, index: int) -> tuple[int, str] | None:
    """For "name • 2d ago", on one, two or three lines: the index of the name's line, and the name."""
    age = _AGE_LINE.fullmatch(lines[index].label)
    if not age:
        return None
    if age["lead"]:
        return index, age["lead"]
    if not age["bullet"] and not _BULLET.fullmatch(label_at(lines, index - 1)):
        return None
    start = index - (1 if age["bullet"] else 2)
    return start, label_at(lines, start)


def _comment_byline(lines: Lines, start: int, name: str, age: int) -> Byline | None:
    if _MARK.fullmatch(name):
        start -= 1
        name = f"{label_at(lines, start)} {name}"
    if not (user := _NAME.fullmatch(name)):
        return None
    role = {"mod": "moderator", "admin": "admin"}.get((user["mark"] or "").lower())
    start -= bool(_AVATAR.fullmatch(label_at(lines, start - 1)))
    return Byline(start, age + 1, PastedPost(author=_author(user["author"]), role=role))


def _new_opener(lines: Lines) -> PastedThread:
    start = skip(lines, 0, _UNDER_BYLINE)
    user = _NAME.fullmatch(label_at(lines, start))
    post = PastedPost(author=_author(user["author"]) if user else None)
    start = skip(lines, start + bool(user), _UNDER_BYLINE)
    _read_body(lines[start + 1 :], post)
    return PastedThread(post, title=lines[start].raw.strip() if start < len(lines) else None)


def _read_body(lines: Lines, post: PastedPost) -> None:
    lines = lines[skip(lines, 0, _UNDER_BYLINE) :]
    body = before(lines, _FOOTER)
    button = find(lines, _VOTE_BUTTON)
    if button is not None and NUMBER.fullmatch(label_at(lines, button + 1)):
        post.score = read_count(lines[button + 1].label)
    elif len(body) > 1 and NUMBER.fullmatch(body[-1].label):
        post.score, body = read_count(body[-1].label), body[:-1]
    post.text = join_lines(body)


def _author(name: str) -> str | None:
    return None if name.lower() == "[deleted]" else name
