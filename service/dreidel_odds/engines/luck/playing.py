"""Plays a batch of games to its end with notes, in the same passes as the simulator does."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.luck.notes import Notes, new_notes, note_empty_hands, spin_and_note
from dreidel_odds.engines.luck.stretches import NotedWalk, noted, walk_and_note
from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.games import (
    PASS_WORK,
    Games,
    Pass,
    deal,
    may_be_free,
    passes,
    tier_of,
)
from dreidel_odds.engines.simulate.throws import Thrower, new_thrower, throw_into
from dreidel_odds.engines.simulate.transitions import TransitionTables
from dreidel_odds.game.state import STACKS, close_ranks, players_in
from dreidel_odds.game.table import rules_of
from dreidel_odds.jit.compiling import kernel


class _Prices(NamedTuple):
    walked_spin: float
    stretch: float
    scalar_spin: float


def play_with_notes(
    transitions: TransitionTables,
    leader_spins: int,
    spend: Callable[[float], None],
    count: int,
    seed: np.random.SeedSequence,
) -> tuple[Games, Notes]:
    """`spend` hears the cost of each pass, and may raise to stop."""
    games, thrower = deal(transitions.variant, count), new_thrower(transitions.variant, seed)
    notes = new_notes(games, leader_spins)
    for this_pass in passes(games, rules_of(transitions.variant)):
        players, (cap, walk, *_) = this_pass.players, transitions.for_walking(this_pass)
        throws = costs.NOTED_THROW * (players if this_pass.rules.simultaneous else 1)
        prices = _Prices(
            walked_spin=float(costs.NOTED_WALKED_SPIN),
            stretch=float(costs.NOTED_STRETCH + costs.NOTED_STRETCH_PER_PLAYER * players),
            scalar_spin=float(costs.NOTED_SPIN + costs.NOTED_SPIN_PER_PLAYER * players + throws),
        )
        noted_walk = noted(walk, this_pass.free_rules, players)
        work = _play_pass(games, this_pass._replace(cap=cap), thrower, noted_walk, notes, prices)
        spend(work + costs.PASS + len(walk) * prices.scalar_spin)
    spend(count * (costs.NOTED_GAME + costs.NOTED_GAME_PER_SEAT * games.starters))
    return games, notes


@kernel
def _play_pass(
    games: Games, this_pass: Pass, thrower: Thrower, walk: NotedWalk, notes: Notes, prices: _Prices
) -> float:
    """Play each game on to its next tier, until a pass's work is spent. Returns the work."""
    work, rules = 0.0, this_pass.rules
    for game in this_pass.games:
        table, tier = games.tables[game, : STACKS + this_pass.players], games.tiers[game]
        while tier == games.tiers[game]:
            if work >= PASS_WORK:
                return work
            note_empty_hands(games, game, table, notes)
            if may_be_free(table, this_pass):
                spins = walk_and_note(games, game, this_pass, thrower, walk, notes)
                work += prices.stretch + prices.walked_spin * spins
            else:
                throw_into(thrower, games.throws[game, : this_pass.players])
            spin_and_note(games, game, table, rules, notes)
            work += prices.scalar_spin
            tier = tier_of(table, rules, players_in(table))
        games.players[game], games.tiers[game] = close_ranks(table, games.owners[game]), tier
    return work
