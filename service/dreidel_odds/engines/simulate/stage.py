"""The tables of one stage: its free play, and the martingales that follow from that."""

import threading
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from dreidel_odds.engines.free_play import PASSES_THE_CAP, FreePlay, count_falls, tabulate
from dreidel_odds.engines.simulate.general import NO_MOVES, Moves, moves_of
from dreidel_odds.engines.simulate.martingales import Martingales, Unsettled, derive, look_ahead
from dreidel_odds.game.state import Rules
from dreidel_odds.game.stretches import count_phases

_KEPT_BYTES = 8 * 2**20
_PAYMENTS_OF_HEADROOM = 20
_NEGLIGIBLE_RATE = 1e-8
# An entry is one place's gain from one fall in one state. These bound the time to set a stage up.
_MOST_ENTRIES_TO_WALK = 1_000_000
_MOST_ENTRIES_TO_DERIVE = 80_000
_MOST_ENTRIES_WHEN_ALL_THROW = 250_000

Chances = tuple[tuple[int, Fraction], ...]


class StageTables(NamedTuple):
    cap: int
    """The largest pot that they cover."""
    moves: Moves
    martingales: Martingales | None


NO_TABLES = StageTables(-1, NO_MOVES, None)


def _size(tables: StageTables) -> int:
    return (
        1000
        + tables.moves.nbytes
        + (tables.martingales.by_place.nbytes if tables.martingales else 0)
    )


@cached(LRUCache(_KEPT_BYTES, getsizeof=_size), lock=threading.Lock())
def stage_tables(
    rules: Rules, players: int, chances: Chances, pieces: int, with_martingales: bool
) -> StageTables:
    """For rules with no clock, and at most this many pieces.

    With martingales, the cap rises until the pot all but never passes it.
    """
    entries_a_pot = (
        count_phases(rules, players) * count_falls(rules, players, len(chances)) * players
    )
    highest = pieces + players * (rules.ante + rules.shin_cost)
    cap = players * rules.ante + _PAYMENTS_OF_HEADROOM * max(rules.ante, rules.shin_cost)
    if with_martingales:
        most = _MOST_ENTRIES_WHEN_ALL_THROW if rules.simultaneous else _MOST_ENTRIES_TO_DERIVE
        while (cap := min(cap, highest)) * entries_a_pot <= most:
            free_play = tabulate(rules, players, dict(chances), cap)
            with suppress(Unsettled):
                if cap < highest and _rate_of_passing(free_play) > _NEGLIGIBLE_RATE:
                    cap += cap // 2
                    continue
                martingales = derive(free_play, turning=not rules.simultaneous)
                moves = moves_of(free_play, rules)
                if len(moves) or rules.simultaneous:
                    return StageTables(cap, moves, martingales)
            break
        return NO_TABLES
    if rules.simultaneous:
        return NO_TABLES
    cap = min(4 * cap, pieces, _MOST_ENTRIES_TO_WALK // entries_a_pot)
    moves = moves_of(tabulate(rules, players, dict(chances), cap), rules)
    return StageTables(cap, moves, None) if len(moves) else NO_TABLES


def _rate_of_passing(free_play: FreePlay) -> float:
    """The share of spins that would take the pot past the cap."""
    passing = ((free_play.outcomes == PASSES_THE_CAP) * free_play.chances).sum(axis=1)
    _, rate = look_ahead(free_play, passing[:, np.newaxis], lap=free_play.phases)
    return float(rate.max())
