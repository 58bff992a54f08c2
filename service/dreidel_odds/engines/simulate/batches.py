"""Shares a number of games out over threads, in a way that cannot change the answer."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from dreidel_odds.engines.result import Simulation

Outcome = TypeVar("Outcome")

# A batch is sized by the seats in all its games, since its memory goes by those.
_FEWEST_SEATS, _MOST_SEATS = 2**14, 2**16


def in_batches(
    play: Callable[[int, np.random.SeedSequence], Outcome],
    simulation: Simulation,
    seats: int,
    threads: int,
    played: int = 0,
    parts: int = 4,
) -> Iterator[Outcome]:
    """What `play(games, seed)` gives for each batch, in order. Only the request sets those two.

    The games follow on from so many that have been `played`. They are cut into at least so many
    `parts`, for threads to share, unless those would be tiny.
    """
    games, seed = simulation
    largest = min(max(-(-games // parts), _FEWEST_SEATS // seats), _MOST_SEATS // seats)
    size = math.ceil(games / math.ceil(games / largest))
    batches = (
        (min(size, games - first), np.random.SeedSequence(seed, spawn_key=[played + first]))
        for first in range(0, games, size)
    )
    if threads == 1 or games <= size:
        yield from (play(*batch) for batch in batches)
        return
    # Threads do not survive a fork, so the pool is new. Its `map` would hold every batch at once.
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Outcome]] = deque()
        for batch in batches:
            pending.append(pool.submit(play, *batch))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
