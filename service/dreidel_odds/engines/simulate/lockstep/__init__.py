"""Short games with a limit, played whole in the lanes.

Under a limit the controls leave a third of the variance, and stretches are too short to pay for
their ends. In *lockstep* all the lanes go round the table together, and a seat that is out skips
its throw. Every lane is then at the same point of a lap, so `hedges` can follow them all cheaply.
"""

import numpy as np

from dreidel_odds.engines import fast_paths
from dreidel_odds.engines.budget import Meter
from dreidel_odds.engines.result import Floats
from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.games import OVER, deal, observations_of
from dreidel_odds.engines.simulate.lanes.kernels import lane_type
from dreidel_odds.engines.simulate.lockstep.hedges import new_hedges
from dreidel_odds.engines.simulate.lockstep.kernels import LONGEST_GAME, new_lanes, play_games
from dreidel_odds.engines.simulate.throws import new_thrower
from dreidel_odds.game.table import rules_of
from dreidel_odds.game.traits import keeps_everyone_in
from dreidel_odds.game.variant import Variant

_MOST_PLAYERS = 16  # with more, too many of a lap's throws are skipped


def can_play(variant: Variant) -> bool:
    players = len(variant.seats_in)
    if variant.longest_game > LONGEST_GAME or players > _MOST_PLAYERS:
        return False
    opening = deal(variant, 1)  # whose ante may put someone out
    return (
        fast_paths.plays(fast_paths.LOCKSTEP, variant)
        and lane_type(rules_of(variant), players, variant.total_pieces) is not None
        and opening.players[0] == players
        and opening.tiers[0] != OVER
    )


def play(
    variant: Variant, count: int, seed: np.random.SeedSequence, meter: Meter
) -> tuple[Floats, Floats]:
    """The games' observations, and their hedges, which are laid out as controls are."""
    games, hedges = deal(variant, count), new_hedges(variant, count)
    thrower, lanes = new_thrower(variant, seed), new_lanes(variant)
    laps = play_games(games, rules_of(variant), thrower, lanes, hedges)
    lends, by_face = bool(variant.loan), keeps_everyone_in(variant)
    meter.spend(costs.lockstep(count, laps, games.starters, lends, by_face))
    return observations_of(games), hedges.by_game
