"""The way in: from a file, a folder or a pipe to its threads, one at a time."""

import io
import os
import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from answersift.formats.errors import ThreadError
from answersift.importing.contents import Options, read_contents, suffix_of
from answersift.importing.decoding import DECOMPRESSION_ERRORS, decompressed
from answersift.importing.imported import ForeignFileError, Imported, Item, Note, Unreadable
from answersift.importing.stackexchange_dump import table_path

_TEXT_SUFFIXES = {".txt", ".md", ".markdown"}
_ABOUT_THE_FOLDER = ("readme", "license", "licence")


def read_threads(path: Path) -> Iterator[Imported]:
    """The threads of an export or a folder of them. The first fault raises ThreadError, naming its place."""
    for item in read_path(path, Options(accepts_text=False)):
        if isinstance(item, Unreadable):
            raise ThreadError(f"{item.place}: {item.error}")
        if isinstance(item, Imported):
            yield item


def read_path(path: Path, options: Options) -> Iterator[Item]:
    """Everything in a file or folder. A fault is given in its place, and reading goes on."""
    items = _read_folder(path, options) if path.is_dir() else _read_file(path, options)
    return _at_least_one(items, str(path))


def read_stream(file: io.BufferedReader, source: str, options: Options) -> Iterator[Item]:
    """Like `read_path`, for a file with no path. `source` names it in messages."""
    return _at_least_one(_read_open(file, None, source, options), source)


def _at_least_one(items: Iterator[Item], source: str) -> Iterator[Item]:
    is_empty = True
    for item in items:
        is_empty = is_empty and isinstance(item, Note)
        yield item
    if is_empty:
        yield Unreadable(source, ThreadError("Nothing to analyse: it holds no thread."))


def _read_folder(folder: Path, options: Options) -> Iterator[Item]:
    paths = list(_files_under(folder))
    for index, path in enumerate(paths):
        is_paste = suffix_of(path) in _TEXT_SUFFIXES and not path.name.lower().startswith(_ABOUT_THE_FOLDER)
        for item in _read_file(path, options._replace(accepts_text=options.accepts_text and is_paste)):
            if isinstance(item, Imported):
                yield replace(item, progress=(index + (item.progress or 0)) / len(paths))
            elif isinstance(item, Unreadable) and isinstance(item.error, ForeignFileError):
                yield Note(item.place, "Passed over: not a file of threads.")
            else:
                yield item


def _files_under(folder: Path) -> Iterator[Path]:
    """In the order of their names, without hidden ones. Of a dump's tables, only the posts."""
    posts = table_path(folder, "posts")
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        yield folder  # Opening it fails too, and is reported like any file's failure.
        return
    for path in paths:
        if path.name.startswith(".") or (posts and suffix_of(path) == ".xml" and path != posts):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _files_under(path)
        elif path.is_file():
            yield path


def _read_file(path: Path, options: Options) -> Iterator[Item]:
    try:
        with path.open("rb") as file:
            yield from _read_open(file, path, str(path), options)
    except OSError as error:
        yield Unreadable(str(error.filename or path), ThreadError(f"{error.strerror or error}."))


def _read_open(file: io.BufferedReader, path: Path | None, source: str, options: Options) -> Iterator[Item]:
    size = os.fstat(file.fileno()).st_size if file.seekable() else 0
    try:
        for item in read_contents(decompressed(file), path, source, options):
            if isinstance(item, Imported) and item.progress is None and size:
                item = replace(item, progress=file.tell() / size)
            yield item
    except ThreadError as error:
        yield Unreadable(source, error)
    except DECOMPRESSION_ERRORS:
        yield Unreadable(source, ThreadError("The compressed data is damaged or cut short."))
    except sqlite3.OperationalError as error:
        yield Unreadable(source, ThreadError(f"The temporary file that sorts its posts failed: {error}."))
