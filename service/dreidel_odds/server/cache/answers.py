"""Gets an answer from the cache, from someone already computing it, or by computing it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal
from weakref import WeakValueDictionary

from dreidel_odds.engines.budget import Watcher
from dreidel_odds.errors import Busy
from dreidel_odds.server.cache.line import VISIT_PATIENCE
from dreidel_odds.server.cache.slots import Slots
from dreidel_odds.server.cache.store import Cache, Entry
from dreidel_odds.server.heap import giving_back_memory
from dreidel_odds.server.http.client import Client, ClientGone
from dreidel_odds.server.rate_limit import RateLimit

Source = Literal["hit", "miss", "collapsed"]
Compute = Callable[[Watcher, int], Entry]
"""It is also told how many computations the machine has under way, with this one."""

CACHE_STATUS: dict[Source, str] = {
    "hit": "dreidel-odds; hit",
    "miss": "dreidel-odds; fwd=miss",
    "collapsed": "dreidel-odds; fwd=miss; collapsed",
}
MAX_WAITING = 100
"""Uncached requests in one process. It has more threads than this, so hits always find one."""
_POLL_SECONDS = 0.02
_LISTEN_SECONDS = 0.5
"""How often we look whether anyone still waits. Quicker work is simply finished."""


class _Crowd:
    """The clients in this process that want one answer. They take turns to go for it."""

    def __init__(self) -> None:
        self.clients: list[Client] = []
        self.turn = threading.Semaphore()

    def is_listening(self) -> bool:
        return any(client.is_listening() for client in self.clients.copy())


class Answers:
    def __init__(self, cache: Cache, slots: Slots, rate_limit: RateLimit, deadline: float) -> None:
        self._cache, self._slots, self._rate_limit = cache, slots, rate_limit
        self._deadline, self._patience = deadline, VISIT_PATIENCE + deadline
        self._waiting = threading.Semaphore(MAX_WAITING)
        self._crowds: WeakValueDictionary[str, _Crowd] = WeakValueDictionary()
        self._crowds_lock = threading.Lock()

    def get(
        self, key: str, compute: Compute, client: Client, weight: float = 1
    ) -> tuple[Entry, Source]:
        """If whoever computes fails or dies, a waiter takes over. `weight` is for the rate limit.

        Raises Busy, RateLimited or ClientGone.
        """
        if entry := self._cache.get(key):
            return entry, "hit"
        arrived = time.monotonic()
        with self._turn_in_process(key, client) as crowd:
            while not (entry := self._cache.get(key)):
                with self._cache.lease(key) as is_ours:
                    if is_ours:  # the last holder may have finished since that look
                        if entry := self._cache.get(key):
                            break
                        with self._slot(client, weight, crowd, arrived) as under_way:
                            entry = compute(self._watcher(key, crowd, arrived), under_way)
                        self._cache.put(key, entry)
                        return entry, "miss"
                self._wait_a_moment(key, crowd, arrived)
        return entry, "collapsed"

    @contextmanager
    def _turn_in_process(self, key: str, client: Client) -> Iterator[_Crowd]:
        """One thread for each key goes on to ask Redis; the others wait here."""
        with self._crowds_lock:
            crowd = self._crowds.setdefault(key, _Crowd())
        crowd.clients.append(client)
        try:
            with _holding(self._waiting, timeout=0), _holding(crowd.turn, self._patience):
                yield crowd
        finally:
            crowd.clients.remove(client)

    @contextmanager
    def _slot(self, client: Client, weight: float, crowd: _Crowd, arrived: float) -> Iterator[int]:
        """A client is charged only once it has one, and does not queue if it cannot pay."""
        self._rate_limit.check(client.address, count=False, weight=weight)
        with self._slots.take(client, arrived, crowd.is_listening) as under_way:
            self._rate_limit.check(client.address, count=True, weight=weight)
            with giving_back_memory():
                yield under_way

    def _watcher(self, key: str, crowd: _Crowd, arrived: float) -> Watcher:
        stop_at, listen_at = time.monotonic() + self._deadline, arrived + _LISTEN_SECONDS

        def watch(share_done: float) -> None:
            nonlocal listen_at
            now = time.monotonic()
            if now > stop_at:
                raise Busy("The machine is too loaded to finish in time.", retry_after=10)
            if now > listen_at:
                if not (crowd.is_listening() or self._cache.is_awaited_elsewhere(key)):
                    raise ClientGone
                listen_at = now + _LISTEN_SECONDS

        return watch

    def _wait_a_moment(self, key: str, crowd: _Crowd, arrived: float) -> None:
        """For another process, which computes."""
        waited = time.monotonic() - arrived
        if waited > self._patience:
            raise _still_waiting()
        if waited > _LISTEN_SECONDS and not crowd.is_listening():
            raise ClientGone
        self._cache.await_elsewhere(key)
        time.sleep(_POLL_SECONDS)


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
