"""Gets an answer from the cache, from someone already computing it, or by computing it."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Literal
from weakref import WeakValueDictionary

from dreidel_odds.errors import Busy
from dreidel_odds.server.cache.slots import Slots
from dreidel_odds.server.cache.store import Cache, Entry
from dreidel_odds.server.rate_limit import RateLimit

Source = Literal["hit", "miss", "collapsed"]

MAX_WAITING = 100
"""Uncached requests in one process. It has more threads than this, so hits always find one."""
_SLOT_WAIT_SECONDS = 2
_POLL_SECONDS = 0.02


class Answers:
    def __init__(self, cache: Cache, slots: Slots, rate_limit: RateLimit, deadline: float) -> None:
        self._cache, self._slots, self._rate_limit = cache, slots, rate_limit
        self._patience = _SLOT_WAIT_SECONDS + deadline
        self._waiting = threading.Semaphore(MAX_WAITING)
        self._reads: dict[str, Future[Entry | None]] = {}
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._turns_lock = threading.Lock()

    def get(self, key: str, compute: Callable[[], Entry], client: str) -> tuple[Entry, Source]:
        """Raises Busy or RateLimited. If whoever computes fails or dies, a waiter takes over."""
        if entry := self._shared_read(key):
            return entry, "hit"
        arrived = time.monotonic()
        with self._turn_in_process(key):
            while not (entry := self._cache.get(key)):
                with self._cache.lease(key) as is_ours:
                    if is_ours:  # the last holder may have finished since that look
                        if entry := self._cache.get(key):
                            break
                        return self._compute(key, compute, client, arrived), "miss"
                if time.monotonic() > arrived + self._patience:
                    raise _still_waiting()
                time.sleep(_POLL_SECONDS)
        return entry, "collapsed"

    def _shared_read(self, key: str) -> Entry | None:
        """A crowd asks for one key, so whoever comes during a trip to Redis shares its result."""
        ours: Future[Entry | None] = Future()
        if (under_way := self._reads.setdefault(key, ours)) is not ours:
            return under_way.result()
        entry = None
        try:
            entry = self._cache.get(key)
        finally:
            del self._reads[key]
            ours.set_result(entry)
        return entry

    def _compute(self, key: str, compute: Callable[[], Entry], client: str, since: float) -> Entry:
        self._rate_limit.check(client, count=False)
        with self._slots.take(give_up_at=since + _SLOT_WAIT_SECONDS):
            self._rate_limit.check(client, count=True)
            entry = compute()
        self._cache.put(key, entry)
        return entry

    @contextmanager
    def _turn_in_process(self, key: str) -> Iterator[None]:
        """One thread for each key goes on to ask Redis; the others wait here."""
        with self._turns_lock:
            turn = self._turns.setdefault(key, threading.Semaphore())
        with _holding(self._waiting, timeout=0), _holding(turn, self._patience):
            yield


@contextmanager
def _holding(semaphore: threading.Semaphore, timeout: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=timeout):
        raise _still_waiting()
    try:
        yield
    finally:
        semaphore.release()


def _still_waiting() -> Busy:
    return Busy("Too many requests are waiting for answers. Try again shortly.")
