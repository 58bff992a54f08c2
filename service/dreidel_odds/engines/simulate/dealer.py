"""One batch of games, played to the end in passes of bounded work.

A pass takes every game that is at the earliest stage through a stretch of free play, in the lanes
or by walking the table, and then has the scalar rule play the spin that ended the stretch.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines import fast_paths
from dreidel_odds.engines.simulate.controls import Controls, close_stretches, open_stretches
from dreidel_odds.engines.simulate.games import OVER, Due, Games, read_stage, stage_of
from dreidel_odds.engines.simulate.general import play_handed_over, walk_stretches
from dreidel_odds.engines.simulate.lanes.layout import LARGEST_PAYMENT, LARGEST_POT
from dreidel_odds.engines.simulate.lanes.seating import Seating, new_seating, stretches_in_lanes
from dreidel_odds.engines.simulate.stage import NO_TABLES, StageTables, stage_tables
from dreidel_odds.engines.simulate.throws import Thrower, new_thrower, thresholds_of
from dreidel_odds.game.state import Rules, close_ranks
from dreidel_odds.game.stretches import free_rules
from dreidel_odds.game.table import opening_table, rules_of, throw_chances
from dreidel_odds.game.variant import Variant

_PASS = 2**25

# What each step costs, in spins of a fair dreidel in the lanes. Set by profiling.
_WALK_COST = 6
_SCALAR_COST, _SCALAR_COST_PER_PLAYER = 30, 6
_HANDOVER_COST, _HANDOVER_COST_PER_PLAYER = 150, 25
_PASS_COST = 60_000

_FEWEST_LANES = 8  # with fewer games than this, it is quicker to play them one by one
_SHORTEST_STRETCH = 12  # and so it is where stretches average fewer throws than this


class Spent(NamedTuple):
    work: int
    overhead: int
    """What a batch costs besides, whatever its size: mostly its last games, which play on alone."""


class Dealer:
    """Deals and plays batches of one variant."""

    def __init__(self, variant: Variant) -> None:
        self._variant, self._rules = variant, rules_of(variant)
        self._dreidel = thresholds_of(variant)
        self._chances = tuple(throw_chances(variant).items())
        self._has_lanes = fast_paths.plays(fast_paths.LANES, variant)
        self._opening = opening_table(variant)
        self._seats = np.arange(variant.seats, dtype=np.uint8)
        self._players = close_ranks(self._opening, self._seats)
        self._tables = cache(self._find_tables)

    def deal(self, count: int) -> Games:
        throwers = self._variant.seats if self._rules.simultaneous else 1
        return Games(
            tables=np.tile(self._opening, (count, 1)),
            seats=np.tile(self._seats, (count, 1)),
            players=np.full(count, self._players, np.uint8),
            stages=np.full(count, stage_of(self._opening, self._rules, self._players), np.int16),
            throws=np.zeros((count, throwers), np.uint8),
            first_out=np.zeros(count, np.int64),
            starters=len(self._variant.seats_in),
        )

    def play(
        self, games: Games, seed: np.random.SeedSequence, controls: Controls | None = None
    ) -> Iterator[Spent]:
        """Play every game to its end, yielding the cost of each pass."""
        thrower, seating = new_thrower(self._dreidel, seed), new_seating(self._variant.seats)
        stretch = np.inf
        while (stage := int(games.stages.max())) != OVER:
            players, doubled = read_stage(stage, self._rules)
            rules = free_rules(self._rules, doubled)
            indices = np.flatnonzero(games.stages == stage)
            tables = self._tables(rules, players, True) if controls else NO_TABLES
            martingales = tables.martingales

            suits_lanes = self._suits_lanes(rules, players, stretch)
            in_lanes = suits_lanes and len(indices) >= _FEWEST_LANES
            if not martingales and not in_lanes:
                tables = self._tables(rules, players, False)
            cap = min(tables.cap, LARGEST_POT) if martingales or not in_lanes else LARGEST_POT
            due = Due(indices, players, self._rules, rules, cap, _PASS)

            if martingales and controls:
                open_stretches(games, due, martingales, controls)
            played, spent = self._play_freely(games, due, thrower, seating, tables, in_lanes)
            if martingales and controls:
                close_stretches(games, due, martingales, controls, tables.moves)
            scalar_cost = _SCALAR_COST + _SCALAR_COST_PER_PLAYER * players
            slowly = play_handed_over(games, due._replace(allowance=_PASS // scalar_cost), thrower)
            handovers = len(indices) * (_HANDOVER_COST + _HANDOVER_COST_PER_PLAYER * players)
            total = spent + slowly * scalar_cost + handovers
            # Games that would have been in the lanes, had there been more, count as if they were.
            is_tail = suits_lanes and not in_lanes
            lane_spins = (played + slowly * is_tail) * self._lane_cost(players, thrower)
            work = (
                handovers + lane_spins + slowly * scalar_cost * in_lanes if suits_lanes else total
            )
            yield Spent(work, max(total - work, 0) + _PASS_COST)
            if len(indices) >= _FEWEST_LANES:
                stretch = (played + slowly) / len(indices)

    def _play_freely(
        self,
        games: Games,
        due: Due,
        thrower: Thrower,
        seating: Seating,
        tables: StageTables,
        in_lanes: bool,
    ) -> tuple[int, int]:
        """Returns the spins played, and their cost."""
        if not in_lanes:
            due = due._replace(allowance=_PASS // _WALK_COST)
            played = walk_stretches(games, due, thrower, tables.moves)
            return played, played * _WALK_COST
        cost, together = self._lane_cost(due.players, thrower), self._rules.simultaneous
        played, capacity = stretches_in_lanes(together)(
            games, due._replace(allowance=_PASS // cost), thrower, seating, _FEWEST_LANES
        )
        return played, capacity * cost

    def _suits_lanes(self, rules: Rules, players: int, stretch: float) -> bool:
        fits = max(rules.ante, rules.shin_cost) * players <= LARGEST_PAYMENT
        return self._has_lanes and fits and (rules.simultaneous or stretch >= _SHORTEST_STRETCH)

    def _lane_cost(self, players: int, thrower: Thrower) -> int:
        return (1 if thrower.is_plain else 2) * (players if self._rules.simultaneous else 1)

    def _find_tables(self, rules: Rules, players: int, with_martingales: bool) -> StageTables:
        # Rounded up, so that games of about one size share their tables.
        pieces = 1 << self._variant.total_pieces.bit_length()
        return stage_tables(rules, players, self._chances, pieces, with_martingales)
