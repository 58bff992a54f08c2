"""A bound on the computations that run at once on this machine, across its processes."""

import fcntl
import mmap
import os
import pickle
import random
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dreidel_odds.errors import Busy
from dreidel_odds.server.cache.line import Line, Ticket
from dreidel_odds.server.http.client import Client, ClientGone

_POLL_SECONDS = 0.01
_LOOK_SECONDS = 0.25
"""How often a request that waits looks for dead processes, and at its own patience."""
_BYTES_A_SLOT = 2**20  # of memory that is not touched until it is needed


class Slots:
    """Keeps the `Line` in memory that all the processes forked from this one share."""

    def __init__(self, count: int, folder: Path) -> None:
        # Two copies are written in turn, so that a process killed as it writes spoils nothing.
        self._copies = [mmap.mmap(-1, _BYTES_A_SLOT * count) for _ in range(2)]
        self._latest = mmap.mmap(-1, 1)
        # Those who wait can watch the numbers of the holders without a lock, and so cheaply.
        self._holders = memoryview(mmap.mmap(-1, 8 * count)).cast("Q")
        # The kernel frees a lock on a file when its holder dies, but threads hold it together.
        self._file_lock = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._thread_lock = threading.Lock()
        self._store(Line(count))

    @contextmanager
    def take(self, client: Client, arrived: float, is_wanted: Callable[[], bool]) -> Iterator[int]:
        """Gives the slots in use, with this one. The request `arrived` at that monotonic time.

        Raises Busy or ClientGone.
        """
        number = random.randrange(1, 2**64)
        self._join(number, client, arrived)
        try:
            self._wait(number, arrived, is_wanted)
            yield sum(map(bool, self._holders))
        finally:
            with self._line() as (line, now):
                line.leave(number, now)

    def _join(self, number: int, client: Client, arrived: float) -> None:
        with self._line() as (line, now):
            if client.is_in_background and len(line.tickets) + 1 >= line.slots:
                raise _all_in_use()
            line.join(number, Ticket(client.address, os.getpid(), arrived), now)
            line.serve(now)
            if number not in line.holders and not line.is_worth_joining(number, now):
                raise _all_in_use(line.turn_away(number, now))

    def _wait(self, number: int, arrived: float, is_wanted: Callable[[], bool]) -> None:
        look_at = time.monotonic() + _LOOK_SECONDS
        while number not in self._holders:
            time.sleep(_POLL_SECONDS)
            if time.monotonic() < look_at:
                continue
            if not is_wanted():
                raise ClientGone
            with self._line() as (line, now):
                give_up_at = arrived + line.patience(number)
                if now >= give_up_at and number not in line.holders:
                    raise _all_in_use(line.turn_away(number, now))
                look_at = min(now + _LOOK_SECONDS, give_up_at)

    @contextmanager
    def _line(self) -> Iterator[tuple[Line, float]]:
        """The line and the time, for one thread on the machine. What it changes is then stored."""
        with self._thread_lock:
            fcntl.lockf(self._file_lock, fcntl.LOCK_EX)
            try:
                line: Line = pickle.loads(self._copies[self._latest[0]])
                now = time.monotonic()
                _drop_the_dead(line, now)
                try:
                    yield line, now
                finally:
                    line.serve(now)
                    self._store(line)
            finally:
                fcntl.lockf(self._file_lock, fcntl.LOCK_UN)

    def _store(self, line: Line) -> None:
        pickled, spare = pickle.dumps(line), 1 - self._latest[0]
        self._copies[spare][: len(pickled)] = pickled
        self._latest[0] = spare
        holders = iter(line.holders)
        for slot in range(line.slots):
            self._holders[slot] = next(holders, 0)


def _drop_the_dead(line: Line, now: float) -> None:
    for number, ticket in list(line.tickets.items()):
        try:
            os.kill(ticket.process, 0)  # which sends nothing
        except (ProcessLookupError, PermissionError):
            line.leave(number, now)


def _all_in_use(retry_after: int = 2) -> Busy:
    return Busy(f"Every compute slot is in use. Try again in {retry_after} s.", retry_after)
