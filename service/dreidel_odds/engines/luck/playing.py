"""Plays a batch of games to its end, in the same passes as the simulator, and takes notes.

The simulator walks a stretch of free play without looking at any spin. There the pot follows from
the rows of the walk that were taken, so those are read afterwards.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.free_play import RICH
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
from dreidel_odds.engines.simulate.walking import ROWS_A_STATE, Walk, walk_a_stretch
from dreidel_odds.game.letters import FACES
from dreidel_odds.game.spin import act, begin_spin, final_pieces, finish_spin, mark_winners
from dreidel_odds.game.state import (
    FACE,
    OUT,
    POT,
    SHIN,
    SPINS,
    STACKS,
    TURN,
    Rules,
    Table,
    Throws,
    close_ranks,
    players_in,
)
from dreidel_odds.game.stretches import count_phases, set_up, spins_before_a_clock
from dreidel_odds.game.table import rules_of
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel, kernel

Counts = NDArray[np.int64]
Marks = NDArray[np.bool_]

GAINS = len(FACES)
_BY_FACE = 2 * len(FACES)


class Notes(NamedTuple):
    """Each array has a row for each game, but for the last two."""

    by_face: Counts
    """How often each face fell, and then from `GAINS` on, what each brought in all."""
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


class _NotedWalk(NamedTuple):
    """The simulator's walk table, and what there is to note for each of its rows."""

    table: Walk
    pots: NDArray[np.int32]
    by_face: Counts
    """What one such spin adds to `Notes.by_face`."""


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
    notes = _new_notes(games, leader_spins)
    for this_pass in passes(games, rules_of(transitions.variant)):
        players, (cap, walk, *_) = this_pass.players, transitions.for_walking(this_pass)
        throws = costs.NOTED_THROW * (players if this_pass.rules.simultaneous else 1)
        prices = _Prices(
            walked_spin=float(costs.NOTED_WALKED_SPIN),
            stretch=float(costs.NOTED_STRETCH + costs.NOTED_STRETCH_PER_PLAYER * players),
            scalar_spin=float(costs.NOTED_SPIN + costs.NOTED_SPIN_PER_PLAYER * players + throws),
        )
        noted_walk = _noted(walk, this_pass.free_rules, players)
        work = _play_pass(games, this_pass._replace(cap=cap), thrower, noted_walk, notes, prices)
        spend(work + costs.PASS + len(walk) * prices.scalar_spin)
    spend(count * (costs.NOTED_GAME + costs.NOTED_GAME_PER_SEAT * games.starters))
    return games, notes


@kernel
def _play_pass(
    games: Games, this_pass: Pass, thrower: Thrower, walk: _NotedWalk, notes: Notes, prices: _Prices
) -> float:
    """Play each game on to its next tier, until a pass's work is spent. Returns the work."""
    work, rules = 0.0, this_pass.rules
    for game in this_pass.games:
        table, tier = games.tables[game, : STACKS + this_pass.players], games.tiers[game]
        while tier == games.tiers[game]:
            if work >= PASS_WORK:
                return work
            _note_empty_hands(games, game, table, notes)
            if may_be_free(table, this_pass):
                spins = _walk_and_note(games, game, this_pass, thrower, walk, notes)
                work += prices.stretch + prices.walked_spin * spins
            else:
                throw_into(thrower, games.throws[game, : this_pass.players])
            _spin_and_note(games, game, table, rules, notes)
            work += prices.scalar_spin
            tier = tier_of(table, rules, players_in(table))
        games.players[game], games.tiers[game] = close_ranks(table, games.owners[game]), tier
    return work


def _new_notes(games: Games, leader_spins: int) -> Notes:
    count, seats = games.owners.shape
    return Notes(
        by_face=np.zeros((count, _BY_FACE), np.int64),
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
def _note_empty_hands(games: Games, game: int, table: Table, notes: Notes) -> None:
    for place, stack in enumerate(table[STACKS:]):
        if stack == 0:
            notes.held_nothing[game, games.owners[game, place]] = True


@inline_kernel
def _spin_and_note(games: Games, game: int, table: Table, rules: Rules, notes: Notes) -> None:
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
        gain = max(stacks[first + thrower], 0) - notes.stacks_before[thrower]
        notes.by_face[game, face] += 1
        notes.by_face[game, GAINS + face] += gain
    finish_spin(table, rules, throws, goes_on)

    if len(stacks) == games.starters:
        games.first_out[game] = table[SPINS]
        for thrower in range(throwers):
            if stacks[first + thrower] == OUT and throws[thrower] & FACE == SHIN:
                notes.first_out_by_shin[game] = True


@inline_kernel
def _walk_and_note(
    games: Games, game: int, this_pass: Pass, thrower: Thrower, walk: _NotedWalk, notes: Notes
) -> int:
    """Walk a stretch of one game, and return its spins.

    It ends before anything else worth a note: the time to see who leads, or a newly empty hand.
    """
    table, rules = games.tables[game, : STACKS + this_pass.players], this_pass.free_rules
    first = int(thrower.used[0]) % len(thrower.stream)
    drawn = len(thrower.stream) - first - 1  # any more, and fresh throws would overwrite these
    allowed = min(drawn, spins_before_a_clock(table, this_pass.rules))
    if table[SPINS] <= notes.leader_spins:
        allowed = min(allowed, notes.leader_spins - table[SPINS])

    _adjust_stacks(games, game, table, notes, -1)
    spins, games.throws[game, 0] = walk_a_stretch(table, rules, walk.table, thrower, allowed)
    _adjust_stacks(games, game, table, notes, 1)
    _note_rows(thrower.stream[first : first + spins], walk, notes, game)
    return spins


@inline_kernel
def _adjust_stacks(games: Games, game: int, table: Table, notes: Notes, pieces: int) -> None:
    """With a piece held back, a player seems short on the spin that first empties their hand."""
    for place in range(len(table) - STACKS):
        table[STACKS + place] += pieces * (not notes.held_nothing[game, games.owners[game, place]])


@inline_kernel
def _note_rows(rows: NDArray[np.uint16], walk: _NotedWalk, notes: Notes, game: int) -> None:
    by_face = simd.load(notes.by_face, game, _BY_FACE)
    pots, peak = notes.pots[game], notes.peak_pot[game]
    for row in rows:
        by_face += simd.load(walk.by_face, row, _BY_FACE)
        pots, peak = pots + walk.pots[row], max(peak, walk.pots[row])
    simd.store(notes.by_face, game, by_face)
    notes.pots[game], notes.peak_pot[game] = pots, peak


def _noted(walk: Walk, rules: Rules, players: int) -> _NotedWalk:
    states, throws = np.divmod(np.arange(len(walk), dtype=np.int32), ROWS_A_STATE)
    pots, _ = np.divmod(states, count_phases(rules, players))
    fell = np.eye(len(FACES), dtype=np.int64)[throws & FACE]
    gains = gains_when_rich(rules, players, pots, throws)
    return _NotedWalk(walk, pots, np.hstack([fell, fell * gains[:, None]]))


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


def pieces_taken_home(games: Games) -> Counts:
    """A row for each game and a column for each starter, which has OUT for one who left."""
    pieces = np.full(games.owners.shape, OUT, np.int64)
    _take_home(games, pieces)
    return pieces


@kernel
def _take_home(games: Games, pieces: Counts) -> None:
    for game, players in enumerate(games.players):
        for place in range(players):
            pieces[game, games.owners[game, place]] = final_pieces(games.tables[game], place)
