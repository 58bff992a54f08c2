"""Plays a batch of games to its end.

A pass takes each game through a stretch of free play, in the lanes or by walking a table. The spin
that ends the stretch is then *handed over* to the scalar rule, with the throws already drawn.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines import fast_paths
from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.controls import Controls, close_stretches, open_stretches
from dreidel_odds.engines.simulate.games import (
    PASS_WORK,
    Games,
    Pass,
    may_be_free,
    passes,
    tier_of,
)
from dreidel_odds.engines.simulate.lanes.kernels import LARGEST_POT, lane_type
from dreidel_odds.engines.simulate.lanes.occupancy import new_occupancy, stretches_in_lanes
from dreidel_odds.engines.simulate.throws import Thrower, new_thrower, throw_into
from dreidel_odds.engines.simulate.transitions import NO_TRANSITIONS, TransitionTables
from dreidel_odds.engines.simulate.walking import walk_stretches
from dreidel_odds.game.spin import spin
from dreidel_odds.game.state import SPINS, STACKS, close_ranks, players_in
from dreidel_odds.game.table import rules_of
from dreidel_odds.jit.compiling import kernel

_FEWEST_LANES = 4  # with fewer games than this, it is quicker to walk them one by one
_ANY_POT = NO_TRANSITIONS._replace(cap=LARGEST_POT)


class Cost(NamedTuple):
    """Of one pass."""

    playing: float
    """The part that grows with the number of games."""
    reading: float
    """What it costs to read the controls, or would if they were read."""
    total: float
    """With what a batch costs whatever its size, such as lanes left idle by its last games."""


def play(
    games: Games,
    transitions: TransitionTables,
    seed: np.random.SeedSequence,
    controls: Controls | None = None,
    first_throws: Sequence[int] = (),
) -> Iterator[Cost]:
    """Yields after each pass, so that the caller can meter it or give up.

    With `first_throws`, the games take those in turn for their first spin.
    """
    variant, rules = transitions.variant, rules_of(transitions.variant)
    thrower, occupancies = new_thrower(variant, seed), {}
    has_lanes, pieces = fast_paths.plays(fast_paths.LANES, variant), variant.total_pieces
    # No table can be walked when all throw, so there the last game too stays in its lane.
    fewest_lanes = 1 if rules.simultaneous else _FEWEST_LANES
    lane_cost = costs.LANE_THROW if thrower.is_plain else costs.LOADED_LANE_THROW
    if first_throws:
        games.throws[:, 0] = np.resize(first_throws, len(games.throws))
        _play_handed_over(games, next(passes(games, rules)), thrower, 0)
    for this_pass in passes(games, rules):
        players, count = this_pass.players, len(this_pass.games)
        dtype = lane_type(this_pass.free_rules, players, pieces) if has_lanes else None
        in_lanes = dtype is not None and count >= fewest_lanes
        tabulated = transitions.with_martingales(this_pass) if controls else NO_TRANSITIONS
        if not tabulated.martingales:
            tabulated = _ANY_POT if in_lanes else transitions.for_walking(this_pass)
        in_a_lane = (lane_cost + costs.LANE_PAYOUT) * players if rules.simultaneous else lane_cost
        quickest = in_a_lane if dtype else costs.WALKED_SPIN
        spin_cost = quickest if in_lanes else costs.WALKED_SPIN
        scalar_cost = costs.SCALAR_SPIN + costs.SCALAR_SPIN_PER_PLAYER * players
        cap, allowance = min(tabulated.cap, LARGEST_POT), int(PASS_WORK / spin_cost)
        this_pass = this_pass._replace(cap=cap, allowance=allowance)

        if controls and tabulated.martingales:
            open_stretches(games, this_pass, tabulated.martingales, controls)
        if dtype and in_lanes:
            if dtype not in occupancies:
                occupancies[dtype] = new_occupancy(games.starters, dtype)
            play_in_lanes, occupancy = stretches_in_lanes(rules.simultaneous), occupancies[dtype]
            free_spins, paid_for = play_in_lanes(games, this_pass, thrower, occupancy, fewest_lanes)
        else:
            free_spins = paid_for = walk_stretches(games, this_pass, thrower, tabulated.walk)
        if controls and tabulated.martingales:
            close_stretches(games, this_pass, tabulated.martingales, controls, tabulated.walk)
        scalar_spins = _play_handed_over(games, this_pass, thrower, int(PASS_WORK / scalar_cost))

        handovers = count * (costs.HANDOVER + costs.HANDOVER_PER_PLAYER * players)
        slow = handovers + scalar_spins * scalar_cost
        if rules.loan:
            loans = int(np.abs(games.borrowed).sum()) // (2 * rules.loan)
            slow += loans * costs.LANE_LOAN_PER_PLAYER * players
            games.borrowed.fill(0)
        reading = count * (costs.READING + costs.READING_PER_PLAYER * players)
        total = slow + paid_for * spin_cost + costs.PASS + (reading if tabulated.martingales else 0)
        yield Cost(slow + free_spins * quickest, reading, total)
    setting_up = len(games.tables) * (costs.GAME + costs.GAME_PER_SEAT * games.starters)
    yield Cost(setting_up, 0, setting_up)


@kernel
def _play_handed_over(games: Games, this_pass: Pass, thrower: Thrower, allowance: int) -> int:
    """Play each game's throws by the scalar rule, and go on for as long as play is not free.

    Returns the spins that took, besides the first of each game.
    """
    played = 0
    for game in this_pass.games:
        table, throws = games.tables[game, : STACKS + this_pass.players], games.throws[game]
        while True:
            spin(table, this_pass.rules, throws)
            tier = tier_of(table, this_pass.rules, players_in(table))
            if tier != games.tiers[game] or played >= allowance or may_be_free(table, this_pass):
                break
            throw_into(thrower, throws[: this_pass.players])
            played += 1
        if this_pass.players == games.starters:
            games.first_out[game] = table[SPINS]
        games.players[game], games.tiers[game] = close_ranks(table, games.owners[game]), tier
    return played
