"""Notes on a stretch of free play, which the simulator walks without looking at any spin.

In free play the pot follows from the throws alone, so they are read a second time afterwards.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.free_play import RICH, state_of
from dreidel_odds.engines.gelt.notes import Notes
from dreidel_odds.engines.simulate.games import Due, Games
from dreidel_odds.engines.simulate.general import NEXT_ROW, ROWS_A_STATE, Moves, walk_stretches
from dreidel_odds.engines.simulate.throws import Thrower
from dreidel_odds.game.spin import act, begin_spin
from dreidel_odds.game.state import FACE, SPINS, STACKS, TURN, Rules, Table, Throws
from dreidel_odds.game.stretches import count_phases, set_up
from dreidel_odds.jit.compiling import inline_kernel, kernel


class NotedMoves(NamedTuple):
    """The simulator's moves, and what there is to note of each."""

    moves: Moves
    pots: NDArray[np.int32]
    gains: NDArray[np.int32]
    """From the face alone."""


def noted(moves: Moves, rules: Rules, players: int) -> NotedMoves:
    states, throws = np.divmod(np.arange(len(moves), dtype=np.int32), ROWS_A_STATE)
    pots, _ = np.divmod(states, count_phases(rules, players))
    return NotedMoves(moves, pots, gains_when_rich(rules, players, pots, throws))


def gains_when_rich(
    rules: Rules, players: int, pots: NDArray[np.int32], throws: NDArray[np.int32]
) -> NDArray[np.int32]:
    """What each throw gains from each pot. When all throw, the others' throws are left at 0."""
    gains, table = np.zeros_like(pots), np.zeros(STACKS + players, np.int64)
    _try_throws(rules, table, np.zeros(players, np.uint8), pots, throws, gains)
    return gains


@kernel
def _try_throws(
    rules: Rules,
    table: Table,
    thrown: Throws,
    pots: NDArray[np.int32],
    throws: NDArray[np.int32],
    gains: NDArray[np.int32],
) -> None:
    for case in range(len(gains)):
        set_up(table, pots[case], 0)
        table[TURN], thrown[0] = 0, throws[case]
        for cell in range(STACKS, len(table)):
            table[cell] = RICH
        begin_spin(table, rules)
        before = table[STACKS]
        act(table, rules, thrown)
        gains[case] = table[STACKS] - before


@inline_kernel
def walk_and_note(
    games: Games, due: Due, thrower: Thrower, noted_moves: NotedMoves, notes: Notes
) -> int:
    """Walk a stretch of the one game that is due, and return its spins.

    It ends before anything else worth a note: the time to see who leads, or a newly empty hand.
    """
    game = due.games[0]
    table = games.tables[game, : STACKS + due.players]
    row = state_of(table, due.free_rules) * ROWS_A_STATE
    first = int(thrower.used[0]) % len(thrower.stream)
    allowed = len(thrower.stream) - first - 1  # any more, and fresh throws would overwrite these
    if table[SPINS] <= notes.leader_spins:
        allowed = min(allowed, notes.leader_spins - table[SPINS])
    briefly = Due(due.games, due.players, due.rules, due.free_rules, due.cap, allowed)

    _adjust_stacks(games, game, table, notes, -1)
    spins = walk_stretches(games, briefly, thrower, noted_moves.moves)
    _adjust_stacks(games, game, table, notes, 1)
    _note_throws(thrower.stream[first : first + spins], np.uint64(row), noted_moves, notes, game)
    return spins


@inline_kernel
def _adjust_stacks(games: Games, game: int, table: Table, notes: Notes, pieces: int) -> None:
    """With a piece held back, a player seems short on the spin that first empties their hand."""
    for place in range(len(table) - STACKS):
        table[STACKS + place] += pieces * (not notes.held_nothing[game, games.seats[game, place]])


@inline_kernel
def _note_throws(
    throws: NDArray[np.uint16], row: np.uint64, noted_moves: NotedMoves, notes: Notes, game: int
) -> None:
    counts, gains = notes.throws[game], notes.gains[game]
    pots, peak = notes.pots[game], notes.peak_pot[game]
    for throw in throws:
        move, face = row + np.uint64(throw), np.uint64(throw & FACE)
        counts[face] += 1
        gains[face] += noted_moves.gains[move]
        pots, peak = pots + noted_moves.pots[move], max(peak, noted_moves.pots[move])
        row = np.uint64(noted_moves.moves[move, NEXT_ROW])
    notes.pots[game], notes.peak_pot[game] = pots, peak
