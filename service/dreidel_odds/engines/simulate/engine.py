"""The simulator's front door: how many games, on which threads, within what budget."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.result import Result, Simulation
from dreidel_odds.engines.simulate.batch import Dealer
from dreidel_odds.engines.simulate.games import Games
from dreidel_odds.engines.simulate.pilot import Pilot
from dreidel_odds.engines.simulate.tally import Tally
from dreidel_odds.game.variant import Variant

MIN_GAMES = 100
MAX_DEFAULT_GAMES = 1_000_000
_PILOT_ERROR = 1.3  # a pilot can be this far out, so a closer call is settled by playing


def default_games(pilot: Pilot, budget: Budget) -> int:
    fitting = int(min(budget.default_spins, budget.spins / 2) / pilot.work)
    return min(max(round(fitting, 2 - len(str(fitting))), MIN_GAMES), MAX_DEFAULT_GAMES)


def simulate(
    variant: Variant, simulation: Simulation, with_spread: bool, pilot: Pilot, budget: Budget
) -> Result:
    """Play every game to its end, or raise OverBudget: cutting one short would bias the answer."""
    games, seed = simulation
    expected = games * pilot.work
    meter = Meter(budget.spins, expected, budget.watcher, _refusal(games, pilot, budget))
    meter.require(expected / _PILOT_ERROR)
    dealer = Dealer(variant)
    # Only the request sets the batches and their seeds, so threads cannot change the answer.
    batch_size = min(max(-(-games // 8), 512), 8192)

    def play_batch(first: int) -> Games:
        batch = dealer.deal(min(batch_size, games - first))
        for spent in dealer.play(batch, np.random.SeedSequence(seed, spawn_key=[first])):
            meter.spend(sum(spent))
        return batch

    tally = Tally(variant)
    for batch in _in_order(play_batch, range(0, games, batch_size), budget.threads):
        tally.add(batch)
    return tally.result(simulation, with_spread, pilot)


def _in_order(play: Callable[[int], Games], firsts: range, threads: int) -> Iterator[Games]:
    """As `Executor.map`, which would hold every batch at once."""
    if threads == 1 or len(firsts) == 1:
        yield from map(play, firsts)
        return
    with ThreadPoolExecutor(threads) as pool:  # made afresh, as threads do not survive a fork
        pending: deque[Future[Games]] = deque()
        for first in firsts:
            pending.append(pool.submit(play, first))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _refusal(games: int, pilot: Pilot, budget: Budget) -> str:
    fitting = min(int(budget.spins / pilot.work / _PILOT_ERROR), games // 2)
    instead = (
        f"Ask for fewer games (about {fitting:,} should fit)"
        if fitting >= MIN_GAMES
        else "Use fewer players or pieces, or set a limit"
    )
    return (
        f"Simulating {games:,} games of these rules is more work than the budget allows. "
        f"{instead}. A job (POST /v1/jobs) has the largest budget."
    )
