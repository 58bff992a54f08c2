"""The Markov chain of a game: its positions, and the moves between them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.result import EPSILON, Floats
from dreidel_odds.game.ending import mark_winners
from dreidel_odds.game.position import Places
from dreidel_odds.game.state import OUT, STACKS, Table
from dreidel_odds.jit.compiling import kernel


class Moves(NamedTuple):
    """Compressed rows: position s has the moves from first[s] up to first[s + 1]."""

    first: NDArray[np.uint32]
    successor: NDArray[np.uint32]
    chance: Floats
    places: Places
    """Where each move takes the player in each place. No columns if seats are not followed."""


class Layer(NamedTuple):
    """The positions with the same number of players and of pieces."""

    start: int
    stop: int
    players: int


@dataclass(frozen=True)
class Chain:
    """Players only leave and pieces are only eaten, so moves lead to the same or an earlier layer.

    The positions at which the game is over come first, and are in no layer.
    """

    tables: Table
    moves: Moves
    layers: list[Layer]
    starts: NDArray[np.uint32]
    start_places: Places
    """For each start, the place of each of its seats, or OUT."""
    face_chances: tuple[float, ...] | None
    """Set when every position has a move for each face, and each move passes the turn in order:
    the tuned kernels' case."""
    rotates: bool
    """Whether a move within a layer takes every player up one place. If not, they stay put."""
    is_clocked: bool
    """Whether positions say how far the game has come, so that few can come round again."""
    most_outcomes: int
    """The most ways in which one spin can fall."""

    def __len__(self) -> int:
        return len(self.tables)

    @property
    def seats(self) -> int:
        return int(self.tables.shape[1]) - STACKS

    @property
    def endings(self) -> int:
        return self.layers[0].start if self.layers else len(self)

    @property
    def follows_seats(self) -> bool:
        return bool(self.moves.places.shape[1])

    @property
    def rounding(self) -> float:
        """A bound on the relative error of one average over a position's moves.

        An outcome's chance is a product over the players, and goes into a sum over the outcomes.
        """
        return EPSILON * (self.most_outcomes + 2 * self.seats + 6)

    def count_moves(self, start: int, stop: int) -> int:
        return int(self.moves.first[stop] - self.moves.first[start])

    def first_with(self, players: int) -> int:
        """The number of the first position with at least this many players in."""
        return next((layer.start for layer in self.layers if layer.players >= players), len(self))

    def all_in(self) -> Floats:
        """1 for the positions at which no one has gone out."""
        return np.asarray(self.tables[:, -1] != OUT, float)

    def shares_if_stopped(self, stop: int) -> Floats:
        """Each place's share of the win, for the positions before `stop`, and 0 for the rest."""
        shares = np.zeros((len(self), self.seats))
        _share_wins(self.tables[:stop], np.empty(shares.shape[1], np.bool_), shares)
        return shares

    def ties_if_stopped(self, stop: int) -> Floats:
        """1 where two or more would share the win, for the positions before `stop`."""
        return np.asarray(np.count_nonzero(self.shares_if_stopped(stop), axis=1) > 1, float)


@kernel
def _share_wins(tables: Table, wins: NDArray[np.bool_], shares: Floats) -> None:
    for number, table in enumerate(tables):
        share = 1 / mark_winners(table, wins)
        for place, has_won in enumerate(wins):
            shares[number, place] = share * has_won
