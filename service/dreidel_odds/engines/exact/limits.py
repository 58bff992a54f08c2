"""The figures of a game with a limit in spins, from stepping its chain that many times."""

import math

import numpy as np

from dreidel_odds.engines.exact.figures import distribution_of, result_of, wins_by_seat
from dreidel_odds.engines.exact.stepping import Stepper
from dreidel_odds.engines.exact.survival import NEGLIGIBLE, Survival, survive
from dreidel_odds.engines.exact.task import Task
from dreidel_odds.engines.result import EPSILON, Estimate, Floats, Length, Result


def step_to_the_limit(task: Task, stepper: Stepper, limit: int) -> Result:
    chain = stepper.chain
    survival = survive(chain, stepper.meter, len(task.variant.seats_in), 0, limit)
    # Every sum here has terms of one sign, so relative errors just add up, step by step.
    most_arrivals = int(np.bincount(chain.moves.successor)[chain.endings :].max(initial=0))
    steps = len(survival.playing)
    rounding = steps * (chain.rounding + (most_arrivals + 1) * EPSILON) + len(chain) * EPSILON

    def length_of(lasting: Floats) -> Length:
        lasting = np.append(lasting[:limit], 0)
        mean = math.fsum(lasting)
        estimate = Estimate(mean, mean * rounding + limit * NEGLIGIBLE)
        if not task.with_distribution:
            return Length(estimate)
        ends = -np.diff(lasting, prepend=1)
        variance = math.fsum(ends * (np.arange(len(ends)) - mean) ** 2)
        return Length(estimate, distribution_of(variance, 4 * limit * estimate.margin, lasting))

    margin = rounding + NEGLIGIBLE
    return result_of(
        task.variant,
        [length_of(survival.playing), length_of(survival.all_in)],
        _wins_at_limit(stepper, survival, limit) if chain.follows_seats else None,
        margin,
        Estimate(min(1.0, float(survival.playing[-1])), margin),
    )


def _wins_at_limit(stepper: Stepper, survival: Survival, limit: int) -> Floats:
    """Backward from the limit, over the layers that matter."""
    chain = stepper.chain
    wins = chain.shares_if_stopped(len(chain))
    for reach in reversed(survival.reach[:limit].tolist()):
        wins[chain.endings : reach] = stepper.average(wins, chain.endings, reach, by_place=True)
    return wins_by_seat(wins[chain.starts[0]], chain.start_places[0])
