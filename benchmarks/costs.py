"""Fits the engines' cost tables to this machine again, and prints the prices that it finds.

Work is linear in the prices, so nudging one shows how often a request pays it. Least squares then
finds the prices at which work best follows time. Many always go together, so each is also pulled
gently toward what it is now. The unit is kept such that the first request costs what it did.
"""

import multiprocessing
import time
from urllib.parse import parse_qsl

import numpy as np
from scipy.optimize import nnls

from benchmarks.harness import describe_machine, heading, row
from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.exact import costs as exact_costs
from dreidel_odds.engines.simulate import costs as simulation_costs
from dreidel_odds.engines.warm_up import warm_up
from dreidel_odds.questions import live, luck, odds

NUDGE = -1e-9  # too small to change a number of games
PULL = 0.15
PRICES = [
    (table, name)
    for table in (simulation_costs, exact_costs)
    for name in vars(table)
    if name.isupper() and not name.startswith("_")
]
SIMULATED = [
    "players=6&games=50000",
    "players=2&pieces=300&games=1000",
    "players=2&pieces=300&games=1000&nun_weight=2",
    "players=2&games=200000&spin_limit=1",
    "players=64&games=10000&spin_limit=1",
    "players=6&games=100000&spin_limit=150",
    "players=30&pieces=30&games=100",
    "players=64&games=100",
    "players=64&pieces=3&round_limit=10&games=1000",
    "players=64&pieces=1000&double_stakes_minutes=1&games=2000",
    "players=20&pieces=100&double_stakes_minutes=20&games=1000",
    "players=14&extra_ante=each_round&games=100",
    "players=6&extra_ante=own_turn&games=20000",
    "players=2&pieces=200&extra_ante=own_turn&games=1000",
    "players=40&extra_ante=own_turn&gimel_weight=0.01&hey_weight=0.01&games=200",
    "players=2&pieces=9&eat_chance=1&shin_weight=0.001&games=5000",
    "players=8&eat_chance=0.05&games=10000",
    "preset=speed&stacks=6,7,8,8,9,10&games=30000",
    "preset=speed&players=2&pieces=200&games=1000",
    "preset=speed&players=64&pieces=30&games=100",
    "preset=speed&players=20&pieces=60&eat_chance=0.01&games=200",
]
EXACT = [
    "players=2&pieces=60",
    "players=4&pieces=6",
    "players=4&pieces=6&detail=summary",
    "players=3&pieces=6&eat_chance=0.05",
    "players=3&spin_limit=300",
    "players=3&pieces=6&round_limit=10&include=rounds",
    "preset=speed&players=4&pieces=6",
    "preset=speed&stacks=4,5,6,7&detail=summary",
]
WITH_NOTES = [
    "players=4&games=10000",
    "players=2&pieces=100&games=500",
    "players=40&games=100",
    "players=6&spin_limit=3&games=50000",
    "preset=speed&players=4&games=10000",
    "preset=speed&players=30&games=100",
]
REQUESTS = [
    *((odds, f"{query}&method=simulate") for query in SIMULATED),
    *((odds, f"{query}&method=exact") for query in EXACT),
    *((luck, query) for query in WITH_NOTES),
    *((live, f"players={n}&games=100&method=simulate&faces={'N' * 60}") for n in (3, 12)),
    (live, f"players=3&faces={'N' * 400}"),
    (live, f"players=64&pieces=3&round_limit=10&faces={'N' * 4}"),
]


def record_spending():
    """All the work of this process, with what its preparation really takes in place of a price."""
    spending, spend = [], Meter.spend

    def record(meter, work):
        spending.append(work)
        Meter.spend = spend  # what a meter passes on to the counter is the same work
        try:
            spend(meter, work)
        finally:
            Meter.spend = record

    Meter.spend, simulation_costs.preparation = record, lambda *_: 0
    return spending


def run(request, price=None):
    """The work and the seconds of a request, with one price nudged."""
    if price is not None:
        table, name = PRICES[price]
        setattr(table, name, getattr(table, name) * (1 + NUDGE))
    module, query = REQUESTS[request]
    asked, budget = module.QUESTION.read(dict(parse_qsl(query))), Budget().for_question(True)
    spending, started = record_spending(), time.process_time()
    module.QUESTION.work_out(asked, budget)
    return sum(spending), time.process_time() - started


def in_new_processes(runs):
    """So that none finds what another has kept."""
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        return np.array(pool.starmap(run, runs, chunksize=1)).T


def measure(request):
    """Its work, its seconds, and the part of its work that each price accounts for."""
    (work, *_), seconds = in_new_processes([(request,)] * 3)
    nudged, _ = in_new_processes([(request, price) for price in range(len(PRICES))])
    return work, seconds.min(), ((nudged - work) / NUDGE).clip(0, work)


if __name__ == "__main__":
    describe_machine()
    warm_up()
    work, seconds, parts = map(np.array, zip(*map(measure, range(len(REQUESTS))), strict=True))
    true_work = seconds * work[0] / seconds[0]
    equations = np.vstack([parts / true_work[:, None], PULL * np.eye(len(PRICES))])
    factors, _ = nnls(equations, np.append(np.ones(len(REQUESTS)), [PULL] * len(PRICES)))

    heading("request", "time over work, now", "after the fit")
    for (_, query), *ratios in zip(
        REQUESTS, true_work / work, true_work / (parts @ factors), strict=True
    ):
        row(f"`{query[:70]}`", *(f"{ratio:.2f}" for ratio in ratios))
    heading("price", "now", "fitted")
    for (table, name), factor in zip(PRICES, factors, strict=True):
        row(name, getattr(table, name), f"{getattr(table, name) * factor:.3g}")
