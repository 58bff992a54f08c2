"""Keeps work between questions, in bounded memory. What is kept changes only an answer's time."""

import math
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")

_BYTES_AN_ENTRY = 1200


class Memo(Generic[Value]):
    """The least recently used go first."""

    def __init__(
        self,
        megabytes: float,
        size_of: Callable[[Value], int] = lambda _: 0,
        share_of_spare: float = 0,
    ) -> None:
        """It holds so many megabytes, and that share of the process's spare memory."""
        self._entries: LRUCache[Hashable, Value]
        self._entries = LRUCache(math.inf, lambda value: size_of(value) + _BYTES_AN_ENTRY)
        self._bytes, self._share_of_spare = megabytes * 2**20, share_of_spare
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        with self._lock:
            return key in self._entries

    def get(self, key: Hashable, work_out: Callable[[], Value], spare_memory: float = 0) -> Value:
        """The key must hold all that `work_out` depends on, any limits too."""
        with self._lock, suppress(KeyError):
            return self._entries[key]
        value, room = work_out(), self._bytes + self._share_of_spare * spare_memory
        with self._lock:
            if self._entries.getsizeof(value) <= room:
                self._entries[key] = value
            while self._entries.currsize > room:
                self._entries.popitem()
        return value
