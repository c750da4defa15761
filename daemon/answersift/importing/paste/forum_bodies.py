"""Where a forum post's text ends. Only lines that a forum prints come off its end, one at a time."""

from collections import Counter
from collections.abc import Sequence

from answersift.importing.paste import forum_lines as words
from answersift.importing.paste.lines import (
    NUMBER,
    Line,
    Lines,
    find,
    find_last,
    is_prose,
    label_at,
    read_count,
)
from answersift.importing.paste.posts import Byline, PastedPost, sections


def read_bodies(lines: Lines, bylines: Sequence[Byline]) -> None:
    """Gives each post its lines, likes and solution mark."""
    found = list(sections(lines, bylines))
    buttons = _usual_buttons([section for _, section in found[:-1]])
    for index, (post, section) in enumerate(found):
        section = section[: find_last(section, words.SHARING)]
        if index == len(found) - 1:
            section = _above_page_end(section, buttons)
        elif _is_initial(section, found[index + 1][0].author):
            section = section[:-1]
        post.lines = _with_quotes_marked(
            _above_notes(section if index else _above_summary(section), buttons, post)
        )


def _kind(line: Line) -> str:
    return "0" if NUMBER.fullmatch(line.label) else line.label


def _usual_buttons(parts: list[Lines]) -> set[str]:
    """The buttons that end most posts."""
    counts: Counter[str] = Counter()
    for part in parts:
        ending = set()
        for line in reversed(part[1:]):
            if words.BUTTON.fullmatch(line.label):
                ending.add(_kind(line))
            elif not words.NOTE.fullmatch(line.label):
                break
        counts.update(ending)
    return {kind for kind, count in counts.items() if 2 * count > len(parts) and (kind != "0" or count > 1)}


def _is_initial(section: Lines, next_author: str | None) -> bool:
    """An avatar without a picture is copied as a letter."""
    return len(section) > 1 and bool(next_author) and section[-1].label.lower() == str(next_author)[0].lower()


def _above_summary(section: Lines) -> Lines:
    end = find(section, words.SUMMARY)
    if (
        end is None
        and (last := find(section, words.LAST_REPLY))
        and label_at(section, last - 2).lower() == "created"
    ):
        end = last - 2
    return section[:end]


def ends_page(lines: Lines, index: int) -> bool:
    """A post that holds a line such as "Related topics" mostly goes on with a sentence."""
    is_notice = is_prose(lines[index]) or words.PAGE_END.fullmatch(label_at(lines, index + 1))
    return bool(words.PAGE_END.fullmatch(lines[index].label) and (is_notice or not _goes_on(lines, index)))


def _goes_on(lines: Lines, index: int) -> bool:
    return any(map(is_prose, lines[index + 1 : index + 2]))


def _above_page_end(section: Lines, buttons: set[str]) -> Lines:
    """The page's footer starts at the last post's buttons, or at a line that forums end with."""
    for index, line in enumerate(section[1:], 1):
        is_button = len(line.label) > 2 and line.label in buttons and not _goes_on(section, index)
        if is_button or ends_page(section, index):
            above = section[:index]
            # The page's own Reply button.
            return above[:-1] if index > 1 and above[-1].label.lower() == "reply" else above
    return section


def _above_notes(section: Lines, buttons: set[str], post: PastedPost) -> Lines:
    end = len(section)
    while end > 1 and (_kind(line := section[end - 1]) in buttons or words.NOTE.fullmatch(line.label)):
        if likes := words.LIKES.fullmatch(line.label):
            post.score = read_count(likes["count"])
        elif words.SOLUTION.fullmatch(line.label):
            post.accepted = True
        end -= 1
    return section[:end]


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
