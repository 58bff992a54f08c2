"""The front door: how many games, within what budget."""

from dataclasses import replace
from functools import partial

import numpy as np

from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.gelt.figures import Gelt, figures_of
from dreidel_odds.engines.gelt.playing import WALK_COST, NoteTaker
from dreidel_odds.engines.gelt.tally import Tally
from dreidel_odds.engines.result import Pilot, Simulation
from dreidel_odds.engines.simulate.batches import in_batches
from dreidel_odds.engines.simulate.engine import MIN_GAMES, default_games, meter_for
from dreidel_odds.engines.simulate.pilot import allow_for_comebacks, standard_pilot
from dreidel_odds.game.state import SPINS
from dreidel_odds.game.variant import Variant

_TRIAL_WORK, _MOST_TRIAL_GAMES = 4e6, 1024
# A spin with notes costs a dozen in the lanes, and a large table must still get its answer.
_BUDGETS_FOR_THE_FEWEST_GAMES = 4
_SHARE_BY_DEFAULT = 0.5  # wider vectors speed up the lanes, which set the unit of work, but not us


def follow_the_gelt(
    variant: Variant, leader_spins: int, games: int | None, seed: int, budget: Budget
) -> Gelt:
    """Plays every game to its end, or raises OverBudget."""
    note_taker, tally = NoteTaker(variant, leader_spins), Tally(variant)
    pilot = _pilot(variant, note_taker, budget.quiet())
    simulation = Simulation(games or default_games(pilot, budget.scaled(_SHARE_BY_DEFAULT)), seed)
    play = partial(note_taker.play, spend=_meter(simulation.games, pilot, budget).spend)
    for batch in in_batches(play, simulation, variant.seats, budget.threads):
        tally.add(batch)
    return figures_of(tally, variant, simulation)


def _pilot(variant: Variant, note_taker: NoteTaker, budget: Budget) -> Pilot:
    """The simulator's pilot knows the length, and a few games with notes show what a spin costs."""
    pilot = standard_pilot(variant)
    at_least = pilot._replace(work=max(pilot.work, pilot.spins * WALK_COST))
    meter = _meter(MIN_GAMES, at_least, budget)
    count = min(max(int(_TRIAL_WORK / at_least.work), 2), _MOST_TRIAL_GAMES)
    games, _ = note_taker.play(count, np.random.SeedSequence(0), meter.spend)
    to_usual_length = (pilot.spins + 1) / (int(games.tables[:, SPINS].sum()) / count + 1)
    return allow_for_comebacks(variant, pilot._replace(work=meter.spent / count * to_usual_length))


def _meter(games: int, pilot: Pilot, budget: Budget) -> Meter:
    if games == MIN_GAMES:
        budget = replace(budget, spins=budget.spins * _BUDGETS_FOR_THE_FEWEST_GAMES)
    return meter_for(games, pilot, budget)
