"""The search's fast path, for simultaneous play when no seat is followed.

Five players' spin has 1,024 outcomes, nearly all of which lead somewhere seen before. Lanes give
each result a key, and the scalar rule is asked only about keys that are new.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.exact.expand import (
    OUTCOMES_PER_SLICE,
    Workspace,
    add_move,
    follow,
    open_row,
)
from dreidel_odds.engines.exact.positions import scramble
from dreidel_odds.engines.together import ByLane, spin_together_in_lanes
from dreidel_odds.game.state import POT, STACKS, Rules, Table, is_over, players_in
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import LANES, STRIPS, get, put

_MOST_KEYS = 2**20


class KeyCache(NamedTuple):
    """What it takes to recognise a result without building its position."""

    base: int
    """More than any stack plus 1, and than any pot."""
    before: ByLane
    after: ByLane
    keys: NDArray[np.uint64]
    seen: NDArray[np.uint64]
    """Direct-mapped: a key, and the number of its position."""


def new_key_cache(seats: int, base: int, positions: int) -> KeyCache:
    return KeyCache(
        base=base,
        before=simd.zeros((seats, LANES), np.uint16),
        after=simd.zeros((seats, LANES), np.uint16),
        keys=simd.zeros((1, LANES), np.uint64),
        seen=np.zeros((min(1 << (8 * positions).bit_length(), _MOST_KEYS), 2), np.uint64),
    )


@kernel
def expand_sorted(
    work: Workspace, cache: KeyCache, rules: Rules, number: int, stop: int
) -> tuple[int, int]:
    """As `expand`."""
    tried = 0
    while number < stop and tried < OUTCOMES_PER_SLICE and open_row(work, number):
        position = work.found.tables[number]
        throwers = players_in(position)
        outcomes = 0 if is_over(position) else work.outcomes.counts[throwers]
        for outcome in range(outcomes):
            if outcome % LANES == 0:
                throws = work.outcomes.throws[outcome // LANES]
                for strip in range(STRIPS):
                    _find_keys(cache, strip, rules, position, throwers, throws)
            key = cache.keys[0, outcome % LANES]
            seen = cache.seen[scramble(key) & (len(cache.seen) - 1)]
            if seen[0] != key:
                seen[0], seen[1] = key, follow(work, rules, number, throwers, outcome)
            add_move(work, number, seen[1], work.outcomes.chances[throwers, outcome])
        number, tried = number + 1, tried + outcomes
    return number, tried


@inline_kernel
def _find_keys(
    cache: KeyCache, strip: int, rules: Rules, position: Table, players: int, throws: ByLane
) -> None:
    """A key has the pot and the sorted stacks as its digits. It is never 0, as someone is in."""
    before, after = cache.before[:players], cache.after
    blank = get(before, 0, strip)
    for place in range(players):
        put(before, place, strip, simd.full_like(blank, position[STACKS + place]))
    pot, _ = spin_together_in_lanes(
        before, strip, simd.full_like(blank, position[POT]), throws, rules, after
    )
    key = simd.astype(pot, np.uint64)
    for place in range(len(after)):  # a selection sort, richest first
        richest = get(after, place, strip)
        for other in range(place + 1, players):
            rival = get(after, other, strip)
            put(after, other, strip, simd.minimum(richest, rival))
            richest = simd.maximum(richest, rival)
        key = key * cache.base + simd.astype(richest * (place < players), np.uint64)
    put(cache.keys, 0, strip, key)
