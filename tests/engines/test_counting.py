"""A question's work is limited as a whole, and comes to the same whatever has been kept."""

import tracemalloc
from dataclasses import replace

import pytest

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.memo import Memo
from dreidel_odds.questions import compare, luck, odds


def test_spare_memory_keeps_more():
    def times_worked_out(spare_memory):
        cache, calls = Memo(2.5, lambda _: 2**20, share_of_spare=0.5), []
        for key in [*range(4)] * 2:
            cache.get(key, lambda: calls.append(1), spare_memory)
        return len(calls)

    assert (times_worked_out(0), times_worked_out(4 * 2**20)) == (8, 4)


@pytest.mark.parametrize(
    ("module", "fields"),
    [
        (odds, {"stacks": [7, 30, 11, 9, 9], "shin_cost": 3, "games": 5000}),
        (luck, {"players": 7, "eat_chance": 0.011, "games": 500}),
        (odds, {"stacks": [7, 9, 4], "pot": 3, "ante": 2, "detail": "summary"}),
    ],
    ids=["odds", "luck", "a kept chain"],
)
def test_a_question_costs_the_same_the_second_time(module, fields):
    def cost(threads):
        budget = replace(Budget().for_question(is_exacting=False), threads=threads)
        module.QUESTION.work_out(module.QUESTION.read(fields), budget)
        return budget.counter.spent

    assert cost(threads=2) == cost(threads=1) > 0


@pytest.mark.medium
def test_every_row_of_a_large_table_stays_within_the_budget():
    budget = Budget().scaled(0.18).for_question(is_exacting=False)
    allowed = budget.counter.left
    rows = compare.compare(compare.QUESTION.read({"players": 20}), budget).rows
    assert budget.counter.left > -0.02 * allowed
    statuses = [row.status for row in rows]
    assert len(rows) == 41
    assert set(statuses) == {"ok", "over_budget"}
    assert statuses.count("ok") >= 30
    assert (rows[0].status, rows[-1].change, rows[-1].status) == ("ok", "handicap", "ok")


@pytest.mark.medium
@pytest.mark.parametrize("rules", [{}, {"extra_ante": "each_round"}])
def test_a_thousand_tiers_fit_in_little_memory(rules):
    fields = {"players": 64, "pieces": 100, "double_stakes_minutes": 2, "games": 100} | rules
    tracemalloc.start()
    odds.QUESTION.ask(fields, Budget())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50 * 2**20
