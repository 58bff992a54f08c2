"""The games of a batch, as arrays that kernels can take."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.result import Floats
from dreidel_odds.game.ending import mark_winners
from dreidel_odds.game.state import AT_LIMIT, ROUNDS, SPINS, STACKS, STATUS, Table
from dreidel_odds.jit.compiling import kernel

LENGTH, FIRST_OUT, IN_ROUNDS, HIT_LIMIT, TIED, WINS = range(6)
"""The columns of a game's *outcomes*. From WINS on there is one for each starter's share."""


class Games(NamedTuple):
    """Each array has a row for each game.

    The *starters* are the seats that were in at the start, numbered from 0. When one leaves, the
    others move up, so a game's table is the first `STACKS + players` cells of its row.
    """

    tables: Table
    owners: NDArray[np.uint8]
    """The starter that each stack of a table belongs to."""
    players: NDArray[np.uint8]
    """How many are still in."""
    stages: NDArray[np.int16]
    throws: NDArray[np.uint8]
    """The throws of the next spin, once free play has handed it over to the scalar rule."""
    first_out: NDArray[np.int64]
    """The spins until someone left, or so far."""
    starters: int


def outcomes_of(games: Games) -> Floats:
    """A row for each game, once all are over."""
    outcomes = np.zeros((len(games.tables), WINS + games.starters))
    _fill_outcomes(games, np.empty(games.starters, np.bool_), outcomes)
    return outcomes


@kernel
def _fill_outcomes(games: Games, has_won: NDArray[np.bool_], outcomes: Floats) -> None:
    for game, players in enumerate(games.players):
        table, outcome = games.tables[game, : STACKS + players], outcomes[game]
        outcome[LENGTH], outcome[FIRST_OUT] = table[SPINS], games.first_out[game]
        outcome[IN_ROUNDS], outcome[HIT_LIMIT] = table[ROUNDS], table[STATUS] == AT_LIMIT
        share = 1 / mark_winners(table, has_won)
        outcome[TIED] = share < 1
        for place in range(players):
            outcome[WINS + games.owners[game, place]] = share * has_won[place]
