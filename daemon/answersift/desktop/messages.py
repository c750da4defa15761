"""What the tray and the window's process tell each other, as lines of JSON on that process's pipes."""

import contextlib
import sys
from collections.abc import Iterator

import msgspec
from msgspec import Struct


class WindowState(Struct):
    """What one window leaves to the next. `storage` is the page's localStorage, as JSON."""

    geometry: bytes = b""
    zoom: float = 1.0
    storage: str = "{}"


class Open(Struct, tag=True):
    """The first order. `url` signs in."""

    url: str
    state: WindowState


class Show(Struct, tag=True):
    pass


class SignIn(Struct, tag=True):
    url: str


class Analyse(Struct, tag=True):
    text: str
    html: str


class Closed(Struct, tag=True):
    """`copied` is what the window put on the clipboard, which under X11 would end with its process."""

    state: WindowState
    copied: str | None


class QuitRequested(Struct, tag=True):
    pass


class Failed(Struct, tag=True):
    message: str


Order = Open | Show | SignIn | Analyse
Report = Closed | QuitRequested | Failed


def encode(message: Order | Report) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def decode_report(line: bytes) -> Report | None:
    """None for a line that some library printed."""
    with contextlib.suppress(msgspec.DecodeError):
        message: Report = msgspec.json.decode(line, type=Report)
        return message
    return None


def orders() -> Iterator[Order]:
    """In the window's process: they end when the tray lets it go, or has died."""
    # Not sys.stdin, whose lock a thread that still reads would hold as Python exits.
    with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
        yield from map(msgspec.json.Decoder(Order).decode, pipe)


def report(message: Report) -> None:
    with contextlib.suppress(BrokenPipeError):
        sys.stdout.buffer.write(encode(message))
        sys.stdout.buffer.flush()
