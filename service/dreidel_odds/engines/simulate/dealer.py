"""One batch of games, played to the end in passes of bounded work.

A pass takes every game that is at the earliest stage through a stretch of free play, in the lanes
or by walking the table, and then has the scalar rule play the spin that ended the stretch.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines import fast_paths
from dreidel_odds.engines.simulate.controls import Controls, close_stretches, open_stretches
from dreidel_odds.engines.simulate.games import OVER, Due, Games, read_stage, stage_of
from dreidel_odds.engines.simulate.general import play_handed_over, walk_stretches
from dreidel_odds.engines.simulate.lanes.layout import LARGEST_POT, fits_in_lanes
from dreidel_odds.engines.simulate.lanes.seating import new_seating, stretches_in_lanes
from dreidel_odds.engines.simulate.stage import NO_TABLES, StageTables, stage_tables
from dreidel_odds.engines.simulate.throws import is_plain, new_thrower, thresholds_of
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

_FEWEST_LANES = 8  # with fewer games than this, it is quicker to walk them one by one
_SHORTEST_STRETCH = 12  # and so it is where stretches average fewer throws than this


class Spent(NamedTuple):
    work: int
    overhead: int
    """What a batch costs besides, whatever its size: mostly its last games, which play on alone."""
    at_handovers: int
    """The part of the work that goes on ending stretches."""

    @property
    def total(self) -> int:
        return self.work + self.overhead


class _Stage(NamedTuple):
    players: int
    rules: Rules
    """Those of its free play."""
    tables: Callable[..., StageTables]
    lane_cost: int
    """0 if the lanes cannot play it."""
    scalar_cost: int
    handover_cost: int


_ANY_POT = NO_TABLES._replace(cap=LARGEST_POT)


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
        self._stage = cache(self._set_stage)
        # No table can be walked when all throw, so there the last game too stays in its lane.
        self._fewest_lanes = 1 if variant.is_simultaneous else _FEWEST_LANES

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
        mean_stretch = np.inf
        while (number := int(games.stages.max())) != OVER:
            stage, indices = self._stage(number), np.flatnonzero(games.stages == number)
            suits_lanes = stage.lane_cost and (
                stage.rules.simultaneous or mean_stretch >= _SHORTEST_STRETCH
            )
            in_lanes = suits_lanes and len(indices) >= self._fewest_lanes
            tables = stage.tables(with_martingales=True) if controls else NO_TABLES
            if not tables.martingales:
                tables = _ANY_POT if in_lanes else stage.tables(with_martingales=False)
            spin_cost = stage.lane_cost if in_lanes else _WALK_COST
            cap = min(tables.cap, LARGEST_POT)
            due = Due(indices, stage.players, self._rules, stage.rules, cap, _PASS // spin_cost)

            if controls and tables.martingales:
                open_stretches(games, due, tables.martingales, controls)
            if in_lanes:
                play = stretches_in_lanes(stage.rules.simultaneous)
                played, capacity = play(games, due, thrower, seating, self._fewest_lanes)
            else:
                played = capacity = walk_stretches(games, due, thrower, tables.moves)
            if controls and tables.martingales:
                close_stretches(games, due, tables.martingales, controls, tables.moves)
            due = due._replace(allowance=_PASS // stage.scalar_cost)
            slowly = play_handed_over(games, due, thrower)

            # The last games of a batch count as if they had filled the lanes.
            freely = played * (stage.lane_cost if suits_lanes else _WALK_COST)
            handovers = len(indices) * stage.handover_cost
            work = freely + slowly * stage.scalar_cost + handovers
            yield Spent(work, max(capacity * spin_cost - freely, 0) + _PASS_COST, handovers)
            if len(indices) >= len(games.stages) / 4:  # enough to tell of the next pass
                mean_stretch = (played + slowly) / len(indices)

    def _set_stage(self, number: int) -> _Stage:
        players, doubled = read_stage(number, self._rules)
        rules, pieces = free_rules(self._rules, doubled), self._variant.total_pieces
        has_lanes = self._has_lanes and fits_in_lanes(rules, players, pieces)
        throws_cost = (1 if is_plain(self._dreidel) else 2) * (players if rules.simultaneous else 1)
        shared_size = 1 << pieces.bit_length()  # so that games of about one size share their tables
        return _Stage(
            players=players,
            rules=rules,
            tables=cache(partial(stage_tables, rules, players, self._chances, shared_size)),
            lane_cost=throws_cost * has_lanes,
            scalar_cost=_SCALAR_COST + _SCALAR_COST_PER_PLAYER * players,
            handover_cost=_HANDOVER_COST + _HANDOVER_COST_PER_PLAYER * players,
        )
