"""How long does the game last, and who wins it?"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import Approach, solve
from dreidel_odds.engines.result import EPSILON, Estimate, Length, Result, Simulation, Spread
from dreidel_odds.game.clock import Clock
from dreidel_odds.game.describe import describe
from dreidel_odds.game.variant import Variant

PERCENTILES = {"p10": 0.1, "p25": 0.25, "median": 0.5, "p75": 0.75, "p90": 0.9, "p99": 0.99}
MAX_POINTS = 200


@dataclass(frozen=True)
class OddsQuestion:
    variant: Variant
    approach: Approach


@dataclass(frozen=True)
class Statistics:
    mean: Estimate
    sd: float | None = None
    p10: float | None = None
    p25: float | None = None
    median: float | None = None
    p75: float | None = None
    p90: float | None = None
    p99: float | None = None


@dataclass(frozen=True)
class Point:
    spins: int
    minutes: float
    finished_chance: float


@dataclass(frozen=True)
class Duration:
    spins: Statistics
    minutes: Statistics


@dataclass(frozen=True)
class GameLength(Duration):
    distribution: list[Point] | None
    limit_chance: Estimate | None


@dataclass(frozen=True)
class Seat:
    seat: int
    win_chance: Estimate


@dataclass(frozen=True)
class Odds:
    variant: Variant
    rules_text: str
    method: str
    simulation: Simulation | None
    length: GameLength
    first_out: Duration
    seats: list[Seat]
    first_player_advantage: Estimate | None
    seat_gap: Estimate


def odds(question: OddsQuestion, budget: Budget) -> Odds:
    return summarise(question.variant, solve(question.variant, question.approach, budget))


def summarise(variant: Variant, result: Result) -> Odds:
    clock, spread = variant.clock, result.length.spread
    return Odds(
        variant=variant,
        rules_text=describe(variant),
        method=result.method,
        simulation=result.simulation,
        length=GameLength(
            spins=_in_spins(result.length),
            minutes=_in_minutes(result.length, clock),
            distribution=_distribution(spread, clock) if spread else None,
            limit_chance=result.limit_chance,
        ),
        first_out=Duration(_in_spins(result.first_out), _in_minutes(result.first_out, clock)),
        seats=[Seat(*seat) for seat in enumerate(result.win_chances, 1)],
        first_player_advantage=_advantage(variant, result),
        seat_gap=result.seat_gap,
    )


def _in_spins(length: Length) -> Statistics:
    if length.spread is None:
        return Statistics(length.mean)
    percentiles = {name: length.spread.percentile(share) for name, share in PERCENTILES.items()}
    return Statistics(length.mean, length.spread.sd, **percentiles)


def _in_minutes(length: Length, clock: Clock) -> Statistics:
    spins = vars(_in_spins(length)).copy()
    value, margin, fraction = spins.pop("mean")
    if fraction is None:
        mean = Estimate(clock.minutes(value), clock.minutes(margin + value * EPSILON))
    else:
        mean = Estimate.of_fraction(fraction * clock.minutes_per_spin)
    rest = {name: clock.minutes(count) for name, count in spins.items() if count is not None}
    return Statistics(mean, **rest)


def _distribution(spread: Spread, clock: Clock) -> list[Point]:
    """Evenly spaced points up to the last percentile, and each percentile itself."""
    marks = [spread.percentile(share) for share in PERCENTILES.values()]
    count = MAX_POINTS if marks[-1] < MAX_POINTS else MAX_POINTS - len(marks)
    evenly = np.arange(count) * marks[-1] // (count - 1)
    return [
        Point(spins, clock.minutes(spins), spread.finished_by(spins))
        for spins in np.union1d(evenly, marks).tolist()
    ]


def _advantage(variant: Variant, result: Result) -> Estimate | None:
    if not variant.is_even_start:
        return None
    value, margin, fraction = result.win_chances[(variant.turn or 1) - 1]
    if fraction is not None:
        return Estimate.of_fraction(fraction - Fraction(1, variant.seats))
    return Estimate(value - 1 / variant.seats, margin)
