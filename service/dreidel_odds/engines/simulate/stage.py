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
from dreidel_odds.game.state import UNLIMITED, Rules
from dreidel_odds.game.stretches import count_phases

_KEPT_BYTES = 16 * 2**20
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


def stage_tables(
    rules: Rules, players: int, chances: Chances, pieces: int, with_martingales: bool
) -> StageTables:
    """For rules with no clock, and at most this many pieces."""
    if not with_martingales:
        return NO_TABLES if rules.simultaneous else _for_walking(rules, players, chances, pieces)
    # Games of any size share their tables, unless only the number of pieces holds the pot down.
    shared = _with_martingales(rules, players, chances, UNLIMITED)
    highest = pieces + players * (rules.ante + rules.shin_cost)
    return shared if shared.martingales else _with_martingales(rules, players, chances, highest)


def _size(tables: StageTables) -> int:
    martingales = tables.martingales.by_place.nbytes if tables.martingales else 0
    return 1000 + tables.moves.nbytes + martingales


@cached(LRUCache(_KEPT_BYTES / 4, getsizeof=_size), lock=threading.Lock())
def _for_walking(rules: Rules, players: int, chances: Chances, pieces: int) -> StageTables:
    affordable = _MOST_ENTRIES_TO_WALK // _entries_a_pot(rules, players, chances)
    cap = min(4 * _usual_cap(rules, players), pieces, affordable)
    moves = moves_of(tabulate(rules, players, dict(chances), cap), rules)
    return StageTables(cap, moves, None) if len(moves) else NO_TABLES


@cached(LRUCache(_KEPT_BYTES, getsizeof=_size), lock=threading.Lock())
def _with_martingales(rules: Rules, players: int, chances: Chances, highest: int) -> StageTables:
    """The cap rises until the pot all but never passes it, or to the highest pot there can be."""
    most = _MOST_ENTRIES_WHEN_ALL_THROW if rules.simultaneous else _MOST_ENTRIES_TO_DERIVE
    cap = min(_usual_cap(rules, players), highest)
    with suppress(Unsettled):
        while cap * _entries_a_pot(rules, players, chances) <= most:
            free_play = tabulate(rules, players, dict(chances), cap)
            if cap == highest or _rate_of_passing(free_play) <= _NEGLIGIBLE_RATE:
                moves = moves_of(free_play, rules)
                if not (len(moves) or rules.simultaneous):
                    break
                return StageTables(cap, moves, derive(free_play, turning=not rules.simultaneous))
            cap = min(cap + cap // 2, highest)
    return NO_TABLES


def _usual_cap(rules: Rules, players: int) -> int:
    return players * rules.ante + _PAYMENTS_OF_HEADROOM * max(rules.ante, rules.shin_cost)


def _entries_a_pot(rules: Rules, players: int, chances: Chances) -> int:
    return count_phases(rules, players) * count_falls(rules, players, len(chances)) * players


def _rate_of_passing(free_play: FreePlay) -> float:
    """The share of spins that would take the pot past the cap."""
    passing = ((free_play.outcomes == PASSES_THE_CAP) * free_play.chances).sum(axis=1)
    _, rate = look_ahead(free_play, passing[:, np.newaxis], lap=free_play.phases)
    return float(rate.max())
