"""What the exact engine is asked for, and what that means for the chain."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from dreidel_odds.engines.result import LAST_PERCENTILE
from dreidel_odds.game.variant import Variant


class Scope(NamedTuple):
    """What a chain has to tell."""

    follows_seats: bool = True
    with_rounds: bool = False
    depth: int | None = None
    """Positions more spins than this from a start are not needed."""
    merges_moves: bool = True
    """Unmerged, a position has a move for each of `listed_throws`, or, when all throw together,
    for each combination of them, with the first player's changing fastest."""


@dataclass(frozen=True)
class Task:
    variant: Variant
    with_distribution: bool = False
    with_rounds: bool = False
    with_wins: bool = True
    horizon: int = 0
    last_percentile: float = LAST_PERCENTILE
    """A distribution reaches at least the horizon, in spins, and this share of the games."""
    with_ties: bool = False
    with_all_in: bool = False

    @property
    def asks_how_it_ends(self) -> bool:
        return self.with_ties or self.with_all_in

    @property
    def steps(self) -> int | None:
        """The limit, if it is the only count that matters.

        The chain then does without a clock, which would multiply its size, and is stepped instead.
        """
        variant = self.variant
        if variant.doubling_spins or self.with_rounds:
            return None
        return variant.most_spins if variant.is_simultaneous or not variant.round_limit else None

    @property
    def searched(self) -> Variant:
        """The rules that the chain is made of."""
        if not self.steps:
            return self.variant
        return replace(self.variant, spin_limit=None, time_limit_minutes=None, round_limit=None)

    @property
    def scope(self) -> Scope:
        follows_seats = self.with_wins and not self.variant.is_symmetric
        return Scope(follows_seats, self.with_rounds, depth=self.steps)
