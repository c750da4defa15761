"""Text on its way to a terminal, where a post must not be able to act as a control sequence."""

import re
from typing import Any

import click

from answersift.formats.errors import AnswerSiftError

# Controls start escape sequences, direction overrides reorder a line, and half an emoji cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class OneLineErrors(click.Group):
    """Shows a failure that the user can mend as one line."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise  # Click ends quietly, as `| head` expects.
        except (AnswerSiftError, OSError) as error:
            raise click.ClickException(printable(describe(error))) from None


def printable(text: str) -> str:
    """`text` on one line, with a replacement mark for each character that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", re.sub(r"[^\S ]", " ", text))


def describe(error: Exception) -> str:
    """An error's message, without the `[Errno 2]` of a system error."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error)


def warn(message: str, colour: str = "yellow") -> None:
    click.secho(printable(message), fg=colour, err=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
