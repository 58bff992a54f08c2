"""A question's work is limited as a whole, and comes to the same whatever has been kept."""

import tracemalloc
from dataclasses import replace

import pytest

from dreidel_odds.engines.budget import Budget, Ledger
from dreidel_odds.engines.keeping import Keeper
from dreidel_odds.errors import OverBudget
from dreidel_odds.questions import compare, luck, odds, replay


def with_ledger(work):
    return Budget(ledger=Ledger(work))


def costing(work, calls):
    def work_out(budget):
        calls.append(work)
        budget.spend(work)
        return work

    return work_out


def test_kept_work_is_paid_once_by_each_question_and_done_once():
    keeper, calls = Keeper(1), []

    def outer(budget):
        return costing(10, calls)(budget) + keeper.get("inner", budget, costing(5, calls))

    for keys in (["outer", "inner", "outer"], ["outer"], ["inner", "outer"]):
        budget = with_ledger(100)
        assert [keeper.get(key, budget, outer) for key in keys][-1] == 15
        assert budget.ledger.left == 85
    assert calls == [10, 5]


def test_work_that_is_dropped_and_done_again_is_not_paid_again():
    keeper, calls, budget = Keeper(0), [], with_ledger(100)
    for _ in range(2):
        keeper.get("key", budget, costing(10, calls))
    assert (calls, budget.ledger.left) == ([10, 10], 90)


def test_spare_memory_keeps_more():
    def times_worked_out(spare_memory):
        keeper, calls = Keeper(2.5, lambda _: 2**20, share_of_spare=0.5), []
        for key in [*range(4)] * 2:
            keeper.get(key, Budget(spare_memory=spare_memory), calls.append)
        return len(calls)

    assert (times_worked_out(0), times_worked_out(4 * 2**20)) == (8, 4)


def test_one_question_running_out_spoils_nothing_for_the_next():
    keeper = Keeper(1)
    for _ in range(2):  # before it is kept, and after
        with pytest.raises(OverBudget):
            keeper.get("key", with_ledger(9), costing(10, []))
        assert keeper.get("key", with_ledger(10), costing(10, [])) == 10


@pytest.mark.parametrize(
    ("module", "fields"),
    [
        (odds, {"stacks": [7, 30, 11, 9, 9], "shin_cost": 3, "games": 5000}),
        (luck, {"players": 7, "eat_chance": 0.011, "games": 500}),
        (replay, {"players": 3, "pieces": 7, "ante": 2, "faces": "NHSN"}),
    ],
    ids=["odds", "luck", "replay"],
)
def test_a_question_costs_the_same_the_second_time(module, fields):
    def cost(threads):
        budget = replace(with_ledger(1e10), threads=threads)
        module.QUESTION.work_out(module.QUESTION.read(fields), budget)
        return 1e10 - budget.ledger.left

    assert cost(threads=2) == pytest.approx(cost(threads=1), rel=1e-9)


@pytest.mark.medium
def test_every_row_of_a_large_table_stays_within_the_ledger():
    budget = Budget().scaled(0.25).for_question(is_exacting=False)
    allowed = budget.ledger.left
    rows = compare.compare(compare.QUESTION.read({"players": 20}), budget).rows
    assert budget.ledger.left > -0.02 * allowed
    statuses = [row.status for row in rows]
    assert len(rows) == 41
    assert set(statuses) == {"ok", "over_budget"}
    assert statuses.count("ok") >= 30
    assert (rows[0].status, rows[-1].change, rows[-1].status) == ("ok", "handicap", "ok")


@pytest.mark.medium
@pytest.mark.parametrize("rules", [{}, {"extra_ante": "each_round"}])
def test_a_thousand_stages_fit_in_little_memory(rules):
    fields = {"players": 64, "pieces": 100, "double_stakes_minutes": 2, "games": 100} | rules
    tracemalloc.start()
    odds.QUESTION.ask(fields, Budget())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50 * 2**20
