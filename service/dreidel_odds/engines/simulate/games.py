"""The games of a batch, and the stages that they go through.

A *stage* is a number of players and a level of stakes. Players only leave and stakes only rise,
so a batch is played one stage at a time, and all its games share that stage's tables.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game.ending import mark_winners
from dreidel_odds.game.spin import doublings
from dreidel_odds.game.state import STACKS, Rules, Table, is_over
from dreidel_odds.game.variant import MAX_PLAYERS
from dreidel_odds.jit.compiling import inline_kernel, kernel

OVER = 0
_STAGES_A_LEVEL = MAX_PLAYERS + 1


class Games(NamedTuple):
    """A row for each game. Those still in come first in it, so that empty seats cost nothing."""

    tables: Table
    seats: NDArray[np.uint8]
    """The seat that each stack of a table belongs to."""
    players: NDArray[np.uint8]
    stages: NDArray[np.int16]
    """Earlier stages have larger numbers."""
    throws: NDArray[np.uint8]
    """Those that free play has handed over to the scalar rule."""
    first_out: NDArray[np.int64]
    starters: int


class Due(NamedTuple):
    """The games that are at one stage, and what a pass over them needs to know."""

    games: NDArray[np.intp]
    players: int
    rules: Rules
    free_rules: Rules
    cap: int
    """With a larger pot, play is not free."""
    allowance: int
    """The spins after which a pass should wind up."""


@inline_kernel
def stage_of(table: Table, rules: Rules, players: int) -> int:
    if is_over(table):
        return OVER
    return (rules.most_doublings - doublings(table, rules)) * _STAGES_A_LEVEL + players


def read_stage(stage: int, rules: Rules) -> tuple[int, int]:
    """The players, and how many times the stakes have doubled."""
    doublings_left, players = divmod(stage, _STAGES_A_LEVEL)
    return players, rules.most_doublings - doublings_left


def win_shares(games: Games) -> NDArray[np.float64]:
    """By game and seat."""
    shares = np.zeros(games.seats.shape)
    _share_wins(games, np.empty(games.seats.shape[1], np.bool_), shares)
    return shares


@kernel
def _share_wins(games: Games, wins: NDArray[np.bool_], shares: NDArray[np.float64]) -> None:
    for game, players in enumerate(games.players):
        share = 1 / mark_winners(games.tables[game, : STACKS + players], wins)
        for place in range(players):
            shares[game, games.seats[game, place]] = share * wins[place]
