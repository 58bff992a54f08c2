"""Shares a number of games out over threads, in a way that cannot change the answer."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from dreidel_odds.engines.result import Simulation

Outcome = TypeVar("Outcome")


def in_batches(
    play: Callable[[int, np.random.SeedSequence], Outcome], simulation: Simulation, threads: int
) -> Iterator[Outcome]:
    """What `play(games, seed)` gives for each batch, in order. Only the request sets those two."""
    games, seed = simulation
    size = min(max(-(-games // 8), 1024), 8192)
    batches = (
        (min(size, games - first), np.random.SeedSequence(seed, spawn_key=[first]))
        for first in range(0, games, size)
    )
    if threads == 1 or games <= size:
        yield from (play(*batch) for batch in batches)
        return
    # Made afresh, as threads do not survive a fork. Its `map` would hold every batch at once.
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Outcome]] = deque()
        for batch in batches:
            pending.append(pool.submit(play, *batch))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
