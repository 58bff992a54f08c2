"""Cases small enough to check on paper."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreidel_odds.game.describe import describe
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.state import EATS, GIMEL, HEY, NUN, SHIN
from dreidel_odds.game.table import (
    opening_table,
    pieces_in_play,
    play_spin,
    throwers_at,
    variant_at,
    was_stopped,
)
from tests.support.strategies import variants

SPEED = {"play": "simultaneous"}


@pytest.mark.parametrize(
    ("rules", "stacks", "pot", "throws", "expected"),
    [
        ({}, [3, 3], 7, [HEY], ((7, 3), 3, ())),
        ({"hey_rounding": "down"}, [3, 3], 7, [HEY], ((6, 3), 4, ())),
        ({}, [3, 0, 2], 4, [GIMEL], ((6, 0, 1), 2, (2,))),
        ({"refill_at": 1}, [3, 3], 2, [HEY], ((3, 2), 3, ())),
        ({"shin_cost": 3}, [2, 3, 3], 1, [SHIN], ((0, 3, 3), 3, (1,))),
        ({"out_when": "broke"}, [1, 3, 3], 1, [SHIN], ((0, 3, 3), 2, (1,))),
        ({"out_when": "broke"}, [0, 0], 2, [NUN], ((0, 0), 2, ())),
        ({"ante": 5}, [1, 1], 2, [GIMEL], ((3, 1), 0, ())),
        ({}, [0, 3], 2, [HEY | EATS], ((0, 3), 1, ())),
        (SPEED, [0, 0], 4, [SHIN, SHIN], ((0, 0), 4, ())),
        (SPEED, [2, 2, 2], 1, [HEY, HEY, NUN], ((1, 1, 1), 4, ())),
        (SPEED, [2, 2, 2, 2], 7, [GIMEL, GIMEL, HEY, SHIN], ((4, 4, 2, 0), 5, ())),
    ],
)
def test_one_spin(rules, stacks, pot, throws, expected):
    variant = resolve({**rules, "stacks": stacks, "pot": pot})
    after = variant_at(variant, play_spin(variant, opening_table(variant), dict(enumerate(throws))))
    assert (after.stacks, after.pot, after.out) == expected


@settings(max_examples=300)
@given(variants(most_players=6, most_pieces=6), st.integers(0, 2**32))
def test_pieces_are_conserved_and_a_position_resumes_as_it_was(variant, seed):
    random, table = np.random.default_rng(seed), opening_table(variant)
    assert pieces_in_play(table) == variant.total_pieces
    for _ in range(30):
        if not (throwers := throwers_at(variant, table)):
            break
        throws = {seat: int(random.integers(4)) for seat in throwers}
        fed = play_spin(variant, table, {seat: face | EATS for seat, face in throws.items()})
        before, table = pieces_in_play(table), play_spin(variant, table, throws)
        assert pieces_in_play(table) == before
        assert before - len(throwers) <= pieces_in_play(fed) <= before
        if was_stopped(table):
            break
        position = resolve(variant_at(variant, table).as_fields())
        assert variant_at(position, opening_table(position)) == position


@pytest.mark.parametrize(
    ("fields", "limit"),
    [
        ({"time_limit_minutes": 20}, 150),
        ({"time_limit_minutes": 4.1, "seconds_per_spin": 0.1}, 2460),
        ({"time_limit_minutes": 5, "bad_spin_chance": 0.1}, 33),
        ({"time_limit_minutes": 20, "spin_limit": 100}, 100),
        ({"time_limit_minutes": 20, "spin_limit": 200}, 150),
    ],
)
def test_a_time_limit_is_worked_out_in_decimals(fields, limit):
    assert resolve(fields).limit == limit


@pytest.mark.parametrize(
    ("fields", "phrase"),
    [
        ({"players": 2}, "Two players start with 10 pieces each."),
        ({"players": 20, "pieces": 1}, "20 players start with 1 piece each."),
        ({"stacks": [2, 5, 3], "turn": 2}, "start with 2, 5 and 3 pieces"),
        ({"stacks": [4, 0, 5], "pot": 3, "out": [2], "turn": 2}, "starting with seat 3"),
        ({"preset": "speed"}, "Menorah Mishpucha"),
        ({"preset": "zeilberger"}, "cannot pay or have nothing left"),
        ({"extra_ante": "each_round"}, "or everyone has spun"),
        ({"nun_weight": 2.0}, "nun 40%, gimel 20%"),
        ({"eat_chance": 0.05}, "After 5% of their spins"),
        ({"time_limit_minutes": 20.0, "spin_limit": 1}, "After 20 minutes or 1 spin,"),
    ],
)
def test_rules_in_words(fields, phrase):
    assert phrase in describe(resolve(fields))
