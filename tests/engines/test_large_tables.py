"""At tables too large to solve, the simulator agrees with one game at a time by the scalar rule."""

import numba
import numpy as np
import pytest
from hypothesis import example, given, settings

from dreidel_odds.engines.simulate import batch
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.spin import STACKS, players_in, spin
from dreidel_odds.game.table import opening_table, rules_of, throw_chances
from tests.support.strategies import variants

GAMES = 2000
THROWS = 2**22


@numba.njit
def play_singly(tables, rules, throws, limit):
    spins, first_out, used = np.zeros(len(tables)), np.zeros(len(tables)), 0
    for game, table in enumerate(tables):
        starters = players_in(table)
        while players_in(table) > 1 and spins[game] < limit:
            first_out[game] += players_in(table) == starters
            spin(table, rules, throws[used:])
            used = (used + (len(table) if rules.simultaneous else 1)) % (len(throws) - len(table))
            spins[game] += 1
    return spins, first_out


def check(variant):
    dealer = batch.Dealer(variant)
    games = dealer.deal(GAMES)
    slices = len(list(dealer.play(games, np.random.SeedSequence(0))))
    stacks = np.full((GAMES, variant.seats), -1)
    for game, players in enumerate(games.players):
        stacks[game, games.seats[game, :players]] = games.tables[game, STACKS:][:players]

    chances = {throw: float(chance) for throw, chance in throw_chances(variant).items()}
    throws = np.random.default_rng(0).choice(np.uint8(list(chances)), THROWS, p=[*chances.values()])
    tables = np.tile(opening_table(variant), (GAMES, 1))
    spins, first_out = play_singly(tables, rules_of(variant), throws, games.limit)

    pairs = [(games.spins, spins), *zip(stacks.T >= 0, tables[:, STACKS:].T >= 0, strict=True)]
    if players_in(opening_table(variant)) == games.starters:
        pairs.append((games.first_out, first_out))
    for ours, theirs in pairs:
        assert abs(ours.mean() - theirs.mean()) <= 5 * np.sqrt((ours.var() + theirs.var()) / GAMES)
    return slices


@settings(max_examples=25)
@given(variants(most_players=20, most_pieces=3).filter(lambda variant: variant.seats > 6))
@example(resolve({"players": 64, "pieces": 3, "spin_limit": 200}))
def test_random_rules(variant):
    check(variant)


@pytest.mark.parametrize("extra_ante", ["never", "each_round", "after_last_seat"])
def test_a_crowd_resumes_whole_across_slices(extra_ante):
    variant = resolve({"players": 64, "pieces": 20, "shin_cost": 25, "extra_ante": extra_ante})
    assert check(variant) > 1
