"""How much of each control to subtract from each observation, and what noise is left after that.

Any coefficients would leave an estimate unbiased, and least squares finds those that leave the
least noise. They are fitted on games of their own, which follow from the variant alone, so that
neither the seed nor the games of an answer have a say in them.
"""

import math
import statistics
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.memo import Memo
from dreidel_odds.engines.result import Floats
from dreidel_odds.engines.simulate import lockstep
from dreidel_odds.engines.simulate.controls import POWERS, Coefficients, less_controls, new_controls
from dreidel_odds.engines.simulate.games import LENGTH, LENGTHS, WINS, deal, observations_of, passes
from dreidel_odds.engines.simulate.margins import Sample, samples_of
from dreidel_odds.engines.simulate.pilot import level_pilot
from dreidel_odds.engines.simulate.playing import play
from dreidel_odds.engines.simulate.transitions import TransitionTables
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.starts import levelled, roughly_levelled, shrunk
from dreidel_odds.game.table import rules_of, throw_chances
from dreidel_odds.game.traits import Trait, has, is_gamblers_ruin
from dreidel_odds.game.variant import Variant

_FEWEST_GAMES, _MOST_GAMES = 64, 512
_WORK, _WORK_FOR_ONE_POSITION, _MOST_WORK = 3e7, 4e6, 2.4e8
_MOST_PAYMENTS = 600  # a game with more pieces than this many payments is fitted on a smaller one
_GAMES_A_COEFFICIENT = 6
_GAMES_TO_FIT_A_CONTROL = 30  # a control that is 0 in all but fewer games than this is not used
_UNDERDOG_WINS_TO_KNOW_THEM, _THROWS_TO_KNOW_THEM = 10, 30
_RARE_FACE = 0.02
# Shares of a variance. Reading the controls makes a game up to half as dear again.
_WORTH_IT_FOR_WINS, _WORTH_IT_FOR_LENGTH = 0.65, 0.36
_NOTHING_FOR_LENGTHS = np.zeros((0, LENGTHS.stop))
_SEED = np.random.SeedSequence(0, spawn_key=[0, 0])  # no batch has a key of two numbers


@dataclass(frozen=True)
class Calibration:
    coefficients: Coefficients
    jumps: list[float]
    """For each observation, the size of the jumps that are left in it; see `Sample.jump`."""
    win_variance: float
    """What is left of a seat's, on average."""
    share_left: float
    """The largest variance that is left in a seat's wins, as a share of the largest there was."""
    explains_length: bool
    games_from_this_start: int
    """Its games, if it played them from the very start that is asked about, and otherwise 0."""
    underdog_wins: float
    """The games that were not won by the seat that won most."""
    lockstep_work: float = 0
    """Of a game, if this is for games in lockstep. The pilot does not play those."""
    followed_pot: int = -1
    """From a start with a pot up to this, the controls account even for an underdog's win."""
    unexplained: float = 1
    """The share of a surprising game's distance from the mean that the controls may leave."""

    @property
    def is_worth_reading(self) -> bool:
        return self.explains_length or self.share_left < _WORTH_IT_FOR_WINS

    def share_of_surprise(self, games: int) -> float:
        """A kind of game that neither these games nor the calibration's met is that much rarer."""
        return self.unexplained * games / (games + self.games_from_this_start)


_kept: Memo[Calibration | None] = Memo(
    4, lambda kept: kept.coefficients.lengths.nbytes if kept else 0
)


def calibrate(variant: Variant, budget: Budget) -> Calibration | None:
    """None if the controls would not pay."""
    found = _for_this_start(variant, budget)
    return found if found and found.is_worth_reading else None


@lru_cache(256)
def calibrate_lockstep(variant: Variant) -> Calibration | None:
    """For the hedges. None if a throw is too rare to fit them."""
    observations, hedges = lockstep.play(variant, _MOST_GAMES, _SEED, meter := Meter())
    if not _meets_every_throw(variant, observations[:, LENGTH].sum()):
        return None
    coefficients = Coefficients(_fit_wins(hedges, observations[:, WINS:]), _NOTHING_FOR_LENGTHS)
    found = _with_noise_left(variant, observations, hedges, coefficients)
    return replace(found, lockstep_work=meter.spent / _MOST_GAMES)


def calibrate_roughly(
    variant: Variant, fit: Callable[[Variant], Calibration | None]
) -> Calibration | None:
    """One fit for many of a game's positions, for an answer that stops at a margin."""
    if is_gamblers_ruin(variant):
        return fit(variant)
    found = fit(roughly_levelled(variant))
    return found and replace(found, games_from_this_start=0)


def _for_this_start(variant: Variant, budget: Budget) -> Calibration | None:
    if not is_gamblers_ruin(variant):
        return _calibrate_on(variant, budget) if has(variant, Trait.FREE_PLAY) else None
    level = levelled(variant)
    key = _for_any_start, level, budget.limits.preparation_work
    found = _kept.get(key, partial(_for_any_start, level, budget))
    if not found or variant.starting_pot > found.followed_pot:
        return found
    # All that the controls miss is the payment that each loser could not make.
    return replace(found, unexplained=min(max(variant.payments) / max(variant.total_pieces, 1), 1))


def _for_any_start(level: Variant, budget: Budget) -> Calibration | None:
    """In a gambler's ruin one level game serves, and a smaller one stands in for a long one."""
    scale = math.ceil(level.total_pieces / (_MOST_PAYMENTS * max(level.payments)))
    smaller = shrunk(level, scale) if scale > 1 else level
    if not (found := _calibrate_on(smaller, budget)):
        return None
    if scale > 1:
        found = _scaled(found, level.total_pieces / smaller.total_pieces)
    knows_underdogs = found.underdog_wins >= _UNDERDOG_WINS_TO_KNOW_THEM
    followed_pot = _followed_pot(level, budget) if knows_underdogs else -1
    return replace(found, games_from_this_start=0, followed_pot=followed_pot)


def _followed_pot(level: Variant, budget: Budget) -> int:
    """The controls must be read from the first spin on, and the fit must have met each face."""
    first_pass = next(passes(deal(level, 1), rules_of(level)), None)
    if not first_pass or any(0 < chance < _RARE_FACE for chance in level.face_chances):
        return -1
    tabulated = TransitionTables(level, budget.limits).with_martingales(first_pass)
    return tabulated.cap if tabulated.is_complete else -1


def _calibrate_on(variant: Variant, budget: Budget) -> Calibration | None:
    def work_out() -> Calibration | None:
        serves_one_position = variant.is_under_way and not is_gamblers_ruin(variant)
        work = _WORK_FOR_ONE_POSITION if serves_one_position else _WORK
        pilot = level_pilot(variant, budget)
        allowed = min(_MOST_WORK, 2 * budget.limits.preparation_work)
        count = int(np.clip(work / pilot.work, _FEWEST_GAMES, _MOST_GAMES))
        if count * pilot.work > allowed / 2 or not _meets_every_throw(variant, count * pilot.spins):
            return None
        meter = Meter(allowed, on_spending=lambda _: budget.watcher(0))
        with suppress(OverBudget):
            return _play_and_fit(variant, count, TransitionTables(variant, budget.limits), meter)
        return None

    return _kept.get((variant, budget.limits.preparation_work), work_out)


def _meets_every_throw(variant: Variant, spins: float) -> bool:
    """A control averages 0 only with its rare throws. A fit that lacks them can be wildly out."""
    rarest = float(min(throw_chances(variant).values()))
    return spins * variant.throws_a_spin * rarest >= _THROWS_TO_KNOW_THEM


def _play_and_fit(
    variant: Variant, count: int, transitions: TransitionTables, meter: Meter
) -> Calibration:
    games = deal(variant, count)
    controls, starters = new_controls(games, variant), games.starters
    for cost in play(games, transitions, _SEED, controls):
        meter.spend(cost.total)
    observations, values = observations_of(games), controls.values
    by_seat, wins = controls.powers_by_seat * starters, observations[:, WINS:]
    coefficients = Coefficients(
        _fit_wins(values[:, :by_seat], wins),
        _fit_lengths(values[:, by_seat:], observations[:, LENGTHS]),
    )
    return _with_noise_left(variant, observations, values, coefficients)


def _with_noise_left(
    variant: Variant, observations: Floats, controls: Floats, coefficients: Coefficients
) -> Calibration:
    raw = samples_of(observations)
    adjusted = samples_of(less_controls(observations, controls, coefficients))
    count, starters = observations[:, WINS:].shape
    explains_length = adjusted[LENGTH].variance < _WORTH_IT_FOR_LENGTH * raw[LENGTH].variance
    before, after = (max(each.variance for each in its[WINS:]) for its in (raw, adjusted))
    share_left = after / before if before > 0 and not variant.is_symmetric else 1
    # One seat's wins are few, but all the seats' together are a sample of the same noise.
    any_seat = Sample._make(map(statistics.fmean, zip(*adjusted[WINS:], strict=True)))
    jumps = [sample.jump for sample in adjusted[:WINS]] + [any_seat.jump] * starters
    underdog_wins = count - observations[:, WINS:].sum(axis=0).max()
    return Calibration(
        coefficients, jumps, any_seat.variance, share_left, explains_length, count, underdog_wins
    )


def _fit_wins(powers: Floats, wins: Floats) -> Floats:
    """Least squares, over all seats at once, on each power less its mean over the seats."""
    games, seats = wins.shape
    less_the_mean: Floats = np.eye(seats) - 1 / seats
    centred = (powers - powers.mean(axis=0)).reshape(games, -1, seats) @ less_the_mean
    columns = centred.transpose(0, 2, 1).reshape(games * seats, -1)
    return _least_squares(columns, wins.reshape(-1, 1)).ravel()


def _fit_lengths(sums: Floats, lengths: Floats) -> Floats:
    """Least squares, over the sums of powers of the worths for each number of players.

    Few games cannot fit so many coefficients, so the crowded tables, which take little of the time,
    share theirs. The very first keeps its own, since it decides when someone is out.
    """
    headcounts = np.arange(sums.shape[1] // POWERS)
    groups = min(len(headcounts), len(sums) // (_GAMES_A_COEFFICIENT * POWERS))
    # Group 0 is the full table, group 1 the crowded ones, and each later headcount is on its own.
    group_of = np.maximum(headcounts - (len(headcounts) - groups), headcounts.clip(max=1))
    pooling = np.kron(np.eye(groups)[group_of], np.eye(POWERS))
    pooled = sums @ pooling
    is_usable = (np.abs(pooled) > 1e-3).sum(axis=0) >= _GAMES_TO_FIT_A_CONTROL
    pooled = pooled[:, is_usable] - pooled[:, is_usable].mean(axis=0)
    return pooling[:, is_usable] @ _least_squares(pooled, lengths - lengths.mean(axis=0))


def _least_squares(columns: Floats, observations: Floats) -> Floats:
    """Each column is scaled first, since a cube can be a million times its worth."""
    sizes = np.maximum(columns.std(axis=0), 1e-3)
    coefficients: Floats = (
        np.linalg.lstsq(columns / sizes, observations, rcond=1e-6)[0] / sizes[:, None]
    )
    return coefficients


def _scaled(smaller: Calibration, scale: float) -> Calibration:
    """For a game with this many times the pieces: worths grow so, and lengths as its square."""
    wins, lengths = smaller.coefficients
    by_power = np.resize([scale, 1, 1 / scale], len(lengths))
    coefficients = Coefficients(wins / scale, lengths * by_power[:, None])
    jumps = [jump * scale**2 for jump in smaller.jumps[:WINS]] + smaller.jumps[WINS:]
    return replace(smaller, coefficients=coefficients, jumps=jumps)
