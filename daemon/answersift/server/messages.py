"""The bodies of the HTTP API, apart from the thread and the analysis."""

from typing import Annotated, Any, Literal, TypedDict

from msgspec import UNSET, Meta, Struct, UnsetType

from answersift.formats.analysis import SimilarityMeasure
from answersift.formats.thread import Thread
from answersift.user.settings import Port

# In Python a bare $ also matches before a final line break.
_END = r"$(?!\n)"
Hex = Annotated[str, Meta(pattern=f"^[0-9a-f]+{_END}", min_length=32, max_length=128)]


class Error(TypedDict):
    """`error` names the cause in one line; `code` is for programs."""

    error: str
    code: str


class Health(TypedDict):
    """`command` starts this installation. It holds no path."""

    product: str
    api: int
    version: str
    command: str


class Challenge(Struct):
    client: str
    nonce: Hex


class Proof(TypedDict):
    run: str
    proof: str
    state: Literal["ready", "pending", "paused"]


class PairingRequest(Struct):
    name: Annotated[str, Meta(pattern=rf"^\w[\w ()-]*{_END}", max_length=60)]
    secret: Hex


class PendingBrowser(TypedDict):
    """The extension shows the same `code`."""

    id: str
    name: str
    code: str


class PairedBrowser(TypedDict):
    id: str
    name: str
    paired: str


class Status(TypedDict):
    """`revision` grows with every change, `raised` with every request to show the window."""

    revision: int
    raised: int
    version: str
    port: int
    paused: bool
    ready: bool
    problems: list[str]
    home: str
    extension_path: str
    pending: list[PendingBrowser]
    browsers: list[PairedBrowser]


class Pause(Struct):
    paused: bool


class Ticket(Struct):
    ticket: str


class Session(TypedDict):
    session: str


class Address(TypedDict):
    url: str


class Raised(TypedDict):
    raised: bool


class Text(Struct):
    text: str


class LeftOut(TypedDict):
    """A line of the pasted text that is in no post, counted from 1."""

    line: int
    text: str


class Split(TypedDict):
    threads: list[Thread]
    left_out: list[LeftOut]


class Workspace(TypedDict):
    """What the desktop window's page holds. Only the page reads `work`."""

    work: dict[str, Any] | None


class WrittenFile(TypedDict):
    path: str


class Kept(TypedDict):
    kept: bool


class CategoriesChange(Struct):
    """`previous` is the text that was edited. If the file no longer holds it, nothing is saved."""

    text: str
    previous: str | None = None


class Categories(TypedDict):
    text: str
    path: str


class SettingsChange(Struct, forbid_unknown_fields=True):
    port: Port | UnsetType = UNSET
    models: Annotated[str, Meta(pattern=rf"^[^\x00-\x1f]*{_END}", max_length=4096)] | UnsetType | None = UNSET
    similarity: SimilarityMeasure | UnsetType = UNSET


class StoredSettings(TypedDict):
    port: int
    models: str | None
    similarity: SimilarityMeasure
    path: str


class Model(TypedDict):
    """`card` is Markdown."""

    version: str
    card: str
    categories: list[str]
