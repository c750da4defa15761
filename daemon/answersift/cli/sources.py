"""The command's FILE arguments, and what the command line can add to a reader's complaint."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from answersift.formats.errors import ThreadError
from answersift.importing.contents import Options, SavedPageError
from answersift.importing.decoding import EncodingError
from answersift.importing.files import read_path, read_stream
from answersift.importing.imported import Item, Unreadable
from answersift.user.installation import command

_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def read_arguments(names: Iterable[str], options: Options) -> Iterator[Item]:
    for name in names:
        if name == "-":
            with open(0, "rb", closefd=False) as file:
                yield from read_stream(file, "standard input", options)
        elif _ADDRESS.match(name):
            advice = "Open it in a browser with the extension, or save the thread's JSON and give that file."
            yield Unreadable(name, ThreadError(f"AnswerSift downloads nothing. {advice}"))
        else:
            yield from read_path(Path(name), options)


def with_advice(error: ThreadError) -> str:
    if isinstance(error, SavedPageError):
        return f"{error} Run `{command()}` and drop it on the page that opens."
    if isinstance(error, EncodingError):
        return f"{error} Or name its encoding, such as `--encoding cp1252` for Excel's plain CSV."
    return str(error)
