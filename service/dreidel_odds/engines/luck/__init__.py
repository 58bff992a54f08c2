"""What happens to the gelt: a simulator that takes notes on every spin.

It holds no rule. Spins are played by `game/`, or by the simulator's table of free play, and all
that is known of them comes from looking at the table before and after.
"""

from functools import partial

import numpy as np

from dreidel_odds.engines.approach import MIN_GAMES, Approach
from dreidel_odds.engines.budget import TIMES_IF_IRREDUCIBLE, Budget
from dreidel_odds.engines.luck.figures import LuckFigures, LuckTotals, figures_of
from dreidel_odds.engines.luck.playing import play_with_notes
from dreidel_odds.engines.result import Simulation
from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.batches import in_batches, size_of_the_first
from dreidel_odds.engines.simulate.pilot import allow_for_comebacks, long_game, run_pilot
from dreidel_odds.engines.simulate.simulator import default_games, meter_for
from dreidel_odds.engines.simulate.transitions import TransitionTables
from dreidel_odds.game.state import SPINS
from dreidel_odds.game.variant import Variant

_SAMPLE_WORK, _MOST_SAMPLE_GAMES = 4e6, 1024
_GAMES_FOR_DISPLAY = 10_000  # a share of the games is then good to the whole percent that is shown
_SHARE_BY_DEFAULT = 0.5  # wider vectors speed up the lanes, which set the unit of work, but not us


def simulate_luck(
    variant: Variant, leader_spins: int, approach: Approach, budget: Budget
) -> LuckFigures:
    """Plays every game to its end, or raises OverBudget."""
    if not approach.games:  # a spin with notes is dear, and a large table needs its fewest games
        budget = budget.counted_apart(TIMES_IF_IRREDUCIBLE)
    transitions, totals = TransitionTables(variant, budget.limits), LuckTotals(variant)
    work = _work_a_game(transitions, leader_spins, budget.quiet())
    games = approach.games or default_games(work, budget.scaled(_SHARE_BY_DEFAULT))
    if approach.precision == "display":
        games = min(games, _GAMES_FOR_DISPLAY)
    simulation = Simulation(games, approach.seed)
    longest = long_game(variant, budget).spins
    play = partial(
        play_with_notes, transitions, leader_spins, meter_for(simulation.games, work, budget).spend
    )
    first_size = size_of_the_first(variant.seats, work)
    for batch in in_batches(play, simulation, variant.seats, budget.threads, first_size):
        totals.add(*batch)
    return figures_of(totals, variant, simulation, longest)


def _work_a_game(transitions: TransitionTables, leader_spins: int, budget: Budget) -> float:
    """The simulator's pilot knows the length, and a few games with notes show what a spin costs."""
    pilot = run_pilot(transitions.variant, budget)
    at_least = max(pilot.work, pilot.spins * costs.NOTED_WALKED_SPIN)
    meter = meter_for(MIN_GAMES, at_least, budget)
    count = min(max(int(_SAMPLE_WORK / at_least), 2), _MOST_SAMPLE_GAMES)
    games, _ = play_with_notes(
        transitions, leader_spins, meter.spend, count, np.random.SeedSequence(0)
    )
    to_usual_length = (pilot.spins + 1) / (int(games.tables[:, SPINS].sum()) / count + 1)
    return allow_for_comebacks(transitions.variant, meter.spent / count * to_usual_length, budget)
