"""Right answers from another program, and the published claims about dreidel's payoffs."""

import json
import math
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import dreidel_odds
from dreidel_odds.cli import main
from dreidel_odds.game.resolve import resolve
from tests.support import plain_gelt
from tests.support.luck_figures import figures_of, flat

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())
LETTERS = json.loads((Path(__file__).parents[1] / "support/letters.json").read_text())
ANTE = 64  # so that halves come out even


def named(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["name"] for case in cases])


def assert_near(estimate, value, margin=0.0):
    allowed = 2 * math.hypot(estimate.margin, margin)
    assert estimate.value == pytest.approx(value, rel=1e-10, abs=allowed)  # as it was written down


@named(REFERENCE["simulated"])
def test_every_figure_agrees_with_the_reference(case):
    ours = flat(figures_of(dreidel_odds.luck(**case["request"], games=100_000)))
    for name, theirs in flat(case["expect"]).items():
        if theirs is None:
            assert ours[name] is None
        else:
            assert_near(ours[name], **theirs)


@named(LETTERS)
def test_other_letters_agree_with_the_exact_reference(case):
    luck = dreidel_odds.luck(**case["request"], games=50_000)
    assert_near(luck.tie_chance, case["expect"]["tie_chance"])
    for seat, pieces in zip(luck.seats, case["expect"]["final_pieces"], strict=True):
        assert_near(seat.final_pieces, pieces)


@pytest.mark.medium
@named(REFERENCE["final_pieces"])
def test_final_pieces_agree_with_the_exact_reference(case):
    luck = dreidel_odds.luck(**case["request"], games=100_000)
    for seat, pieces in zip(luck.seats, case["expect"], strict=True):
        assert_near(seat.final_pieces, pieces)


@named(
    [case for case in REFERENCE["final_pieces"] if "eat" in case["name"] or "ISYE" in case["name"]]
)
def test_the_plain_solver_agrees_with_the_exact_reference(case):
    exact = plain_gelt.solve(resolve(case["request"]), leader_minutes=0.1)
    assert exact["final_pieces"] == pytest.approx(case["expect"], rel=1e-8)


@named(REFERENCE["staying_in"])
def test_who_stays_in_agrees_with_the_exact_reference(case):
    ours = flat(figures_of(dreidel_odds.luck(**case["request"], games=50_000)))
    for name, value in flat(case["expect"]).items():
        assert_near(ours[name], value)


def rich_game(players, **fields):
    """No one can run out, as the papers assume."""
    return dreidel_odds.luck(players=players, pieces=1000, games=400_000, **fields)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_feinerman_each_spin_pays_less_than_the_one_before(players):
    """Spin n of N players pays N/4 + (5/8)^(n − 1) (N − 2)/8 antes. All pay the same antes."""
    luck = rich_game(players, ante=ANTE, shin_cost=ANTE, round_limit=1)
    pays = [ANTE * (players / 4 + (5 / 8) ** n * (players - 2) / 8) for n in range(players)]
    antes_paid = (sum(pays) + final_pot(players)) / players
    for seat, pay in zip(luck.seats, pays, strict=True):
        assert seat.final_pieces.margin < 0.5
        assert_near(seat.final_pieces, 1000 + pay - antes_paid)


def final_pot(players):
    """After a round. A spin leaves the pot P, N antes, P/2 or P + 1, with equal chances."""
    pot = players
    for _ in range(players):
        pot = (pot + players + pot / 2 + pot + 1) / 4
    return ANTE * pot


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_trachtenberg_a_shin_of_half_the_pot_is_fair_in_pieces(players):
    ante = ANTE // 2  # a shin costs at most 100
    luck = rich_game(players, ante=ante, shin_cost=ante * players // 2, round_limit=2)
    for seat in luck.seats:
        assert seat.final_pieces.margin < 0.6
        assert_near(seat.final_pieces, 1000 - ante)  # the pot keeps an ante from each, on average


def test_trachtenberg_s_game_is_not_fair_in_wins():
    assert round(100 * dreidel_odds.odds(shin_cost=2, detail="summary").seat_gap.value, 2) == 1.87


def test_wayne_an_ante_puts_the_first_player_out_2_4_times_as_often_as_a_shin():
    by_shin = dreidel_odds.luck(out_when="broke", end_at="first_out").first_out_by_shin_chance
    assert round((1 - by_shin.value) / by_shin.value, 1) == 2.4


def test_the_manual_s_example_prints_what_is_shown():
    page = (Path(__file__).parents[2] / "docs/luck.md").read_text()
    ((command, shown),) = re.findall(r"^\$ dreidel-odds (.*?)\n(.*?)```", page, re.S | re.M)
    assert CliRunner().invoke(main, command).stdout == shown
