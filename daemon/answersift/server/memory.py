"""Keeps glibc's allocator from holding on to freed memory. With any other C library, this does nothing."""

import contextlib
import ctypes
import sys
import threading
from collections.abc import Iterator

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
HEAPS = 1
# A long thread's arrays come and go many times, and fresh pages for each would double the models' time.
REUSED_BYTES = 16 * 2**20
# Taking pages back costs time, so a run of requests shares one release.
RELEASE_SECONDS = 1.0


def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "gnu_get_libc_version") else None


_GLIBC = _glibc()
_release_due = threading.Lock()


def share_heaps() -> None:
    """Call before threads start. Requests go round all of them, and each would grow a heap of its own."""
    if _GLIBC:
        _GLIBC.mallopt(M_ARENA_MAX, HEAPS)
        _GLIBC.mallopt(M_MMAP_THRESHOLD, REUSED_BYTES)
        _GLIBC.mallopt(M_TRIM_THRESHOLD, 2 * REUSED_BYTES)


@contextlib.contextmanager
def released_after() -> Iterator[None]:
    """What the work frees goes back to the system a moment later, when its caller has had the answer."""
    try:
        yield
    finally:
        if _GLIBC and _release_due.acquire(blocking=False):
            timer = threading.Timer(RELEASE_SECONDS, _release, [_GLIBC])
            timer.daemon = True
            timer.start()


def _release(glibc: ctypes.CDLL) -> None:
    _release_due.release()
    glibc.malloc_trim(0)
