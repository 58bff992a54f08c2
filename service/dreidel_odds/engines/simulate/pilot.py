"""A short, fixed run that says roughly how long a game is, before real work is spent on it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.simulate.batch import Dealer
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit.simd import LANES

_SHARE_OF_BUDGET = 0.03
_SHARE_FOR_PRECISION = 0.0005
_MOST_GAMES = 1024
_MODEL_STAKE = 10  # payments
_COMEBACK_SHARE = 1 / 32  # a full batch with a comeback or two waits about this long for each game


class Pilot(NamedTuple):
    """Averages for one game."""

    work: float
    spins: float
    first_out: float


def run_pilot(variant: Variant, budget: Budget) -> Pilot:
    """One game for each lane can be a fifth out, so more are played where they are cheap."""
    rough = _play(variant, LANES, budget)
    affordable = min(budget.spins * _SHARE_FOR_PRECISION / rough.work, _MOST_GAMES)
    return _play(variant, int(affordable), budget) if affordable > 2 * LANES else rough


def _play(variant: Variant, count: int, budget: Budget) -> Pilot:
    dealer = Dealer(variant)
    games, work, spent = dealer.deal(count), 0, 0
    for played in dealer.play(games, np.random.SeedSequence(0)):
        work, spent = work + played.work, spent + sum(played)
        budget.watcher(spent / budget.spins)
        if spent > budget.spins * _SHARE_OF_BUDGET:
            break
    # Unfinished games count toward the totals only, as in any estimate of a lifetime.
    ended = max(0.25, int(np.count_nonzero((games.players == 1) | (games.spins == games.limit))))
    pilot = Pilot(max(1, work / ended), games.spins.sum() / ended, games.first_out.sum() / ended)
    return pilot if ended >= count / 2 else _checked_by_a_model(variant, pilot, budget)


def _checked_by_a_model(variant: Variant, pilot: Pilot, budget: Budget) -> Pilot:
    """A pilot cut short guesses high. Length grows at most as the stake squared, so try less."""
    stacks, payment = variant.starting_stacks, max(variant.ante, variant.shin_cost)
    scale = sum(stacks) // (_MODEL_STAKE * payment * variant.seats)
    if scale < 2:
        return pilot
    smaller = tuple(stack and max(stack // scale, variant.least_stake) for stack in stacks)
    model = run_pilot(replace(variant, stacks=smaller), budget)
    share = min(1, max(1, model.spins) * scale**2 / pilot.spins)
    return Pilot(*(figure * share for figure in pilot))


def allow_for_comebacks(variant: Variant, pilot: Pilot, budget: Budget) -> Pilot:
    """With 1 piece against 1,000, most of the mean lies in games too rare for a pilot to meet.

    They are the ones that level out, so a second pilot starts level.
    """
    if variant.is_even_start or not pilot.spins:
        return pilot
    seats_in = variant.seats_in
    each, pot = divmod(sum(variant.starting_stacks) + (variant.pot or 0), len(seats_in))
    stacks = tuple(each * (seat in seats_in) for seat in range(1, variant.seats + 1))
    level = run_pilot(replace(variant, stacks=stacks, pot=pot, out=variant.out or ()), budget)
    return Pilot(*map(max, pilot, level._replace(work=level.work * _COMEBACK_SHARE)))
