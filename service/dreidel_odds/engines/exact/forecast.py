"""How big a chain will be and how much work it is, before any of it is built."""

from collections.abc import Iterator
from math import comb, factorial, sqrt
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.exact import costs
from dreidel_odds.engines.exact.expand import Room
from dreidel_odds.engines.exact.search import move_outcomes
from dreidel_odds.engines.exact.stepping import TUNED_WIDTHS
from dreidel_odds.engines.simulate.pilot import Pilot
from dreidel_odds.game.variant import Variant

_HOPELESS = 10**9  # positions: more than any budget allows, so counting stops here
_LAST_PERCENTILE_IN_MEANS = 4.0
_LAYER_LIFETIME_IN_MEANS = 21


class Tier(NamedTuple):
    """The positions with one number of players in."""

    players: int
    positions: int
    falls: float
    moves: float


class Forecast:
    """Positions are bounded from above; moves and work are estimated."""

    def __init__(self, variant: Variant, totals: set[int], follows_seats: bool) -> None:
        """`totals` has the number of pieces in play at each start."""
        self._variant = variant
        self._seats = len(variant.seats_in)
        self._followed = self._seats if follows_seats else 0
        self._by_face = not (variant.is_simultaneous or variant.eat_chance)
        self._fall_cost = costs.fall(self._seats, variant.is_simultaneous and not follows_seats)
        if variant.eat_chance:
            totals = set(range(max(totals) + 1))
        self._tiers = list(self._count(totals))
        self._positions = sum(tier.positions for tier in self._tiers)
        self._moves = sum(tier.moves for tier in self._tiers)
        self._position_bytes = 8 * self._seats + 100 * max(2, self._followed)
        self._move_bytes = 2 * (12 + self._followed)

    def fits(self, memory: float) -> bool:
        return self._positions * self._position_bytes + self._moves * self._move_bytes <= memory

    def room(self, memory: float, work: float) -> Room:
        """What a search may find: all there can be, or what this memory and work allow."""
        falls = work / self._fall_cost
        if self.fits(memory):
            positions, memory = self._positions, memory - self._positions * self._position_bytes
        else:  # no telling what shape of chain turns up, so halve it between the two
            positions, memory = int(memory / 2 / self._position_bytes), memory / 2
        return Room(int(min(positions, falls)) + 1, int(min(memory / self._move_bytes, falls)))

    def work(self, pilot: Pilot, with_spread: bool) -> float:
        limit, work = self._variant.limit, 0.0
        for tier in self._tiers:
            # Tiers are left ever more slowly: interpolate between the first and the last.
            depth = (self._seats - tier.players) / max(1, self._seats - 2)
            stay = pilot.first_out ** (1 - depth) * pilot.spins**depth
            steps = min(_LAYER_LIFETIME_IN_MEANS * stay, limit or float("inf"))
            if not limit:
                steps = min(steps, _LAST_PERCENTILE_IN_MEANS * pilot.spins)
            work += tier.falls * self._fall_cost
            if limit or with_spread:
                work += steps * costs.advance(tier.moves, self._by_face)
            if limit:
                work += steps * tier.moves * costs.average(self._followed, by_place=True)
            else:
                work += self._solving(tier, stay, by_place=False) * (1 + with_spread)
                work += self._solving(tier, stay, by_place=True) if self._followed else 0
        return work

    def _solving(self, tier: Tier, stay: float, by_place: bool) -> float:
        columns = tier.players if by_place else 2
        per_iteration = costs.sweeps_per_iteration(self._by_face)
        stay = min(stay, 10_000)  # a fit to measured solves, which found little growth past this
        iterations = 2 + 5.6 * sqrt(stay / per_iteration) * min(1, (100 / max(stay, 1)) ** 0.15)
        is_tuned = self._by_face and columns in TUNED_WIDTHS
        sweep = tier.moves * (
            costs.face_sweep(columns) if is_tuned else costs.average(columns, by_place)
        )
        return iterations * (per_iteration * sweep + costs.iteration(tier.positions * columns))

    def _count(self, totals: set[int]) -> Iterator[Tier]:
        variant, outcomes = self._variant, len(move_outcomes(self._variant))
        for players in range(2, self._seats + 1):
            positions = 0
            for total in sorted(totals, reverse=True):
                positions += min(_count_positions(variant, players, total), _HOPELESS)
                if positions >= _HOPELESS:
                    break
            falls = moves = float(positions * outcomes)
            if variant.is_simultaneous:
                falls = positions * float(outcomes) ** players
                moves = falls * (0.9 if self._followed else 0.87**players)  # the rest merge
            yield Tier(players, positions, falls, moves)
            if positions >= _HOPELESS:
                return


def _count_positions(variant: Variant, players: int, total: int) -> int:
    """At least as many as there are with these players and pieces. The pot holds the rest."""
    antes_always = variant.is_simultaneous or variant.extra_ante == "each_spin"
    in_pot = players * variant.ante if antes_always else 1
    reserved = players if variant.out_when == "broke" else 0
    count = _sorted_stacks if variant.is_simultaneous else _ordered_stacks
    ordinary = count(total - in_pot - reserved, players)
    # A waived ante can leave the pot low, but only when every stack is below the ante.
    waived = count(min(total, players * (variant.ante - 1)), players)
    has_rounds = variant.extra_ante in ("each_round", "after_last_seat")
    return (min(ordinary + waived, count(total, players)) + 1) * (players if has_rounds else 1)


def _ordered_stacks(pieces: int, players: int) -> int:
    """Ways for the players to hold at most this many pieces."""
    return comb(pieces + players, players) if pieces >= 0 else 0


def _sorted_stacks(pieces: int, players: int) -> int:
    """The same when order does not matter: partitions into at most `players` parts."""
    if pieces < 0:
        return 0
    if (at_least := _ordered_stacks(pieces, players) // factorial(players)) >= _HOPELESS:
        return at_least
    ways = np.zeros(pieces + 1)
    ways[0] = 1
    for part in range(1, players + 1):
        for remainder in range(part):
            ways[remainder::part] = ways[remainder::part].cumsum()
    return int(ways.sum())
