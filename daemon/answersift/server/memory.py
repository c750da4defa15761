"""Keeps glibc's allocator from holding on to freed memory. With any other C library, this does nothing."""

import contextlib
import ctypes
import sys
import time
from collections.abc import Iterator

M_ARENA_MAX = -8
HEAPS = 2
# A request that takes this long was huge, or one of a crowd.
LONG_SECONDS = 1.0


def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "gnu_get_libc_version") else None


_GLIBC = _glibc()


def share_heaps() -> None:
    """Call before threads start. Requests go round all of them, and each would grow a heap of its own."""
    if _GLIBC:
        _GLIBC.mallopt(M_ARENA_MAX, HEAPS)


@contextlib.contextmanager
def released_if_long() -> Iterator[None]:
    started = time.monotonic()
    try:
        yield
    finally:
        if _GLIBC and time.monotonic() - started > LONG_SECONDS:
            _GLIBC.malloc_trim(0)
