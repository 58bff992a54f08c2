"""The figures of a game with a limit in spins, from stepping its chain that many times."""

import math

import numpy as np

from dreidel_odds.engines.exact.figures import distribution_of, result_of, wins_by_seat
from dreidel_odds.engines.exact.stepping import Stepper
from dreidel_odds.engines.exact.survival import NEGLIGIBLE, survive
from dreidel_odds.engines.exact.task import Task
from dreidel_odds.engines.result import EPSILON, Estimate, Floats, Length, Result


def step_to_the_limit(task: Task, stepper: Stepper, limit: int) -> Result:
    chain = stepper.chain
    survival = survive(chain, stepper.meter, task)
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

    def at_the_start(values: Floats, by_place: bool) -> Floats:
        """From each position's values at the limit, backward over the layers that matter."""
        for reach in reversed(survival.reach[:limit].tolist()):
            values[chain.endings : reach] = stepper.average(values, chain.endings, reach, by_place)
        return np.asarray(values[chain.starts[0]])

    margin, wins, tie_chance = rounding + NEGLIGIBLE, None, None
    if chain.follows_seats:
        by_place = at_the_start(chain.shares_if_stopped(len(chain)), by_place=True)
        wins = wins_by_seat(by_place, chain.start_places[0])
    if task.with_ties:
        ties = at_the_start(chain.ties_if_stopped(len(chain))[:, None], by_place=False)
        tie_chance = Estimate(min(1.0, float(ties[0])), margin)
    lengths = [length_of(survival.playing), length_of(survival.all_in)]
    limit_chance = Estimate(min(1.0, float(survival.playing[-1])), margin)
    return result_of(task.variant, lengths, wins, margin, limit_chance, tie_chance)
