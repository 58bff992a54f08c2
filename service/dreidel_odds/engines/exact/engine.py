"""The exact engine's front door."""

import math
from dataclasses import dataclass

import numpy as np

from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.exact import linear
from dreidel_odds.engines.exact.chain import Chain
from dreidel_odds.engines.exact.forecast import Forecast
from dreidel_odds.engines.exact.search import search
from dreidel_odds.engines.exact.stepping import Stepper
from dreidel_odds.engines.exact.survival import NEGLIGIBLE, Survival, survive
from dreidel_odds.engines.result import EPSILON, Estimate, Floats, Length, Result, Spread
from dreidel_odds.engines.simulate.pilot import Pilot
from dreidel_odds.game.spin import OUT, Table
from dreidel_odds.game.table import leaders, opening_table, pieces_in_play
from dreidel_odds.game.variant import Variant

WORST_MARGIN = 1e-6
"""Relative for a mean. An answer that cannot be shown to be this good is not given as exact."""

_TRIAL_SHARE = 0.02  # most of a size bound can be out of reach, so a doubtful game gets a short try
_REFUSAL = (
    "Solving these rules exactly is more work than the budget allows. Use method=simulate, {}"
    "or fewer players or pieces. A job (POST /v1/jobs) has the largest budget."
)


@dataclass(frozen=True)
class Outlook:
    """For each of several tables, the spins left and each seat's win chance."""

    spins: Floats
    spins_margin: float
    win_chances: Floats
    win_margin: float


def solve_exactly(
    variant: Variant, with_spread: bool, horizon: int, pilot: Pilot, budget: Budget
) -> Result:
    """Raises OverBudget. A spread reaches at least `horizon` spins."""
    starts = opening_table(variant)[None]
    stepper = _prepare(variant, starts, not variant.is_symmetric, with_spread, pilot, budget)
    if variant.limit:
        return _with_limit(variant, stepper, variant.limit, with_spread)
    return _without_limit(variant, stepper, with_spread, horizon)


def solve_from(
    variant: Variant, starts: Table, with_wins: bool, pilot: Pilot, budget: Budget
) -> Outlook:
    """One solve for many tables under the same rules, which must have no limit."""
    stepper = _prepare(variant, starts, with_wins, False, pilot, budget)
    means, relative_margin = _mean_lengths(variant, stepper)
    spins = means[stepper.chain.starts, 0]
    longest = float(spins.max()) * (1 + relative_margin)
    return Outlook(spins, longest * relative_margin, *_win_chances(stepper, longest))


def _prepare(
    variant: Variant,
    starts: Table,
    follow_seats: bool,
    with_spread: bool,
    pilot: Pilot,
    budget: Budget,
) -> Stepper:
    forecast = Forecast(variant, set(pieces_in_play(starts).tolist()), follow_seats)
    expected = forecast.work(pilot, with_spread)
    share = 1 if expected <= budget.moves and forecast.fits(budget.memory) else _TRIAL_SHARE
    allowed = budget.moves * share
    refusal = _REFUSAL.format("detail=summary, " if with_spread else "")
    meter = Meter(allowed, min(expected, allowed), budget.watcher, refusal)
    room = forecast.room(budget.memory, allowed)
    return Stepper(search(variant, starts, room, meter, follow_seats=follow_seats), meter)


def _without_limit(variant: Variant, stepper: Stepper, with_spread: bool, horizon: int) -> Result:
    chain, start = stepper.chain, stepper.chain.starts[0]
    means, relative_margin = _mean_lengths(variant, stepper)
    margin = float(means[start, 0]) * relative_margin
    spreads: list[Spread | None] = [None, None]
    if with_spread:
        # E[T²] = E[(1 + T')²] = 2 E[T] - 1 + E[T'²], where T' is what is left after a spin.
        squares, _ = linear.solve(stepper, (2 * means - 1).clip(0))
        variances = squares[start] - means[start] ** 2
        variances[variances < squares[start] * 1e-12] = 0  # rounding, which a root would magnify
        survival = survive(chain, stepper.meter, len(variant.seats_in), horizon, None)
        spreads = [*map(_spread, variances, (survival.playing, survival.all_in))]
    length, first_out = (
        Length(Estimate(mean, margin), spread)
        for mean, spread in zip(means[start].tolist(), spreads, strict=True)
    )
    wins, win_margin = _win_chances(stepper, length.mean.value + margin)
    return _result(variant, length, first_out, wins[0], win_margin, None)


def _mean_lengths(variant: Variant, stepper: Stepper) -> tuple[Floats, float]:
    """Each position's mean length and first out, and their margin as a share of the length."""
    rewards = np.zeros((len(stepper.chain), 2))
    rewards[1:, 0] = 1
    rewards[stepper.chain.first_with(len(variant.seats_in)) :, 1] = 1
    means, residuals = linear.solve(stepper, rewards)
    residual = float(residuals.max())
    if not residual < WORST_MARGIN:
        raise stepper.meter.refusal()
    return means, residual / (1 - residual)


def _win_chances(stepper: Stepper, longest: float) -> tuple[Floats, float]:
    """By seat for each start, given a bound on their mean lengths."""
    if not stepper.chain.follows_seats:
        return _even_shares(stepper.chain), 0.0
    wins, residual = linear.solve_wins(stepper)
    if not residual * longest < WORST_MARGIN:
        raise stepper.meter.refusal()
    return _by_seat(stepper.chain, wins), residual * longest


def _with_limit(variant: Variant, stepper: Stepper, limit: int, with_spread: bool) -> Result:
    chain = stepper.chain
    survival = survive(chain, stepper.meter, len(variant.seats_in), 0, limit)
    # Every sum here has terms of one sign, so relative errors just add up, step by step.
    most_arrivals = int(np.bincount(chain.moves.successor)[1:].max(initial=0))
    steps = len(survival.playing)
    rounding = steps * (chain.rounding + (most_arrivals + 1) * EPSILON) + len(chain) * EPSILON

    def length_of(lasting: Floats) -> Length:
        lasting = np.append(lasting[:limit], 0)
        mean = math.fsum(lasting)
        ends = -np.diff(lasting, prepend=1)
        variance = math.fsum(ends * (np.arange(len(ends)) - mean) ** 2)
        estimate = Estimate(mean, mean * rounding + limit * NEGLIGIBLE)
        return Length(estimate, _spread(variance, lasting) if with_spread else None)

    margin = rounding + NEGLIGIBLE
    return _result(
        variant,
        length_of(survival.playing),
        length_of(survival.all_in),
        _wins_at_limit(stepper, survival, limit)[0],
        margin,
        Estimate(min(1.0, float(survival.playing[-1])), margin),
    )


def _wins_at_limit(stepper: Stepper, survival: Survival, limit: int) -> Floats:
    """Backward from the limit, where the leaders share the win, over the layers that matter."""
    if not stepper.chain.follows_seats:
        return _even_shares(stepper.chain)
    ahead = leaders(stepper.chain.tables)
    wins = ahead / ahead.sum(axis=1, keepdims=True)
    for reach in reversed(survival.reach[:limit].tolist()):
        wins[1:reach] = stepper.average(wins, 1, reach, by_place=True)
    return _by_seat(stepper.chain, wins)


def _by_seat(chain: Chain, by_place: Floats) -> Floats:
    chances = by_place[chain.starts[:, None], chain.start_places].clip(0, 1)
    return np.where(chain.start_places == OUT, 0.0, chances)


def _even_shares(chain: Chain) -> Floats:
    return np.full(chain.start_places.shape, 1 / chain.start_places.shape[1])


def _spread(variance: float, lasting: Floats) -> Spread:
    finished = np.maximum.accumulate((1 - lasting).clip(0, 1))
    return Spread(math.sqrt(max(variance, 0)), np.arange(len(finished)), finished)


def _result(
    variant: Variant,
    length: Length,
    first_out: Length,
    wins: Floats,
    margin: float,
    limit_chance: Estimate | None,
) -> Result:
    contenders = wins[np.array(variant.seats_in) - 1]
    return Result(
        length=length,
        first_out=first_out,
        win_chances=[Estimate(chance, margin) for chance in wins.tolist()],
        seat_gap=Estimate(float(np.ptp(contenders)), 2 * margin),
        limit_chance=limit_chance,
    )
