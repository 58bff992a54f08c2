"""Thanatipanonda's paper on the two-player game (arXiv 1907.11851), against our exact values."""

from fractions import Fraction

import pytest
from flint import fmpq, fmpq_mat

from dreidel_odds.game.resolve import resolve
from dreidel_odds.questions.formula import published_coefficients
from tests.support.checks import answer, faults, mean_spins

pytestmark = pytest.mark.medium

REFITTED_C2, REFITTED_C0 = Fraction("-0.30463656307557713"), Fraction("2.13102617414160944")


def formula(client, query):
    return answer(client.get(f"/v1/formula?{query}"))


def key_equation(a, b):
    """(Key): T(a, b) as a constant and the weights of other values of T, by their first stack."""
    constant = sum(Fraction(1, 2**i) for i in range(min(2 * a - 2, 2 * b - 1) + 1))
    terms = [(b - i, Fraction(1, 2 ** (2 * i - 1))) for i in range(1, min(a, b) + 1)]
    terms += [(a - i, Fraction(1, 2 ** (2 * i - 2))) for i in range(2, min(a, b + 1) + 1)]
    return constant, [(first, weight) for first, weight in terms if first > 0]


def exact_t(a, b):
    """T(a, b) in rationals from (Key), which links only stacks with the same sum."""
    size = a + b - 1
    matrix, constants = fmpq_mat(size, size), fmpq_mat(size, 1)
    for row in range(size):
        constant, terms = key_equation(row + 1, size - row)
        matrix[row, row], constants[row, 0] = 1, fmpq(*constant.as_integer_ratio())
        for first, weight in terms:
            matrix[row, first - 1] -= fmpq(*weight.as_integer_ratio())
    value = matrix.solve(constants)[a - 1, 0]
    return Fraction(int(value.p), int(value.q))


@pytest.mark.parametrize("total", [2, 4, 9, 14])
def test_the_engine_satisfies_the_key_recurrence_exactly(client, total):
    def t(a):
        query = f"preset=gimel_shin&stacks={a},{total - a}&pot=2&fractions=true"
        return Fraction(
            answer(client.get(f"/v1/odds?{query}"))["length"]["spins"]["mean"]["fraction"]
        )

    for a in range(1, total):
        constant, terms = key_equation(a, total - a)
        assert t(a) == constant + sum(weight * t(first) for first, weight in terms)


def test_t_100_100_is_off_as_printed_and_right_when_refitted(client):
    truth = exact_t(100, 100)
    ab, a, b, constant = published_coefficients(resolve({"preset": "gimel_shin"}), 2)
    assert float(ab * 10_000 + (a + b) * 100 + constant - truth) == pytest.approx(6.28e-8, rel=1e-3)
    refitted = ab * 10_000 + (2 * REFITTED_C2 + Fraction(2, 19)) * 100 + REFITTED_C0
    assert abs(float(refitted - truth)) == pytest.approx(5.1e-13, abs=1e-14)

    found = formula(client, "preset=gimel_shin&a=100&b=100")
    assert abs(Fraction(found["exact_spins"]) - truth) <= found["exact_spins_margin"]
    assert found["published"]["difference"] == pytest.approx(6.28e-8, abs=5e-9)


@pytest.mark.parametrize(
    ("query", "difference", "within"),
    [
        ("preset=zeilberger&a=35&b=22", -9.05e-11, 5e-11),
        ("preset=gimel_shin&a=1&b=1", 1.26, 0.01),
        ("preset=zeilberger&a=100&b=1", -22, 0.5),
    ],
)
def test_the_error_table(client, query, difference, within):
    assert formula(client, query)["published"]["difference"] == pytest.approx(
        difference, abs=within
    )


def test_the_fit_finds_the_paper_s_constants_again(client):
    t = formula(client, "preset=gimel_shin")["fitted"]["coefficients"]
    assert t["ab"] == pytest.approx(12 / 19, abs=1e-12)
    assert t["b"] - t["a"] == pytest.approx(2 / 19, abs=1e-12)
    assert (t["a"], t["constant"]) == pytest.approx((REFITTED_C2, REFITTED_C0), abs=2e-10)
    q = formula(client, "preset=zeilberger")
    assert (q["a"], q["pot"], q["b"], q["gamblers_ruin_spins"]) == (9, 2, 9, 81)
    assert q["fitted"]["coefficients"]["ab"] == pytest.approx(2.2181415186, abs=1e-10)


def test_d_holds_at_other_pots_and_q_is_published_only_at_2(client):
    assert (
        abs(formula(client, "preset=gimel_shin&a=40&b=30&pot=9")["published"]["difference"]) < 1e-7
    )
    assert formula(client, "preset=zeilberger&a=40&b=30&pot=9")["published"] is None


def test_the_classic_rules_follow_the_same_law(client):
    found = formula(client, "pieces=50")
    assert found["published"] is None
    assert found["fitted"]["coefficients"]["ab"] == pytest.approx(1.8856539171, abs=1e-9)
    odds = answer(client.get("/v1/odds?players=2&pieces=50&detail=summary"))
    assert found["fitted"]["spins"] == pytest.approx(mean_spins(odds), abs=1e-6)


@pytest.mark.parametrize(
    "rules",
    [
        "preset=coin_game&pieces=20",
        "pieces=20&opening_pot=5",
        "pieces=20&opening_pot=3&ante=2&refill_at=3",
        "pieces=20&extra_ante=own_turn&refill=never&opening_pot=0",
    ],
)
def test_the_formula_starts_where_the_odds_do(client, rules):
    found = formula(client, rules)
    spins = mean_spins(answer(client.get(f"/v1/odds?players=2&detail=summary&{rules}")))
    assert found["exact_spins"] == pytest.approx(spins)
    assert found["published"] is None
    if found["fitted"]:
        assert found["fitted"]["spins"] == pytest.approx(spins, abs=0.01)


def test_a_chain_larger_than_its_forecast_is_still_solved(client):
    found = formula(client, "extra_ante=each_spin&a=20&b=20&pot=1")
    odds = answer(client.get("/v1/odds?extra_ante=each_spin&stacks=20,20&pot=1"))
    assert found["exact_spins"] == pytest.approx(mean_spins(odds))


def test_no_fit_is_offered_where_the_law_fails(client):
    found = formula(client, "extra_ante=after_last_seat")
    assert (found["fitted"], found["largest_residual"] > 1) == (None, True)


@pytest.mark.parametrize("rule", ["shin_cost=40", "shin_cost=100", "ante=90"])
def test_no_fit_is_offered_from_stacks_that_cannot_pay(client, rule):
    assert formula(client, f"pieces=100&{rule}")["fitted"] is None


@pytest.mark.parametrize("stack", [5_000, 1_000_000])
def test_past_the_budget_there_is_only_the_formula(client, stack):
    found = formula(client, f"preset=zeilberger&a={stack}&b={stack}")
    assert found["exact_spins"] is found["published"]["difference"] is None
    assert found["fitted"]["spins"] == pytest.approx(found["published"]["spins"], rel=1e-9)


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("players=3", "players"),
        ("preset=speed", "play"),
        ("eat_chance=0.1", "eat_chance"),
        ("spin_limit=9", "spin_limit"),
        ("round_limit=9", "round_limit"),
        ("loan=1", "loan"),
        ("out_when=never", "out_when"),
        ("end_at=first_gimel", "end_at"),
        ("double_stakes_minutes=5", "double_stakes_minutes"),
        ("a=5&b=5&opening_pot=3", "opening_pot"),
        ("a=5", "b"),
        ("a=5&b=5&pieces=6", "pieces"),
        ("a=5&b=5&pot=101", "pot"),
    ],
)
def test_what_the_formula_refuses(client, query, field):
    assert list(faults(client.get(f"/v1/formula?{query}"))) == [field]
