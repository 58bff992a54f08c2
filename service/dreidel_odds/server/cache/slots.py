"""A bound on the computations that run at once on this machine, across its processes."""

import fcntl
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dreidel_odds.errors import Busy

_POLL_SECONDS = 0.01


class Slots:
    """A slot is a lock on a file, which the kernel frees when its holder dies."""

    def __init__(self, count: int, folder: Path, wait_seconds: float) -> None:
        self.wait_seconds = wait_seconds
        self._paths = [folder / f"slot-{number}" for number in range(count)]

    @contextmanager
    def take(self, since: float | None = None) -> Iterator[None]:
        """Raises Busy if none is free in time. The wait began now, or at that monotonic time."""
        give_up_at = (since or time.monotonic()) + self.wait_seconds
        while True:
            for path in self._paths:
                path.parent.mkdir(mode=0o700, exist_ok=True)  # a cleaner of /tmp may have been by
                with path.open("a") as file:
                    try:
                        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    except BlockingIOError:
                        continue
                    yield
                    return
            if time.monotonic() > give_up_at:
                raise Busy("Every compute slot is in use. Try again shortly.")
            time.sleep(_POLL_SECONDS)

    @contextmanager
    def take_spare(self) -> Iterator[None]:
        """Raises Busy at once, unless another slot is free too."""
        with self.take(since=-math.inf):
            with self.take(since=-math.inf):
                pass
            yield
