"""Text whose posts are labelled: "Q:" and "A:", "Answer 2 by Li:", "## Question", "**Reply:**"."""

import re

from answersift.importing.paste.dates import DATE, dated
from answersift.importing.paste.lines import COUNT, Lines, any_of, read_count, trim_end, without_label
from answersift.importing.paste.plain import ANSWERS_HEADING, RULE, opening_post, take_title
from answersift.importing.paste.plain import split as split_plain
from answersift.importing.paste.posts import PastedPost, PastedThread

_LABEL = re.compile(
    r"\s{0,3}(?P<heading>\#{1,6}\s{1,4})?(?:[-*+]\s|\d{1,4}[.)]\s)?(?P<bold>\*\*|__)?"
    r"(?P<word>question|(?:(?:accepted|best)\s)?answer|reply|response|comment|ans|[qa问答])"
    r"(?:\s?\#?\d{1,4})?"
    r"(?P<details>(?:\s(?:by|from)\s[^:：(*]{1,60}?)?(?:\s?\([^()]{1,80}\))?)"
    r"(?:\*\*|__)?(?:\s?(?P<mark>[:：]|[.)](?=\s|\*|$)|\s[-–—](?=\s))(?:\*\*|__)?\s*|$)",
    re.IGNORECASE,
)
_LABEL_REACH = 200
_LOG_FIELD = any_of(r"\s*(?:reply|response|comment)(?: from .*)?:\s*")
_DETAIL = any_of(
    rf"(?P<date>{DATE})",
    rf"(?:score:? |\+)(?P<score>{COUNT})|(?P<votes>{COUNT}) (?:up)?(?:votes?|points?|likes?)",
    r"(?P<accepted>accepted)",
)


def opens_with_label(lines: Lines) -> bool:
    """Whether the labels start at the top, under a title at most."""
    return any(index < 2 for index, _ in _labels(lines)[:1])


def split(lines: Lines) -> list[PastedThread]:
    """A thread for each question; none where the text has no labels."""
    labels = _labels(lines)
    if not labels:
        return []
    top = trim_end(trim_end(lines[: labels[0][0]], ANSWERS_HEADING), RULE)
    has_answers = not all(_is_question(label) for _, label in labels)
    opens_with_question = _is_question(labels[0][1])
    title, introduction = take_title(top, alone=True) if opens_with_question else (None, [])
    threads = [] if opens_with_question else [opening_post(top)]
    for (index, label), end in zip(labels, [*(i for i, _ in labels[1:]), len(lines)], strict=True):
        post, understood = _read_details(label)
        first = without_label(lines[index], label.end()) if understood else lines[index]
        if understood and label["bold"] and first.raw.count("**") == 1:
            first = first._replace(raw=first.raw.replace("**", ""))
        body = [first, *lines[index + 1 : end]] if first.raw else lines[index + 1 : end]
        post.lines = trim_end(trim_end(body, ANSWERS_HEADING), RULE)
        if not _is_question(label):
            threads[-1].answers.append(post)
            continue
        thread = PastedThread(post, title=title) if has_answers else _with_unlabelled_answers(post, title)
        post.lines = [*introduction, *post.lines]
        threads.append(thread)
        title, introduction = None, []
    return threads


def _with_unlabelled_answers(question: PastedPost, title: str | None) -> PastedThread:
    thread = split_plain(question.lines, title)
    if not (thread.question.text and thread.answers) or thread.question.author:
        return PastedThread(question, title=title)
    question.lines = thread.question.lines
    return PastedThread(question, thread.answers, thread.title)


def _labels(lines: Lines) -> list[tuple[int, re.Match[str]]]:
    found = [
        (index, match)
        for index, line in enumerate(lines)
        if not line.fenced and (match := _LABEL.match(line.raw[:_LABEL_REACH])) and _stands_out(match)
    ]
    # "A." and "a)" also number the items of a list, so they count only after a "Q." or "Q)".
    marks = {match["mark"] for _, match in found if _is_question(match)} | {":", "：", None}
    found = [(index, match) for index, match in found if len(match["word"]) > 1 or match["mark"] in marks]
    # A lone "Response: 404" or "Comment: none" is a line of somebody's log.
    if len(found) == 1 and found[0][0] and _LOG_FIELD.fullmatch(found[0][1][0]):
        return []
    if any(not _is_question(match) for _, match in found):
        return found
    # With no answer, labels further down are the asker's own headings.
    return found if found and found[0][0] < 2 and (found[0][0] == 0 or len(found) == 1) else []


def _stands_out(label: re.Match[str]) -> bool:
    """A bare "A", "Reply" or "Comment" is more often a word or a button than a label."""
    if label["mark"] or label["heading"] or label["bold"]:
        return True
    return label["word"].lower() in ("question", "answer") or (
        len(label["word"]) > 1 and label[0][-1].isdigit()
    )


def _is_question(label: re.Match[str]) -> bool:
    return label["word"].lower() in ("q", "question", "问")


def _read_details(label: re.Match[str]) -> tuple[PastedPost, bool]:
    """Reads "by Li (4 votes, accepted)", and says whether every part found a field."""
    understood = True
    post = PastedPost(accepted=label["word"].lower().startswith(("accepted", "best")) or None)
    details = re.sub(r"^\s(?:by|from)\s", "", label["details"], flags=re.IGNORECASE)
    for part in re.split(r"[();]|, (?!\d{4}\b(?! [a-z]))|\bon (?=\w+ \d|\d)", details, flags=re.IGNORECASE):
        if not (part := part.strip()):
            continue
        if not (match := _DETAIL.fullmatch(part)):
            understood = understood and not post.author
            post.author = post.author or part
        elif match["date"]:
            post.created = dated(match["date"])
        elif match["accepted"]:
            post.accepted = True
        else:
            post.score = read_count(match["score"] or match["votes"])
    return post, understood
