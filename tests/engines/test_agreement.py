"""Over random mixes of options, both engines agree with an independent solver."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.result import Estimate
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.resolve import resolve
from tests.support import plain_solver
from tests.support.strategies import variants

ROUND_DONE_BY_A_BROKE_SEAT = resolve(
    {"stacks": [3, 3, 0], "pot": 2, "turn": 3, "spins_since_ante": 2}
    | {"extra_ante": "each_round", "out_when": "broke"}
)


def estimates(result):
    limit = [result.limit_chance] if result.limit_chance else []
    rounds = [result.rounds.mean] if result.rounds else []
    endings = [result.tie_chance or Estimate.of_fraction(Fraction(0)), result.all_in_chance]
    return [
        result.length.mean,
        result.first_out.mean,
        *result.win_chances,
        *limit,
        *rounds,
        *endings,
    ]


def check_against_plain_solver(variant, rounds=False):
    truth = plain_solver.solve(variant)
    limit = [] if truth["limit_chance"] is None else [truth["limit_chance"]]
    values = [truth["mean"], truth["first_out"], *truth["win_chances"], *limit]
    values += [truth["rounds"]] * rounds + [truth["tie_chance"], truth["all_in_chance"]]

    exact = solve(variant, Approach("exact", rounds=rounds, ties=True), Budget())
    assert [each.value for each in estimates(exact)] == pytest.approx(values, rel=1e-9, abs=1e-9)
    assert exact.length.distribution.sd**2 == pytest.approx(truth["variance"], rel=1e-7, abs=1e-8)
    assert exact.first_out.distribution.sd**2 == pytest.approx(
        truth["first_out_variance"], rel=1e-7, abs=1e-8
    )
    for share in (0.1, 0.25, 0.5, 0.75, 0.9, 0.99):
        assert exact.length.distribution.percentile(share) == np.argmax(
            truth["finished"] >= share - 1e-12
        )

    simulated = solve(
        variant, Approach("simulate", games=20_000, rounds=rounds, ties=True), Budget()
    )
    for estimate, value in zip(estimates(simulated), values, strict=True):
        assert abs(estimate.value - value) <= 2.5 * estimate.margin + 1e-9
    assert (
        abs(simulated.seat_gap.value - exact.seat_gap.value) <= 2 * simulated.seat_gap.margin + 1e-9
    )
    for result in (exact, simulated):
        assert sum(win.value for win in result.win_chances) == pytest.approx(1, abs=1e-9)


@pytest.mark.medium
@settings(max_examples=400)
@given(variants(), st.booleans())
@example(ROUND_DONE_BY_A_BROKE_SEAT, False)
def test_small_games(variant, rounds):
    check_against_plain_solver(variant, rounds)


@pytest.mark.medium
@settings(max_examples=60)
@given(variants(most_pieces=2))
def test_the_spread_of_the_length_in_rounds(variant):
    chances = plain_solver.chances_of_rounds(variant)
    rounds = np.arange(len(chances))
    spread = solve(variant, Approach("exact", rounds=True), Budget()).rounds.distribution
    assert spread.sd**2 == pytest.approx(chances @ (rounds - chances @ rounds) ** 2, abs=1e-6)
    for share in (0.1, 0.25, 0.5, 0.75, 0.9, 0.99):
        assert spread.percentile(share) == np.argmax(chances.cumsum() >= share - 1e-12)


@pytest.mark.slow
@settings(max_examples=40)
@given(variants(most_players=4, most_pieces=3, play="turns"))
def test_four_seats(variant):
    check_against_plain_solver(replace(variant, eat_chance=0.0))  # too slow for the plain solver


@pytest.mark.parametrize(
    "fields",
    [
        {"players": 7, "pieces": 1, "extra_ante": "each_spin"},
        {"players": 24, "pieces": 1, "spin_limit": 2},
        {"stacks": [30_000, 33_997, 1], "pot": 2, "spin_limit": 6},
        {"preset": "speed", "stacks": [16_000] * 4, "spin_limit": 2},
        {"players": 2, "pieces": 3, "spin_limit": 2000},
    ],
)
def test_shapes_that_the_tuned_kernels_do_not_cover(fields):
    check_against_plain_solver(resolve(fields))


@pytest.mark.medium
@settings(max_examples=150)
@given(variants(most_pieces=3), st.booleans())
def test_an_exact_margin_bounds_the_distance_to_the_true_fraction(variant, rounds):
    try:
        rational = solve(
            variant,
            Approach("exact", "summary", fractions=True, rounds=rounds, ties=True),
            Budget(),
        )
    except OverBudget:
        assume(False)
    assert sum(win.fraction for win in rational.win_chances) == 1
    floating = solve(variant, Approach("exact", "summary", rounds=rounds, ties=True), Budget())
    for estimate, truth in zip(estimates(floating), estimates(rational), strict=True):
        is_nearest_float = estimate.value == float(truth.fraction)
        assert is_nearest_float or abs(Fraction(estimate.value) - truth.fraction) <= estimate.margin
        assert estimate.margin < 1e-8
