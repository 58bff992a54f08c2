"""A figure has no more digits than its margin supports, and the margin still covers it."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dreidel_odds
from dreidel_odds.engines.result import Estimate
from dreidel_odds.schemas.digits import rounded
from tests.support.checks import answer, ask_http, win_chances

SIMULATED = {"method": "simulate", "games": 1000}
REQUESTS = [
    ("odds", {"players": 3, "pieces": 5, "include": ["rounds", "row"]}),
    ("odds", {"players": 7, "pieces": 5, "spin_limit": 99, "include": ["row"], **SIMULATED}),
    ("table", {"player_counts": [3], "piece_counts": [6], "within_minutes": 9, **SIMULATED}),
    ("compare", {"players": 3, "vary": "pieces", "values": [4], **SIMULATED}),
    ("luck", {"players": 3, "pieces": 4, "games": 1000}),
    ("advice", {"players": 3, "minutes": 3}),
    ("party", {"people": 7, "minutes": 8, "table_size": 4, "pieces": 3}),
    ("live", {"players": 3, "pieces": 5, "faces": ["shin", "hey", "gimel"], **SIMULATED}),
    ("formula", {"preset": "zeilberger", "a": 5, "b": 4}),
]


def figures_in(part):
    """Each figure with its margin, in whichever of the three ways they are paired."""
    if isinstance(part, list):
        for item in part:
            yield from figures_in(item)
    elif isinstance(part, dict):
        margins = {name: part.get(f"{name}_margin") for name in part} | part.get("margins", {})
        margins["value"] = part.get("margin")
        yield from ((part[name], margin) for name, margin in margins.items() if margin)
        yield from figures_in(list(part.values()))


def last_place(number):
    return Decimal(str(number)).normalize().as_tuple().exponent


@pytest.mark.parametrize(("name", "fields"), REQUESTS)
def test_no_figure_has_digits_that_mean_nothing(client, name, fields):
    found = list(figures_in(answer(ask_http(client, name, fields))))
    assert found
    for value, margin in found:
        first_place = Decimal(str(margin)).adjusted()
        assert last_place(margin) >= first_place - 3, margin
        # One place more where the seats' margins lie on either side of a power of ten.
        assert not value or last_place(value) >= first_place - 4, (value, margin)


def test_python_has_the_digits_of_the_json():
    odds = dreidel_odds.odds(players=3, **SIMULATED)
    assert odds.length.minutes.mean._asdict() == odds.to_dict()["length"]["minutes"]["mean"]
    assert len(str(odds.length.minutes.mean.margin)) <= 8


@pytest.mark.parametrize("stacks", ["1,2,30", "3,3,3,3,3,3,3", "1,1,9,40"])
def test_the_seats_still_add_up_to_one(client, stacks):
    odds = answer(client.get(f"/v1/odds?stacks={stacks}&method=simulate&games=1000"))
    assert sum(win_chances(odds)) == pytest.approx(1, abs=1e-14)


@given(st.floats(-1e6, 1e6), st.floats(1e-9, 1e5))
def test_the_rounded_interval_holds_the_one_before_and_is_hardly_wider(value, margin):
    after = rounded(Estimate(value, margin))
    assert margin * (1 - 1e-5) <= after.margin - abs(after.value - value)
    assert after.margin <= margin * 1.002 + abs(value) * 1e-15


def test_what_has_no_error_keeps_every_digit():
    assert rounded(Estimate(1 / 3, 0)) == Estimate(1 / 3, 0)
    assert rounded(Estimate(855.9712345678912, 3e-8)).value == 855.97123456789
