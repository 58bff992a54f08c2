"""A length as an answer gives it: its statistics in each unit, and the points on its curve."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Generic, Self, TypeVar

import numpy as np

from dreidel_odds.engines.result import EPSILON, LAST_OF_EVERY_SPIN, Distribution, Estimate, Length
from dreidel_odds.game.clock import Clock
from dreidel_odds.game.variant import Variant
from dreidel_odds.schemas.answer import Json
from dreidel_odds.schemas.digits import places

PERCENTILES = {"p10": 0.1, "p25": 0.25, "median": 0.5, "p75": 0.75, "p90": 0.9, "p99": 0.99}
MAX_POINTS, MAX_POINTS_OF_EVERY_SPIN = 200, 20_000

Unit = TypeVar("Unit", int, float)


def _covering(percent: int) -> str:
    return f"The least length that covers {percent}% of games; null in a summary."


_Margin = Annotated[float | None, "The margin of that figure, in its unit; null in a summary."]


@dataclass(frozen=True)
class Margins:
    sd: _Margin = None
    p10: _Margin = None
    p25: _Margin = None
    median: _Margin = None
    p75: _Margin = None
    p90: _Margin = None
    p99: _Margin = None


@dataclass(frozen=True)
class Statistics(Generic[Unit]):
    mean: Annotated[Estimate, "The mean, in the unit of the field that holds it."]
    sd: Annotated[float | None, "The standard deviation; null in a summary."] = None
    p10: Annotated[Unit | None, _covering(10)] = None
    p25: Annotated[Unit | None, _covering(25)] = None
    median: Annotated[Unit | None, _covering(50)] = None
    p75: Annotated[Unit | None, _covering(75)] = None
    p90: Annotated[Unit | None, _covering(90)] = None
    p99: Annotated[Unit | None, _covering(99)] = None
    margins: Annotated[Margins, "Of sd and each percentile."] = Margins()

    @classmethod
    def of(cls, length: Length) -> Self:
        if (lengths := length.distribution) is None:
            return cls(length.mean)
        marks: Json = {name: lengths.percentile(share) for name, share in PERCENTILES.items()}
        margins = Margins(lengths.sd_margin, *map(lengths.percentile_margin, PERCENTILES.values()))
        return cls(length.mean, lengths.sd, **marks, margins=margins)


class Spins(Statistics[int]):
    pass


class Rounds(Statistics[int]):
    pass


class Minutes(Statistics[float]):
    pass


@dataclass(frozen=True)
class Duration:
    spins: Annotated[Spins, "In spins."]
    minutes: Annotated[Minutes, "In minutes, at the variant's pace."]

    @classmethod
    def of(cls, length: Length, clock: Clock) -> "Duration":
        def timed(figures: Spins | Margins) -> Json:
            counts = {name: getattr(figures, name) for name in ("sd", *PERCENTILES)}
            return {name: clock.minutes(n) for name, n in counts.items() if n is not None}

        spins = Spins.of(length)
        margins = Margins(**timed(spins.margins))
        return cls(spins, Minutes(in_minutes(spins.mean, clock), **timed(spins), margins=margins))


def in_minutes(spins: Estimate, clock: Clock) -> Estimate:
    value, margin, fraction = spins
    if fraction is not None:
        return Estimate.of_fraction(fraction * clock.minutes_per_spin)
    return Estimate(clock.minutes(value), clock.minutes(margin + value * EPSILON))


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


def points_in_spins(lengths: Distribution, variant: Variant, every_spin: bool) -> list[Point]:
    minutes = variant.clock.minutes
    curve = _curve(lengths, variant.most_spins, every_spin)
    return [Point(spins, minutes(spins), chance) for spins, chance in curve]


def points_in_rounds(lengths: Distribution, variant: Variant) -> list[RoundsPoint]:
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
    # One number of places serves every point, so that rounding cannot make the curve fall.
    digits = places(min(map(lengths.finished_margin, marks)))
    for length in np.union1d(evenly, [*marks, limit or 0]).tolist():
        yield length, 1.0 if length == limit else round(lengths.finished_by(length), digits)
