"""Remembers recent results in memory, up to a fixed size."""

import hashlib
import marshal
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")


def cache_key(*parts: Any) -> bytes:
    # Version 2 writes equal values as equal bytes, whichever objects hold them.
    return hashlib.sha256(marshal.dumps(parts, 2)).digest()


class Cache(Generic[Value]):
    def __init__(self, capacity_bytes: int, size_of: Callable[[Value], int]) -> None:
        self._entries: LRUCache[Hashable, Value] = LRUCache(capacity_bytes, size_of)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            return self._entries.get(key)

    def put(self, key: Hashable, value: Value) -> None:
        with self._lock:
            if self._entries.getsizeof(value) <= self._entries.maxsize:
                self._entries[key] = value
