"""A length's distribution, as points on its curve."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from dreidel_odds.engines.result import LAST_OF_EVERY_SPIN, Distribution
from dreidel_odds.game.variant import Variant

PERCENTILES = {"p10": 0.1, "p25": 0.25, "median": 0.5, "p75": 0.75, "p90": 0.9, "p99": 0.99}
MAX_POINTS, MAX_POINTS_OF_EVERY_SPIN = 200, 20_000

_FinishedChance = Annotated[float, "The chance, of 1, that the game is over by then."]


@dataclass(frozen=True)
class Point:
    spins: Annotated[int, "A length, in spins."]
    minutes: Annotated[float, "The same length, in minutes."]
    finished_chance: _FinishedChance


@dataclass(frozen=True)
class RoundsPoint:
    rounds: Annotated[int, "A length, in rounds."]
    finished_chance: _FinishedChance


def in_spins(lengths: Distribution, variant: Variant, every_spin: bool) -> list[Point]:
    minutes = variant.clock.minutes
    curve = _curve(lengths, variant.most_spins, every_spin)
    return [Point(spins, minutes(spins), chance) for spins, chance in curve]


def in_rounds(lengths: Distribution, variant: Variant) -> list[RoundsPoint]:
    limit = variant.most_spins if variant.is_simultaneous else variant.round_limit
    return [RoundsPoint(*point) for point in _curve(lengths, limit, every_spin=True)]


def _curve(
    lengths: Distribution, limit: int | None, every_spin: bool
) -> Iterator[tuple[int, float]]:
    """Every length up to the last percentile, thinned evenly if need be, and then any limit."""
    marks = [lengths.percentile(share) for share in PERCENTILES.values()]
    last = lengths.percentile(LAST_OF_EVERY_SPIN) if every_spin else marks[-1]
    most = MAX_POINTS_OF_EVERY_SPIN if every_spin else MAX_POINTS
    most -= 1 if limit and limit > last else 0
    count = most if last < most else most - len(marks)  # thinning keeps the percentiles
    evenly = np.arange(count) * last // (count - 1)
    for length in np.union1d(evenly, [*marks, limit or 0]).tolist():
        yield length, 1.0 if length == limit else lengths.finished_by(length)
