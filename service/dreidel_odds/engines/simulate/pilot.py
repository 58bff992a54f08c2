"""A short, fixed run that says roughly how long a game is, before real work is spent on it."""

from functools import lru_cache

import numpy as np

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.result import Pilot
from dreidel_odds.engines.simulate.dealer import Dealer
from dreidel_odds.engines.simulate.games import OVER
from dreidel_odds.game.starts import levelled, shrunk
from dreidel_odds.game.state import SPINS
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit.simd import LANES

_SHARE_OF_BUDGET = 0.03
_SHARE_FOR_PRECISION = 0.0005
_MOST_GAMES = 1024
_MODEL_STAKE = 10  # payments
_COMEBACK_SHARE = 1 / 32  # a full batch with a comeback or two waits about this long for each game


def run_pilot(variant: Variant, budget: Budget) -> Pilot:
    """One game for each lane can be a fifth out, so more are played where they are cheap."""
    rough = _play(variant, LANES, budget)
    spins = min(budget.spins, Budget().spins)  # so that a job picks the games that a request would
    affordable = min(spins * _SHARE_FOR_PRECISION / rough.work, _MOST_GAMES)
    return _play(variant, int(affordable), budget) if affordable > 2 * LANES else rough


def _play(variant: Variant, count: int, budget: Budget) -> Pilot:
    dealer = Dealer(variant)
    games, work, at_handovers, spent = dealer.deal(count), 0, 0, 0
    for one_pass in dealer.play(games, np.random.SeedSequence(0)):
        work, at_handovers = work + one_pass.work, at_handovers + one_pass.at_handovers
        spent += one_pass.total
        budget.watcher(0)
        if spent > budget.spins * _SHARE_OF_BUDGET:
            break
    # Unfinished games count toward the totals only, as in any estimate of a lifetime.
    ended = max(0.25, int(np.count_nonzero(games.stages == OVER)))
    spins, first_out = int(games.tables[:, SPINS].sum()), int(games.first_out.sum())
    pilot = Pilot(max(1, work / ended), spins / ended, first_out / ended, at_handovers / ended)
    return pilot if ended >= count / 2 else _checked_by_a_model(variant, pilot, budget)


def _checked_by_a_model(variant: Variant, pilot: Pilot, budget: Budget) -> Pilot:
    """A pilot cut short guesses high. Length grows at most as the stake squared, so try less."""
    payment = max(variant.ante, variant.shin_cost)
    scale = max(2, sum(variant.starting_stacks) // (_MODEL_STAKE * payment * variant.seats))
    if (smaller := shrunk(variant, scale)).total_pieces >= variant.total_pieces:
        return pilot
    model = run_pilot(smaller, budget)
    share = min(1, max(1, model.spins) * scale**2 / pilot.spins)
    return Pilot(*(figure * share for figure in pilot))


@lru_cache(256)
def standard_pilot(variant: Variant) -> Pilot:
    """The same under any budget, for what decides an answer's margins or its number of games."""
    return run_pilot(variant, Budget())


def level_pilot(variant: Variant) -> Pilot:
    return standard_pilot(levelled(variant))


def allow_for_comebacks(variant: Variant, pilot: Pilot) -> Pilot:
    """With 1 piece against 1,000, most of the work lies in games too rare for a pilot to meet.

    They are the ones that level out, so a second pilot starts level.
    """
    if variant.is_even_start or not pilot.spins:
        return pilot
    return pilot._replace(work=max(pilot.work, level_pilot(variant).work * _COMEBACK_SHARE))
