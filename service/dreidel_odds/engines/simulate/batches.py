"""Shares a number of games out over threads, in a way that cannot change the answer."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import pairwise, takewhile
from typing import TypeVar

import numpy as np

from dreidel_odds.engines.result import Simulation

Batch = TypeVar("Batch")

# A batch is sized by the seats in all its games, since its memory goes by those.
SMALL, LARGE = 2**13, 2**16
_GROWTH = 5  # between those sizes, a batch adds this part of the games so far
_GAMES_FOR_A_ROW, _SEATS_FOR_A_ROW = 5_600, 24_600
"""So many games give most rows their median. A small table's chances are noisier, and get more."""
_WORK_FOR_THE_FIRST = 6e7


def size_of_the_first(seats: int, work_a_game: float) -> int:
    """Each batch has an overhead, so the first is all that a row needs, if that is quick."""
    for_a_row = max(_GAMES_FOR_A_ROW, _SEATS_FOR_A_ROW // seats)
    return min(int(round(_WORK_FOR_THE_FIRST / work_a_game, -2)), for_a_row)


def in_batches(
    play: Callable[[int, np.random.SeedSequence], Batch],
    simulation: Simulation,
    seats: int,
    threads: int,
    first_size: int,
    played: int = 0,
) -> Iterator[Batch]:
    """What `play(games, seed)` gives for each batch, in order, after so many games `played`.

    The cuts do not depend on how many games there are to be. So a run that was taken further, by
    whole batches, has played the same games as one that was asked for that many at once.
    """
    games, seed = simulation
    last = played + games
    firsts = list(takewhile(lambda cut: cut < last, _cuts(seats, first_size, played)))
    batches = (
        (end - first, np.random.SeedSequence(seed, spawn_key=[first]))
        for first, end in pairwise([*firsts, last])
    )
    if threads == 1 or len(firsts) == 1:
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


def in_whole_batches(games: int, seats: int, first_size: int) -> int:
    """Rounded up."""
    return next(cut for cut in _cuts(seats, first_size, 0) if cut >= games)


def _cuts(seats: int, first_size: int, games: int) -> Iterator[int]:
    """The next batches are small, for threads to share and for a run that can stop early."""
    while True:
        yield games
        games += min(max(first_size - games, games // _GROWTH, SMALL // seats), LARGE // seats)
