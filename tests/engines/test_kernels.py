"""Each tuned kernel is held to the scalar rules, or to the general kernel that it stands in for."""

import re
from dataclasses import dataclass, replace

import numba
import numpy as np
import pytest
from hypothesis import assume, given, reject, settings
from hypothesis import strategies as st

from dreidel_odds.engines import fast_paths
from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget, Limits, Meter
from dreidel_odds.engines.exact import search as searching
from dreidel_odds.engines.exact.chain import Scope, Task, sort_into_layers
from dreidel_odds.engines.exact.search import search
from dreidel_odds.engines.exact.stepping import Stepper
from dreidel_odds.engines.exact.survival import survive
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.simulate import playing
from dreidel_odds.engines.simulate.games import Pass, deal
from dreidel_odds.engines.simulate.lanes.kernels import (
    ALLOWED,
    LARGEST_POT,
    PLAYED,
    THROW_ROWS,
    enter,
    lane_type,
    leave,
    play_in_turns,
    play_together,
)
from dreidel_odds.engines.simulate.lanes.occupancy import new_occupancy
from dreidel_odds.engines.simulate.throws import draw, new_thrower
from dreidel_odds.engines.simulate.transitions import TransitionTables
from dreidel_odds.engines.simulate.walking import ROWS_A_STATE, walk_stretches
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.spin import doublings, spin
from dreidel_odds.game.state import (
    CLOSER,
    EACH_ROUND,
    NEVER,
    POT,
    SPINS,
    STACKS,
    close_ranks,
    is_over,
    players_in,
)
from dreidel_odds.game.stretches import free_rules, spins_before_a_clock
from dreidel_odds.game.table import opening_table, rules_of, throw_chances
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit.simd import LANES, STRIP, STRIPS
from tests.support.strategies import variants

SEEDS = st.integers(0, 2**32)


def chain_of(variant, **scope):
    return search(variant, opening_table(variant)[None], Scope(**scope), 2**28, Meter())


def tables_of_any_size(**options):
    return st.one_of(
        variants(most_players, most_pieces, **options)
        for most_players, most_pieces in [(12, 9), (30, 4), (64, 980)]
    )


def closed_up_opening(variant):
    """With the rules of its free play."""
    table, rules = opening_table(variant), rules_of(variant)
    if is_over(table):
        reject()
    players = close_ranks(table, np.arange(variant.seats, dtype=np.uint8))
    return table[: STACKS + players], free_rules(rules, doublings(table, rules))


def assert_as_the_scalar_rule(variant, opening, spins, actual):
    """`spins` has the throws of each, and none of them may put a player out or end the game."""
    expected, rules = opening.copy(), rules_of(variant)
    for throws in spins:
        spin(expected, rules, np.array(throws, np.uint8))
    assert (players_in(expected), is_over(expected)) == (len(opening) - STACKS, False)
    if rules.extra_ante != EACH_ROUND:
        expected[CLOSER] = actual[CLOSER]
    assert actual.tolist() == expected.tolist()


def visit_the_lanes(variant, seed, cap=LARGEST_POT):
    """The opening, and for each lane its throws by spin and the table that it leaves with."""
    (opening, rules), random = closed_up_opening(variant), np.random.default_rng(seed)
    players = len(opening) - STACKS
    if not (dtype := lane_type(rules, players, variant.total_pieces)) or opening[POT] > cap:
        reject()
    lanes = new_occupancy(variant.seats, dtype).lanes
    rounds, throwers = THROW_ROWS // players, players if variant.is_simultaneous else 1
    spins = rounds * players // throwers
    allowed = min(spins, spins_before_a_clock(opening, rules_of(variant)))
    lanes.throws[:] = random.choice(list(throw_chances(variant)), len(lanes.throws))
    lanes.status[ALLOWED] = allowed
    for lane in range(LANES):
        enter(lanes, lane, rules_of(variant), opening)
    if variant.is_simultaneous:
        play_together(lanes, STRIPS, rules, players, cap, rounds)
    else:
        is_basic = rules.extra_ante == NEVER and not (variant.eat_chance or variant.loan)
        is_basic &= allowed == spins
        play_in_turns(lanes, STRIPS, rules, players, cap, rounds, is_basic)

    visits = []
    for lane, played in enumerate(lanes.status[PLAYED].tolist()):
        leave(lanes, lane, rules_of(variant), table := opening.copy(), played)
        visits.append((lanes.throws[lane::LANES][: played * throwers].reshape(-1, throwers), table))
    return opening, visits


@settings(max_examples=300)
@given(tables_of_any_size(letters=False), SEEDS, st.sampled_from([12, LARGEST_POT]))
def test_lanes_play_as_the_scalar_rule_does(variant, seed, cap):
    assume(fast_paths.plays(fast_paths.LANES, variant))
    opening, visits = visit_the_lanes(variant, seed, cap)
    for spins, table in visits[::9]:
        assert_as_the_scalar_rule(variant, opening, spins, table)
        assert table[POT] <= cap


@pytest.mark.parametrize(
    "fields",
    [
        {"stacks": [183, 2, 2]},
        {"stacks": [1, 1], "pot": 185},
        {"stacks": [93, 94], "extra_ante": "each_spin", "spin_limit": 2000},
        {"players": 62, "pieces": 3, "extra_ante": "each_round", "eat_chance": 0.1},
        {"stacks": [44, 44], "shin_cost": 100, "refill": "never"},
        {"stacks": [60, 63], "ante": 2, "out_when": "broke", "shin_weight": 9.0},
        {"players": 4, "pieces": 10, "double_stakes_minutes": 5},
    ],
)
def test_the_fullest_lanes_of_bytes_play_the_same_games_as_wider_ones(monkeypatch, fields):
    def odds():
        result = solve(variant, Approach("simulate", "summary", games=500), Budget())
        return result.length, result.win_chances

    variant = resolve(fields)
    assert lane_type(rules_of(variant), variant.seats, variant.total_pieces) is np.uint8
    in_bytes = odds()
    monkeypatch.setattr(playing, "lane_type", lambda *_: np.uint16)
    assert odds() == in_bytes


@pytest.mark.parametrize("loan", [1, 2, 5])
@pytest.mark.parametrize("players", [2, 3, 7])
def test_lanes_make_loans_as_the_scalar_rule_does(players, loan):
    variant = resolve({"players": players, "pieces": 4, "loan": loan, "spin_limit": 99, "turn": 2})
    opening, visits = visit_the_lanes(variant, seed=loan)
    for spins, table in visits:
        assert_as_the_scalar_rule(variant, opening, spins, table)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"eat_chance": 0.5, "extra_ante": "each_round"},
        {"preset": "speed"},
        {"stacks": [2, 2, 2, 1000], "loan": 1, "spin_limit": 99},
    ],
)
def test_lanes_do_not_freeze_without_cause(fields):
    _, visits = visit_the_lanes(
        resolve(fields if "stacks" in fields else {"pieces": 1000, **fields}), seed=0
    )
    assert {spins.size for spins, _ in visits} == {THROW_ROWS}


@settings(max_examples=300)
@given(tables_of_any_size(play="turns"), SEEDS)
def test_walking_the_table_plays_as_the_scalar_rule_does(variant, seed):
    opening, rules = closed_up_opening(variant)
    this_pass = Pass(np.arange(1), len(opening) - STACKS, rules_of(variant), rules, allowance=500)
    transitions = TransitionTables(variant, Limits()).for_walking(this_pass)
    assume(opening[POT] <= transitions.cap)
    games = deal(variant, 1)
    thrower = new_thrower(variant, np.random.SeedSequence(seed))
    played = walk_stretches(
        games, this_pass._replace(cap=transitions.cap), thrower, transitions.walk
    )

    table = games.tables[0, : len(opening)]
    assert_as_the_scalar_rule(variant, opening, thrower.stream[:played, None] % ROWS_A_STATE, table)
    assert (table[SPINS], games.throws[0, 0]) == (played, thrower.stream[played] % ROWS_A_STATE)


@dataclass(frozen=True)
class WithANewRule(Variant):
    hey_takes: str = "half"


@pytest.mark.parametrize("known", [fast_paths.LANES, fast_paths.SORTED_SEARCH])
def test_a_fast_path_is_closed_to_a_rule_that_it_has_never_heard_of(known):
    speed = resolve({"preset": "speed"})
    assert fast_paths.plays(known, speed)
    assert not fast_paths.plays(known, WithANewRule(**vars(speed), hey_takes="one"))
    assert not fast_paths.plays(known, replace(speed, out_when="twice_broke"))
    assert {each if isinstance(each, str) else each[0] for each in known} <= vars(speed).keys()


@pytest.mark.parametrize(
    ("method", "listed", "unlisted"),
    [
        ("simulate", {}, {"extra_ante": "own_turn"}),
        ("simulate", {}, {"end_at": "first_gimel"}),
        ("simulate", {}, {"hey_does": "take"}),
        ("exact", {"preset": "speed"}, {"double_stakes_minutes": 1}),
    ],
)
def test_only_listed_rules_reach_a_fast_path(monkeypatch, method, listed, unlisted):
    def closed(*arguments):
        raise PermissionError

    def ask(fields):
        solve(resolve({"players": 2, **fields}), Approach(method, games=1000), Budget())

    monkeypatch.setattr(playing, "stretches_in_lanes", closed)
    monkeypatch.setattr(searching, "expand_sorted", closed)
    ask(listed | unlisted)
    with pytest.raises(PermissionError):
        ask(listed)


def test_a_move_to_a_later_layer_is_noticed(monkeypatch):
    def with_a_move_turned_round(*arguments):
        tables, moves, layers, renumbered = sort_into_layers(*arguments)
        moves.successor[moves.first[layers[0].start]] = layers[-1].start
        return tables, moves, layers, renumbered

    monkeypatch.setattr(searching, "sort_into_layers", with_a_move_turned_round)
    with pytest.raises(AssertionError, match="later layer"):
        chain_of(resolve({"players": 3, "pieces": 2}))


@settings(max_examples=80)
@given(variants(most_players=4, play="simultaneous", clocks=False))
def test_the_search_in_lanes_finds_the_moves_that_the_scalar_rule_does(variant):
    def moves(chain):
        """With no seat followed, it does not matter who holds what at the end."""
        rows = ["over"] * chain.endings + list(map(tuple, chain.tables[chain.endings :].tolist()))
        found = {}
        for number, row in enumerate(rows):
            for move in range(*chain.moves.first[number : number + 2]):
                key = row, rows[chain.moves.successor[move]]
                found[key] = found.get(key, 0) + chain.moves.chance[move]
        return found

    assume(len(variant.seats_in) < 4 or not variant.eat_chance)
    assert moves(chain_of(variant, follows_seats=False)) == pytest.approx(moves(chain_of(variant)))


@settings(max_examples=60)
@given(variants(most_players=6, most_pieces=3, play="turns", clocks=False))
def test_the_four_face_kernels_match_the_general_ones(variant):
    tuned = chain_of(replace(variant, eat_chance=0.0))
    assume(tuned.layers)
    general, layer = replace(tuned, face_chances=None), tuned.layers[-1]
    for by_place in (False, True):
        # Values that solve the general kernel's equation are left alone by a tuned sweep.
        values = np.random.default_rng(0).random((layer.stop, layer.players))
        values[: layer.start] = 0
        averages = Stepper(general, Meter()).average(values, layer.start, layer.stop, by_place)
        swept, source = values.copy(), values[layer.start :] - averages
        Stepper(tuned, Meter()).sweep(swept, layer, by_place, source, 2)
        np.testing.assert_allclose(swept, values, atol=1e-12)
    task = Task(replace(variant, spin_limit=20))
    ours, theirs = (survive(chain, Meter(), task).playing for chain in (tuned, general))
    np.testing.assert_allclose(ours, theirs, rtol=1e-12)


@pytest.mark.parametrize("fields", [{}, {"nun_weight": 3.0, "hey_weight": 0.0, "eat_chance": 0.2}])
def test_throws_fall_as_often_as_they_should(fields):
    variant = resolve(fields)
    thrower, counts = new_thrower(variant, np.random.SeedSequence(1)), np.zeros(8)
    for _ in range(500):
        draw(thrower, thrower.stream, len(thrower.stream) // LANES)
        counts += np.bincount(thrower.stream, minlength=8)
    chances = [float(throw_chances(variant).get(throw, 0)) for throw in range(8)]
    assert counts / counts.sum() == pytest.approx(chances, rel=0.02)


@pytest.mark.parametrize(("dtype", "bits"), [(np.uint8, 8), (np.uint16, 16)])
def test_the_lane_kernel_compiles_to_vector_instructions(dtype, bits):
    fresh = numba.njit(play_in_turns.py_func)  # code loaded from the cache cannot be inspected
    fresh(new_occupancy(2, dtype).lanes, STRIPS, rules_of(resolve({})), 2, LARGEST_POT, 1, True)
    (code,) = fresh.inspect_llvm().values()
    assert re.search(rf"select <{STRIP} x i1> .*<{STRIP} x i{bits}>", code)
