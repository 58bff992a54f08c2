"""Finished responses, kept as the bytes to send."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import NamedTuple, Protocol

from cachetools import TTLCache
from redis.lock import Lock

from dreidel_odds.server.redis_link import PREFIX, RedisLink, RedisUnavailable

_MEMORY_BYTES = 32 * 2**20
_ENTRY_OVERHEAD_BYTES = 512
_LEASE_SECONDS = 4
_AWAITED_SECONDS = 2
_DIGEST_LENGTH = 32


class Entry(NamedTuple):
    digest: str
    """Of the key and the rest: the ETag, and the proof that a stored entry is whole and ours."""
    status: int
    body: bytes

    @classmethod
    def new(cls, key: str, status: int, body: bytes) -> "Entry":
        digest = hashlib.sha256(f"{key} {status} ".encode() + body).hexdigest()[:_DIGEST_LENGTH]
        return cls(digest, status, body)


class Cache(Protocol):
    def get(self, key: str) -> Entry | None: ...

    def put(self, key: str, entry: Entry) -> None: ...

    def lease(self, key: str) -> AbstractContextManager[bool]:
        """Try to be the one process that computes this key, and say whether that worked."""

    def await_elsewhere(self, key: str) -> None:
        """Tell the process that holds the lease that someone here waits, for a moment more."""

    def is_awaited_elsewhere(self, key: str) -> bool: ...

    def state(self) -> str: ...


class MemoryCache:
    def __init__(self, seconds: int) -> None:
        self._entries: TTLCache[str, Entry] = TTLCache(_MEMORY_BYTES, seconds, getsizeof=_size)
        self._lock = threading.Lock()

    def get(self, key: str) -> Entry | None:
        with self._lock:
            return self._entries.get(key)

    def put(self, key: str, entry: Entry) -> None:
        with self._lock, suppress(ValueError):  # larger than the whole cache
            self._entries[key] = entry

    def discard(self, key: str) -> None:
        with self._lock:
            self._entries.pop(key, None)

    def lease(self, key: str) -> AbstractContextManager[bool]:
        return nullcontext(True)

    def await_elsewhere(self, key: str) -> None:
        pass

    def is_awaited_elsewhere(self, key: str) -> bool:
        return False

    def state(self) -> str:
        return "memory"


def _size(entry: Entry) -> int:
    return len(entry.body) + _ENTRY_OVERHEAD_BYTES


class RedisCache:
    """What Redis will not take waits in memory, so that an outage does not become a stampede."""

    def __init__(self, link: RedisLink, seconds: int) -> None:
        self._link, self._seconds = link, seconds
        self._unsaved = MemoryCache(seconds)

    def get(self, key: str) -> Entry | None:
        with suppress(RedisUnavailable), self._link.use() as client:
            stored = client.get(f"{PREFIX}:cache:{key}")
            if isinstance(stored, bytes) and (entry := _decode(key, stored)):
                return entry
        if entry := self._unsaved.get(key):
            self.put(key, entry)
        return entry

    def put(self, key: str, entry: Entry) -> None:
        stored = f"{entry.digest} {entry.status} ".encode() + entry.body
        try:
            with self._link.use() as client:
                client.set(f"{PREFIX}:cache:{key}", stored, ex=self._seconds)
        except RedisUnavailable:
            self._unsaved.put(key, entry)
        else:
            self._unsaved.discard(key)

    @contextmanager
    def lease(self, key: str) -> Iterator[bool]:
        """Short and kept alive, so that it passes on soon after its holder dies."""
        lock = Lock(self._link.client, f"{PREFIX}:lease:{key}", _LEASE_SECONDS, thread_local=False)
        is_taken = False  # with no Redis to ask, go ahead
        with suppress(RedisUnavailable), self._link.use():
            is_taken = not lock.acquire(blocking=False)
        if is_taken:
            yield False
            return
        finished = threading.Event()
        threading.Thread(target=self._keep_alive, args=(lock, finished), daemon=True).start()
        try:
            yield True
        finally:
            finished.set()
            with suppress(RedisUnavailable), self._link.use():
                lock.release()

    def _keep_alive(self, lock: Lock, finished: threading.Event) -> None:
        while not finished.wait(_LEASE_SECONDS / 4):
            with suppress(RedisUnavailable), self._link.use():
                lock.reacquire()

    def await_elsewhere(self, key: str) -> None:
        with suppress(RedisUnavailable), self._link.use() as client:
            client.set(f"{PREFIX}:awaited:{key}", "", ex=_AWAITED_SECONDS)

    def is_awaited_elsewhere(self, key: str) -> bool:
        with suppress(RedisUnavailable), self._link.use() as client:
            return bool(client.exists(f"{PREFIX}:awaited:{key}"))
        return False

    def state(self) -> str:
        return "redis" if self._link.takes_writes() else "redis_down"


def _decode(key: str, stored: bytes) -> Entry | None:
    with suppress(ValueError):
        digest, status, body = stored.split(b" ", 2)
        entry = Entry.new(key, int(status), body)
        if entry.digest.encode() == digest:
            return entry
    return None
