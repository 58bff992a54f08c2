"""Each tuned kernel is held to the scalar rules, or to the general kernel that it stands in for."""

import re
from dataclasses import replace

import numba
import numpy as np
import pytest
from dreidel_odds.engines.simulate.crowd import play_in_a_crowd
from dreidel_odds.engines.simulate.kernels import play_in_turns, play_together
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.exact.expand import Room
from dreidel_odds.engines.exact.search import search
from dreidel_odds.engines.exact.stepping import Stepper
from dreidel_odds.engines.exact.survival import survive
from dreidel_odds.engines.simulate.games import close_ranks
from dreidel_odds.engines.simulate.lanes import ALLOWED, PLAYED, STEPS, enter, leave, new_lanes
from dreidel_odds.engines.simulate.throws import draw, new_thrower, thresholds_of
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.spin import CLOSER, OUT, POT, STACKS, TURN
from dreidel_odds.game.table import (
    opening_table,
    play_spin,
    rules_of,
    throw_chances,
    throwers_at,
    variant_at,
)
from dreidel_odds.jit.simd import LANES, STRIP
from tests.support.strategies import variants


def unmetered():
    return Meter(np.inf, 1, Budget().watcher, "")


def chain_of(variant, **options):
    return search(variant, opening_table(variant)[None], Room(10**5, 10**7), unmetered(), **options)


def in_lanes(variant):
    """The opening in every lane, as a closed-up table and its seats."""
    table, seats = opening_table(variant), np.arange(variant.seats, dtype=np.uint8)
    players = close_ranks(table, seats)
    table, lanes = table[: STACKS + players], new_lanes(players)
    for lane in range(LANES):
        enter(lanes, lane, rules_of(variant), table)
    return lanes, table, seats[:players]


def spread_out(variant, table, seats):
    """A closed-up table with every seat back in its place."""
    players, whole = close_ranks(table, seats), np.full(STACKS + variant.seats, OUT, np.int32)
    whole[:STACKS] = table[POT], seats[table[TURN]], seats[table[CLOSER]]
    whole[STACKS:][seats[:players]] = table[STACKS:][:players]
    return whole


def check_lanes(play, variant, seed):
    lanes, opening, seats = in_lanes(variant)
    players, rules, random = len(seats), rules_of(variant), np.random.default_rng(seed)
    assume(players > 1)
    rounds, width = 64 // players, players if variant.is_simultaneous else 1
    throws = random.integers(8, size=(64, LANES), dtype=np.uint16)
    lanes.status[ALLOWED] = random.integers(rounds * players // width + 1, size=LANES)
    play(lanes, rules, players, throws, rounds)

    for lane in range(0, LANES, 9):
        expected, actual, spins = opening_table(variant), opening.copy(), 0
        for step in range(lanes.status[STEPS, lane]):
            throwers = throwers_at(variant, expected)
            if variant.is_simultaneous or throwers == [seats[(opening[TURN] + step) % players]]:
                thrown = dict(zip(throwers, throws[step * width :, lane].tolist(), strict=False))
                expected, spins = play_spin(variant, expected, thrown), spins + 1
        leave(lanes, lane, rules, actual)
        actual = spread_out(variant, actual, seats.copy())
        assert variant_at(variant, actual) == variant_at(variant, expected)
        assert spins == lanes.status[PLAYED, lane] <= lanes.status[ALLOWED, lane]


def tables_of_any_size(**options):
    return st.one_of(
        variants(most_players, most_pieces, **options)
        for most_players, most_pieces in [(12, 9), (30, 4), (64, 980)]
    )


@settings(max_examples=200)
@given(tables_of_any_size(), st.integers(0, 2**32))
def test_lanes_play_as_the_scalar_rule_does(variant, seed):
    check_lanes(play_together if variant.is_simultaneous else play_in_turns, variant, seed)


@settings(max_examples=200)
@given(tables_of_any_size(play="turns"), st.integers(0, 2**32))
def test_a_crowd_plays_as_the_scalar_rule_does(variant, seed):
    check_lanes(play_in_a_crowd, variant, seed)


@pytest.mark.parametrize(
    ("play", "stacks"), [(play_in_turns, [1000] * 4), (play_in_a_crowd, [1000, 1, 1000, 1000])]
)
def test_lanes_do_not_freeze_without_cause(play, stacks):
    variant = resolve({"stacks": stacks})
    lanes, *_ = in_lanes(variant)
    lanes.status[ALLOWED] = 64
    throws = np.random.default_rng(0).integers(8, size=(64, LANES), dtype=np.uint16)
    play(lanes, rules_of(variant), 4, throws, 16)
    assert (lanes.status[STEPS] == 64).all()
    assert (lanes.status[PLAYED] < 64).any() == (1 in stacks)


@settings(max_examples=80)
@given(variants(most_players=4, play="simultaneous", limits=False))
def test_the_search_in_lanes_finds_the_moves_that_the_scalar_rule_does(variant):
    def moves(chain):
        rows = [tuple(table) for table in chain.tables.tolist()]
        found = {}
        for number, row in enumerate(rows):
            for move in range(*chain.moves.first[number : number + 2]):
                key = row, rows[chain.moves.successor[move]]
                found[key] = found.get(key, 0) + chain.moves.chance[move]
        return found

    assume(len(variant.seats_in) < 4 or not variant.eat_chance)
    assert moves(chain_of(variant, follow_seats=False)) == pytest.approx(moves(chain_of(variant)))


@settings(max_examples=60)
@given(variants(most_players=6, most_pieces=3, play="turns", limits=False))
def test_the_four_face_kernels_match_the_general_ones(variant):
    tuned = chain_of(replace(variant, eat_chance=0.0))
    assume(tuned.layers)
    general, layer = replace(tuned, face_chances=None), tuned.layers[-1]
    for by_place in (False, True):
        # Values that solve the general kernel's equation are left alone by a tuned sweep.
        values = np.random.default_rng(0).random((layer.stop, layer.players))
        values[: layer.start] = 0
        averages = Stepper(general, unmetered()).average(values, layer.start, layer.stop, by_place)
        swept, source = values.copy(), values[layer.start :] - averages
        Stepper(tuned, unmetered()).sweep(swept, layer, by_place, source, 2)
        np.testing.assert_allclose(swept, values, atol=1e-12)
    ours, theirs = (survive(chain, unmetered(), 2, 0, 20).playing for chain in (tuned, general))
    np.testing.assert_allclose(ours, theirs, rtol=1e-12)


@pytest.mark.parametrize("fields", [{}, {"nun_weight": 3.0, "hey_weight": 0.0, "eat_chance": 0.2}])
def test_throws_fall_as_often_as_they_should(fields):
    variant = resolve(fields)
    thrower, counts = new_thrower(thresholds_of(variant), np.random.SeedSequence(1)), np.zeros(8)
    for _ in range(500):
        draw(thrower, len(thrower.throws))
        counts += np.bincount(thrower.throws.ravel(), minlength=8)
    chances = [float(throw_chances(variant).get(throw, 0)) for throw in range(8)]
    assert counts / counts.sum() == pytest.approx(chances, rel=0.02)


def test_the_lane_kernel_compiles_to_vector_instructions():
    fresh = numba.njit(play_in_turns.py_func)  # code loaded from the cache cannot be inspected
    fresh(new_lanes(2), rules_of(resolve({})), 2, np.zeros((64, LANES), np.uint16), 1)
    (code,) = fresh.inspect_llvm().values()
    assert re.search(rf"select <{STRIP} x i1> .*<{STRIP} x i16>", code)
