"""The per-user folder, and how the files in it are read and written."""

import contextlib
import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from pathlib import Path

import platformdirs

from answersift.formats.errors import AnswerSiftError

_TOKEN = re.compile(r"[A-Za-z0-9_-]{32,}")


class StoredFileError(AnswerSiftError):
    """A file of the user's is unreadable, damaged or made by a newer release."""


class SaveError(StoredFileError):
    """A file could not be written; whatever it held before is still there."""


def home_folder() -> Path:
    """The folder for settings, token and log. It may not exist yet."""
    if override := os.environ.get("ANSWERSIFT_HOME"):
        return Path(override).expanduser().absolute()
    return platformdirs.user_config_path("answersift", appauthor=False)


def read_stored(path: Path) -> str | None:
    """The file's text, or None where there is no such file."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return None
    except UnicodeError:
        raise damaged(path, "it is not UTF-8 text") from None
    except OSError as error:
        raise StoredFileError(f"Cannot read {path}: {error.strerror}.") from None


def damaged(path: Path, cause: object) -> StoredFileError:
    return StoredFileError(f"{path} is damaged ({cause}). Mend it, or delete it to start afresh.")


def refuse_newer(path: Path, version: object, supported: int) -> None:
    if isinstance(version, int) and version > supported:
        raise StoredFileError(
            f"{path} was written by a newer AnswerSift (format {version}). Upgrade, or move the file away."
        )


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace the file in one step, so that a kill leaves the old content or the new. Owner-only."""
    # Write through a symbolic link, such as one into a dotfiles repository.
    target = path.resolve()
    with _draft(target, content) as draft:
        draft.replace(target)


def create_atomically(path: Path, text: str) -> None:
    """Like write_atomically, but a file that exists stays, even one that another process has just made."""
    if not os.path.lexists(path):
        with _draft(path, text) as draft, contextlib.suppress(FileExistsError):
            path.hardlink_to(draft)


@contextlib.contextmanager
def _draft(path: Path, content: str | bytes) -> Iterator[Path]:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content.encode(errors="replace") if isinstance(content, str) else content)
                file.flush()
                os.fsync(descriptor)
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)
    except OSError as error:
        raise SaveError(
            f"Cannot write {path}: {error.strerror}. Set ANSWERSIFT_HOME to a folder that you can write to."
        ) from None


def new_secret() -> str:
    return secrets.token_hex(32)


def read_token() -> str | None:
    """The bearer token, or None before the first run."""
    path = home_folder() / "token"
    text = read_stored(path)
    if text is None:
        return None
    if not _TOKEN.fullmatch(text.strip()):
        raise damaged(path, "a token is at least 32 letters, digits, - or _")
    if path.stat().st_mode & 0o077:
        # Restoring a backup can widen the mode; a read-only disk cannot narrow it.
        with contextlib.suppress(OSError):
            path.chmod(0o600)
    return text.strip()


def load_token() -> str:
    """The bearer token, made on first use."""
    path = home_folder() / "token"
    create_atomically(path, new_secret() + "\n")
    if token := read_token():
        return token
    raise damaged(path, "it links to a missing file")
