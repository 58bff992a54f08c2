"""What is noted of each game while it is played, and the kernels that note it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.simulate.games import Games
from dreidel_odds.game.ending import final_pieces, mark_winners
from dreidel_odds.game.letters import FACES
from dreidel_odds.game.spin import act, begin_spin, finish_spin
from dreidel_odds.game.state import FACE, OUT, POT, SHIN, SPINS, STACKS, TURN, Rules, Table
from dreidel_odds.jit.compiling import inline_kernel, kernel

Counts = NDArray[np.int64]
Marks = NDArray[np.bool_]


class Notes(NamedTuple):
    """Each array has a row for each game, but for the last two."""

    throws: Counts
    """How often each face fell."""
    gains: Counts
    """What each face brought, over all its throws."""
    pots: Counts
    """The sum of the pots that the spins found."""
    peak_pot: Counts
    held_nothing: Marks
    """For each starter, whether they were in with no pieces as some spin began."""
    led: Marks
    """For each starter, whether they held the most after `leader_spins` in a game that went on."""
    first_out_by_shin: Marks
    leader_spins: int
    stacks_before: Counts
    leaders: Marks
    """These two are room to work in, by place at one table."""


def new_notes(games: Games, leader_spins: int) -> Notes:
    count, seats = games.owners.shape
    return Notes(
        throws=np.zeros((count, len(FACES)), np.int64),
        gains=np.zeros((count, len(FACES)), np.int64),
        pots=np.zeros(count, np.int64),
        peak_pot=np.zeros(count, np.int64),
        held_nothing=np.zeros((count, seats), np.bool_),
        led=np.zeros((count, seats), np.bool_),
        first_out_by_shin=np.zeros(count, np.bool_),
        leader_spins=leader_spins,
        stacks_before=np.zeros(seats, np.int64),
        leaders=np.zeros(seats, np.bool_),
    )


@inline_kernel
def note_empty_hands(games: Games, game: int, table: Table, notes: Notes) -> None:
    for place, stack in enumerate(table[STACKS:]):
        if stack == 0:
            notes.held_nothing[game, games.owners[game, place]] = True


@inline_kernel
def spin_and_note(games: Games, game: int, table: Table, rules: Rules, notes: Notes) -> None:
    """Play a game's throws one step of the rule at a time, and look in between."""
    stacks, throws = table[STACKS:], games.throws[game]
    first, throwers = (0, len(stacks)) if rules.simultaneous else (int(table[TURN]), 1)
    notes.pots[game] += table[POT]
    notes.peak_pot[game] = max(notes.peak_pot[game], table[POT])
    if table[SPINS] == notes.leader_spins:
        mark_winners(table, notes.leaders)
        for place in range(len(stacks)):
            notes.led[game, games.owners[game, place]] = notes.leaders[place]

    begin_spin(table, rules)
    for thrower in range(throwers):
        notes.stacks_before[thrower] = stacks[first + thrower]
    goes_on = act(table, rules, throws)
    for thrower in range(throwers):
        face = throws[thrower] & FACE
        notes.throws[game, face] += 1
        notes.gains[game, face] += max(stacks[first + thrower], 0) - notes.stacks_before[thrower]
    finish_spin(table, rules, throws, goes_on)

    if len(stacks) == games.starters:
        games.first_out[game] = table[SPINS]
        for thrower in range(throwers):
            if stacks[first + thrower] == OUT and throws[thrower] & FACE == SHIN:
                notes.first_out_by_shin[game] = True


def pieces_taken_home(games: Games) -> Counts:
    """A row for each game and a column for each starter, once all the games are over."""
    pieces = np.zeros(games.owners.shape, np.int64)
    _take_home(games, pieces)
    return pieces


@kernel
def _take_home(games: Games, pieces: Counts) -> None:
    for game, players in enumerate(games.players):
        for place in range(players):
            pieces[game, games.owners[game, place]] = final_pieces(games.tables[game], place)
