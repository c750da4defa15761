"""What reading a file gives: threads, the parts that could not be read, and notes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from answersift.formats.errors import ThreadError
from answersift.formats.thread import Thread, read_thread

Format = Literal["answersift", "discourse", "stackexchange", "reddit", "github", "semeval", "csv", "text"]
Shape = TypeVar("Shape")

EXPECTED = (
    "Expected AnswerSift's JSON (with a `question`), a Discourse topic, a Stack Exchange API response or "
    "dump, a Reddit thread, a GitHub issue from `gh`, SemEval XML, or a CSV with `thread` and `text` columns."
)


class ForeignFileError(ThreadError):
    """The file is in none of the formats, so that in a folder it is passed over."""


class Labels(Struct, frozen=True):
    """What a person says of a reply; None is unknown. `partly_useful` is SemEval's middle grade."""

    good: bool | None = None
    spam: bool | None = None
    partly_useful: bool = False


@dataclass(frozen=True)
class Imported:
    """A thread and what its file says about it."""

    thread: Thread
    format: Format
    place: str = ""
    """The file, and the line if there is one."""
    name: str | None = None
    """A table's `thread` cell."""
    written_labels: dict[str, object] = field(default_factory=dict)
    missing_posts: int = 0
    """How many posts the export admits to leaving out."""
    warnings: tuple[str, ...] = ()
    left_out: tuple[tuple[int, str], ...] = ()
    """The lines of pasted text that are in no post, with their numbers."""
    progress: float | None = None
    """The share of the input that has been read with this thread, where its length is known."""

    @property
    def labels(self) -> dict[str, Labels]:
        """By reply id. Checked only here, because a mistake in them must not stop an analysis."""
        labels = {}
        for post_id, written in self.written_labels.items():
            try:
                labels[post_id] = msgspec.convert(written, Labels, strict=False)
                if isinstance(written, dict) and (unknown := written.keys() - Labels.__struct_fields__):
                    raise ThreadError(f"`{min(unknown)}` is neither `good` nor `spam`.")
            except (msgspec.ValidationError, ThreadError) as error:
                raise ThreadError(f"{self.place}: `labels` of post {post_id[:40]!r}: {error}") from None
        return labels


class Unreadable(NamedTuple):
    """A thread or a whole file that was lost, and why."""

    place: str
    error: ThreadError


class Note(NamedTuple):
    """Something that is no thread, such as a title line, was passed over."""

    place: str
    text: str


Item = Imported | Unreadable | Note


def at_line(source: str, line: int) -> str:
    return f"{source}, line {line}"


def attempt(place: str, read: Callable[..., Imported], *arguments: object) -> Imported | Unreadable:
    """Read one thread and hold it to the format's limits. A fault costs only this thread."""
    try:
        imported = read(*arguments)
        return replace(imported, place=place, thread=read_thread(msgspec.to_builtins(imported.thread)))
    except ThreadError as error:
        return Unreadable(place, error)


def shaped(data: object, shape: type[Shape], what: str) -> Shape:
    """`data` as the structure that its platform documents. Raises ThreadError, naming the field."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ThreadError(f"Not {what}: {error}") from None
    except RecursionError:
        raise ThreadError("The JSON is nested too deeply.") from None
