"""Shares a number of games out over threads, in a way that cannot change the answer."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, pairwise, takewhile
from typing import TypeVar

import numpy as np

from dreidel_odds.engines.result import Simulation

Batch = TypeVar("Batch")

# A batch is sized by the seats in all its games, since its memory goes by those.
SMALL, LARGE = 2**13, 2**16
_GROWTH = 5  # between those sizes, a batch adds this part of the games so far


def in_batches(
    play: Callable[[int, np.random.SeedSequence], Batch],
    simulation: Simulation,
    seats: int,
    threads: int,
    played: int = 0,
    smallest: int = SMALL,
) -> Iterator[Batch]:
    """What `play(games, seed)` gives for each batch, in order, after so many games `played`.

    The cuts do not depend on how many games there are to be. So a run that was taken further, by
    whole batches, has played the same games as one that was asked for that many at once.
    """
    games, seed = simulation
    last = played + games
    firsts = takewhile(lambda cut: cut < last, _cuts(seats, played, smallest))
    batches = (
        (end - first, np.random.SeedSequence(seed, spawn_key=[first]))
        for first, end in pairwise(chain(firsts, [last]))
    )
    if threads == 1 or games * seats <= smallest:
        yield from (play(*batch) for batch in batches)
        return
    # Threads do not survive a fork, so the pool is new. Its `map` would hold every batch at once.
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Batch]] = deque()
        for batch in batches:
            pending.append(pool.submit(play, *batch))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def in_whole_batches(games: int, seats: int) -> int:
    """Rounded up."""
    return next(cut for cut in _cuts(seats, 0, SMALL) if cut >= games)


def _cuts(seats: int, games: int, smallest: int) -> Iterator[int]:
    """The first batches are small, for threads to share and for a run that can stop early."""
    while True:
        yield games
        games += min(max(games // _GROWTH, smallest // seats), LARGE // seats)
