"""Reads bytes as a file's content, with no disk and no model."""

import io
import json
from pathlib import Path

import msgspec
from hypothesis import settings

from answersift.importing.contents import Options, read_contents
from answersift.importing.decoding import decompressed
from answersift.importing.imported import Imported, Note, Unreadable

SEEDED = settings(derandomize=True, deadline=None, max_examples=100)


def read(content, name=None, **options):
    """`content` is bytes, text, or data to be written as JSON."""
    if not isinstance(content, bytes):
        content = (content if isinstance(content, str) else json.dumps(content)).encode()
    file = decompressed(io.BufferedReader(io.BytesIO(content)))
    return list(read_contents(file, name and Path(name), "file", Options(**options)))


def threads(items):
    return [msgspec.to_builtins(item.thread) for item in items if isinstance(item, Imported)]


def line_of(item):
    return int(item.place.rpartition("line ")[2])


def faults(items):
    return {line_of(item): str(item.error) for item in items if isinstance(item, Unreadable)}


def noted_lines(items):
    return [line_of(item) for item in items if isinstance(item, Note)]
