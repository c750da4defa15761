"""Remembers recent results in memory, up to a fixed size."""

import hashlib
import marshal
import threading
from collections import OrderedDict
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


def cache_key(*parts: Any) -> bytes:
    # Version 2 writes equal values as equal bytes, whichever objects hold them.
    return hashlib.sha256(marshal.dumps(parts, 2)).digest()


class Cache(Generic[Value]):
    """Drops the entries used longest ago."""

    def __init__(self, capacity_bytes: int) -> None:
        self._room = self._capacity = capacity_bytes
        self._entries: OrderedDict[bytes, tuple[Value, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: bytes) -> Value | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: bytes, value: Value, size_bytes: int) -> None:
        with self._lock:
            if key in self._entries or size_bytes > self._capacity:
                return
            self._entries[key] = (value, size_bytes)
            self._room -= size_bytes
            while self._room < 0:
                self._room += self._entries.popitem(last=False)[1][1]
