"""Notes on a stretch of free play, which the simulator walks without looking at any spin.

In free play the pot follows from the throws alone, so they are read a second time afterwards.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.luck.notes import Notes
from dreidel_odds.engines.simulate.free_play import RICH, state_of
from dreidel_odds.engines.simulate.games import Games, Pass
from dreidel_odds.engines.simulate.throws import Thrower
from dreidel_odds.engines.simulate.walking import NEXT_ROW, ROWS_A_STATE, Walk, walk_a_stretch
from dreidel_odds.game.spin import act, begin_spin
from dreidel_odds.game.state import FACE, SPINS, STACKS, TURN, Rules, Table, Throws
from dreidel_odds.game.stretches import count_phases, set_up, spins_before_a_clock
from dreidel_odds.jit.compiling import inline_kernel, kernel


class NotedWalk(NamedTuple):
    """The simulator's walk table, and what there is to note for each of its rows."""

    table: Walk
    pots: NDArray[np.int32]
    gains: NDArray[np.int64]
    """What the face alone brings the spinner."""


def noted(walk: Walk, rules: Rules, players: int) -> NotedWalk:
    states, throws = np.divmod(np.arange(len(walk), dtype=np.int32), ROWS_A_STATE)
    pots, _ = np.divmod(states, count_phases(rules, players))
    return NotedWalk(walk, pots, gains_when_rich(rules, players, pots, throws))


def gains_when_rich(
    rules: Rules, players: int, pots: NDArray[np.int32], throws: NDArray[np.int32]
) -> NDArray[np.int64]:
    """What each throw gains from each pot. When all throw, the others' throws are left at 0."""
    gains, table = np.zeros(len(pots), np.int64), np.zeros(STACKS + players, np.int64)
    _try_throws(rules, table, np.zeros(players, np.uint8), pots, throws, gains)
    return gains


@kernel
def _try_throws(
    rules: Rules,
    table: Table,
    thrown: Throws,
    pots: NDArray[np.int32],
    throws: NDArray[np.int32],
    gains: NDArray[np.int64],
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
    games: Games, game: int, this_pass: Pass, thrower: Thrower, walk: NotedWalk, notes: Notes
) -> int:
    """Walk a stretch of one game, and return its spins.

    It ends before anything else worth a note: the time to see who leads, or a newly empty hand.
    """
    table, rules = games.tables[game, : STACKS + this_pass.players], this_pass.free_rules
    row = state_of(table, rules) * ROWS_A_STATE
    first = int(thrower.used[0]) % len(thrower.stream)
    drawn = len(thrower.stream) - first - 1  # any more, and fresh throws would overwrite these
    allowed = min(drawn, spins_before_a_clock(table, this_pass.rules))
    if table[SPINS] <= notes.leader_spins:
        allowed = min(allowed, notes.leader_spins - table[SPINS])

    _adjust_stacks(games, game, table, notes, -1)
    spins, games.throws[game, 0] = walk_a_stretch(table, rules, walk.table, thrower, allowed)
    _adjust_stacks(games, game, table, notes, 1)
    _note_throws(thrower.stream[first : first + spins], np.uint64(row), walk, notes, game)
    return spins


@inline_kernel
def _adjust_stacks(games: Games, game: int, table: Table, notes: Notes, pieces: int) -> None:
    """With a piece held back, a player seems short on the spin that first empties their hand."""
    for place in range(len(table) - STACKS):
        table[STACKS + place] += pieces * (not notes.held_nothing[game, games.owners[game, place]])


@inline_kernel
def _note_throws(
    throws: NDArray[np.uint16], row: np.uint64, walk: NotedWalk, notes: Notes, game: int
) -> None:
    counts, gains = notes.throws[game], notes.gains[game]
    pots, peak = notes.pots[game], notes.peak_pot[game]
    for throw in throws:
        entry, face = row + np.uint64(throw), np.uint64(throw & FACE)
        counts[face] += 1
        gains[face] += walk.gains[entry]
        pots, peak = pots + walk.pots[entry], max(peak, walk.pots[entry])
        row = np.uint64(walk.table[entry, NEXT_ROW])
    notes.pots[game], notes.peak_pot[game] = pots, peak
