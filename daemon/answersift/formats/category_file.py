"""The user's own question categories: a name in square brackets, then example sentences, one a line."""

import re
from pathlib import Path

from answersift.formats.errors import CategoryFileError

FORMAT_VERSION = 1
NO_CATEGORY = "none"
MAX_EXAMPLES = 2_000
MAX_LINE_LENGTH = 500
TEMPLATE = f"""# format {FORMAT_VERSION}
# Write a category's name in square brackets, then example questions, one a line.
# The name of a built-in category, such as [how], adds examples to it.
#
# [recipe]
# What ingredients do I need for this cake?
# How long should the bread bake?
"""

_MOST_CHARACTERS = 2**21
_VERSION_LINE = re.compile(r"#\s*format\s+(\d{1,9})", re.IGNORECASE)
# Only those that an editor counts, so that a mistake's line number is the editor's.
_LINE_BREAK = re.compile(r"\r\n?|\n")
_HEADING = re.compile(r"\[([^\[\]]*)\]")


def parse_categories(text: str) -> dict[str, list[str]]:
    """Map each category's lower-case name to its examples. Raises CategoryFileError, naming the line."""
    categories: dict[str, list[str]] = {}
    heading_lines: dict[str, int] = {}
    examples: list[str] | None = None
    total = 0
    for number, raw in enumerate(_LINE_BREAK.split(text), 1):
        line = raw.strip()
        if (version := _VERSION_LINE.fullmatch(line)) and int(version[1]) > FORMAT_VERSION:
            raise CategoryFileError(f"line {number}: format {version[1]} needs a newer AnswerSift.")
        if not line or line.startswith("#"):
            continue
        if len(line) > MAX_LINE_LENGTH:
            raise CategoryFileError(f"line {number}: longer than {MAX_LINE_LENGTH} characters.")
        if line.startswith("["):
            heading = _HEADING.fullmatch(line)
            if not heading or not heading[1].strip():
                raise CategoryFileError(f"line {number}: write a category's name alone, as in [recipe].")
            name = " ".join(heading[1].lower().split())
            examples = categories.setdefault(name, [])
            heading_lines.setdefault(name, number)
        elif examples is None:
            raise CategoryFileError(f"line {number}: an example needs a name above it, as in [recipe].")
        elif (total := total + 1) > MAX_EXAMPLES:
            raise CategoryFileError(f"line {number}: more than {MAX_EXAMPLES:,} examples.")
        else:
            examples.append(line)
    for name, sentences in categories.items():
        if not sentences:
            raise CategoryFileError(f"line {heading_lines[name]}: this category has no example.")
    return categories


def read_category_text(path: Path | None) -> tuple[str, list[str]]:
    """The file's text, and a warning if it cannot be read. A missing file is an empty one."""
    try:
        if path is None or not path.exists():
            return "", []
        with path.open(encoding="utf-8-sig") as file:
            return file.read(_MOST_CHARACTERS), []
    except (OSError, UnicodeError) as error:
        return "", [f"{path} cannot be read as UTF-8 text ({error}), so its categories were not used."]
