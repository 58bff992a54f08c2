"""One batch of games, played to the end with notes, a stage at a time in passes of bounded work."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.gelt.notes import Notes, new_notes, note_empty_hands, spin_and_note
from dreidel_odds.engines.gelt.stretches import NotedMoves, noted, walk_and_note
from dreidel_odds.engines.simulate.dealer import Dealer
from dreidel_odds.engines.simulate.games import OVER, Due, Games, read_stage, stage_of
from dreidel_odds.engines.simulate.stage import stage_tables
from dreidel_odds.engines.simulate.throws import Thrower, new_thrower, thresholds_of, throw_into
from dreidel_odds.game.state import POT, STACKS, close_ranks, players_in, richest
from dreidel_odds.game.stretches import free_rules
from dreidel_odds.game.table import rules_of, throw_chances
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit.compiling import kernel

_PASS = 2**25

# What each step costs, in the units of `Budget.spins`. Set by profiling.
WALK_COST = 12
_STRETCH_COST, _STRETCH_COST_PER_PLAYER = 100, 10
_SCALAR_COST, _SCALAR_COST_PER_PLAYER = 50, 8
_COST_PER_THROWER = 12
_GAME_COST, _GAME_COST_PER_SEAT = 600, 100


class Batch(NamedTuple):
    games: Games
    notes: Notes


class NoteTaker:
    """Plays batches of one variant."""

    def __init__(self, variant: Variant, leader_spins: int) -> None:
        self._variant, self._rules, self._leader_spins = variant, rules_of(variant), leader_spins
        self._dealer, self._dreidel = Dealer(variant), thresholds_of(variant)
        self._chances = tuple(throw_chances(variant).items())
        self._stage = cache(self._set_up_stage)

    def play(self, count: int, seed: np.random.SeedSequence, spend: Callable[[int], None]) -> Batch:
        """`spend` hears the cost of each pass, and may raise to stop."""
        games, thrower = self._dealer.deal(count), new_thrower(self._dreidel, seed)
        notes = new_notes(games, self._leader_spins)
        while (stage := int(games.stages.max())) != OVER:
            due, noted_moves = self._stage(stage)
            due = due._replace(games=np.flatnonzero(games.stages == stage))
            spend(_play_stage(games, due, thrower, noted_moves, notes))
        spend(count * (_GAME_COST + _GAME_COST_PER_SEAT * self._variant.seats))
        return Batch(games, notes)

    def _set_up_stage(self, stage: int) -> tuple[Due, NotedMoves]:
        players, doubled = read_stage(stage, self._rules)
        rules, pieces = free_rules(self._rules, doubled), self._variant.total_pieces
        cap, moves, _ = stage_tables(rules, players, self._chances, 1 << pieces.bit_length(), False)
        no_games = np.zeros(0, np.intp)
        return Due(no_games, players, self._rules, rules, cap, _PASS), noted(moves, rules, players)


@kernel
def _play_stage(
    games: Games, due: Due, thrower: Thrower, noted_moves: NotedMoves, notes: Notes
) -> int:
    """Play each game on to its next stage, until the allowance is spent. Returns the work."""
    work, throwers = 0, due.players if due.rules.simultaneous else 1
    for index, game in enumerate(due.games):
        table, stage = games.tables[game, : STACKS + due.players], games.stages[game]
        alone = Due(due.games[index : index + 1], *due[1:])
        while stage == games.stages[game]:
            if work >= due.allowance:
                return work
            note_empty_hands(games, game, table, notes)
            # Where no one holds more than an ante, a stretch would end at once.
            if table[POT] <= due.cap and richest(table[STACKS:]) > due.free_rules.ante:
                work += WALK_COST * walk_and_note(games, alone, thrower, noted_moves, notes)
                work += _STRETCH_COST + _STRETCH_COST_PER_PLAYER * due.players
            else:
                throw_into(thrower, games.throws[game, :throwers])
            spin_and_note(games, game, table, due.rules, notes)
            work += _SCALAR_COST + _SCALAR_COST_PER_PLAYER * due.players
            work += _COST_PER_THROWER * throwers
            stage = stage_of(table, due.rules, players_in(table))
        games.players[game], games.stages[game] = close_ranks(table, games.seats[game]), stage
    return work
