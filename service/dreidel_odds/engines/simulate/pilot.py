"""A short, fixed run that says roughly how long a game is, before real work is spent on it."""

from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.simd import LANES
from dreidel_odds.engines.simulate.batch import Dealer
from dreidel_odds.game.variant import Variant

_SHARE_OF_BUDGET = 0.03


class Pilot(NamedTuple):
    """Averages for one game."""

    work: float
    spins: float
    first_out: float


def run_pilot(variant: Variant, budget: Budget) -> Pilot:
    dealer = Dealer(variant)
    games, work = dealer.deal(LANES), 0
    for slice_work in dealer.play(games, np.random.SeedSequence(0)):
        work += slice_work
        budget.watcher(0)
        if work > budget.spins * _SHARE_OF_BUDGET:
            break
    # Unfinished games count toward the totals only, as in any estimate of a lifetime.
    ended = max(0.25, int(np.count_nonzero((games.players == 1) | (games.spins == games.limit))))
    return Pilot(max(1, work / ended), games.spins.sum() / ended, games.first_out.sum() / ended)
