"""Random mixes of every option."""

import random
from contextlib import suppress
from typing import get_args

from hypothesis import assume
from hypothesis import strategies as st

from dreidel_odds.errors import EndlessGame, InvalidFields
from dreidel_odds.game.letters import (
    ACTION_FIELDS,
    AMOUNT_FIELDS,
    WEIGHT_FIELDS,
    WITH_AN_AMOUNT,
    Action,
)
from dreidel_odds.game.resolve import merge, resolve
from dreidel_odds.game.variant import LIMIT_FIELDS, Variant


def draw_rules(pick, play=None, clocks=True, letters=True):
    """`pick` chooses one of its arguments."""
    fields = {
        "play": play or pick("turns", "turns", "simultaneous"),
        "ante": pick(1, 1, 2),
        "shin_cost": pick(1, 2, 3),
        "out_when": pick("cannot_pay", "broke"),
        "eat_chance": pick(0.0, 0.0, 0.0, 0.25, 1.0),
        "end_at": pick("last_player", "last_player", "last_player", "first_out"),
    }
    if pick(False, True):
        fields |= {weight: pick(0.0, 1.0, 1.0, 2.5) for weight in WEIGHT_FIELDS}
    if clocks:
        timer = {"time_limit_minutes": 1.5, "bad_spin_chance": 0.1, "seconds_per_spin": 7.9}
        fields |= pick({}, {}, {}, {}, {"spin_limit": 1}, {"spin_limit": 7}, timer)
        fields |= pick({}, {}, {}, {}, {"round_limit": 1}, {"round_limit": 3})
        fields |= pick({}, {}, {}, {"double_stakes_minutes": pick(0.15, 0.5)})
    if fields["play"] == "turns":
        fields |= {
            "hey_rounding": pick("up", "down"),
            "extra_ante": pick("never", "each_round", "after_last_seat", "each_spin", "own_turn"),
        }
        fields |= pick({}, {"refill_at": pick(1, 2 * fields["ante"] - 1)}, {"refill": "never"})
        fields |= pick({}, {}, {}, {}, {}, {"end_at": "first_gimel"})
        if letters and pick(False, True):
            fields |= draw_letters(pick)
    is_stopped = fields.keys() & set(LIMIT_FIELDS) or fields["end_at"] == "first_gimel"
    if is_stopped and fields["end_at"] != "first_out" and pick(False, False, True):
        fields["out_when"] = "never"
        fields |= {"loan": pick(0, 1, 2)} if fields["play"] == "turns" else {}
    return fields | pick({}, {}, {}, {"last_letter": "peh"})


def draw_letters(pick):
    fields = {}
    for does, amount in zip(ACTION_FIELDS, AMOUNT_FIELDS, strict=True):
        fields[does] = pick(getattr(Variant, does), pick(*get_args(Action)))
        fields[amount] = pick(1, 2, 3) if fields[does] in WITH_AN_AMOUNT else 1
    return fields


def draw_variant(pick, most_players=3, most_pieces=4, **options):
    """Raises EndlessGame."""
    fields, seats = draw_rules(pick, **options), pick(*range(2, most_players + 1))
    start = pick("even", "uneven", "under way")
    if start != "under way":
        fields |= pick({}, {}, {"opening_pot": pick(0, 1, 3)})
    least = 0 if start == "under way" else merge(fields).least_stake
    stacks = [pick(*range(least, max(least, most_pieces) + 1)) for _ in range(seats)]
    fields |= {"players": seats, "pieces": stacks[0]} if start == "even" else {"stacks": stacks}
    if start == "under way":
        out = {pick(*range(1, seats + 1)) for _ in range(pick(0, 0, 1, seats - 1))}
        fields |= {"pot": pick(*range(most_pieces + 1)), "out": out, "spins_played": pick(0, 2, 4)}
        fields["stacks"] = [n * (seat not in out) for seat, n in enumerate(stacks, 1)]
    if fields["play"] == "turns":
        fields["turn"] = pick(*range(1, seats + 1))
        if start == "under way":
            fields["spins_since_ante"] = pick(*range(seats - len(fields["out"])))
            fields["low_pot"] = "spin_first" if fields["spins_played"] == 4 else "ante_first"
    return resolve(fields)


@st.composite
def variants(draw, most_players=3, most_pieces=4, **options):
    def pick(*choices):
        return draw(st.sampled_from(choices))

    try:
        return draw_variant(pick, most_players, most_pieces, **options)
    except EndlessGame:
        assume(False)


def seeded_variants(count, seed, **options):
    """As `variants`, for tests that are judged over all their cases together."""
    chance, found = random.Random(seed), []
    while len(found) < count:
        with suppress(EndlessGame):
            found.append(draw_variant(lambda *choices: chance.choice(choices), **options))
    return found


def corner_variants(seed):
    """Without end: loaded dreidels, pots far above the stacks, and seats that hardly ever win."""
    chance = random.Random(seed)

    def pick(*choices):
        return chance.choice(choices)

    while True:
        fields, seats = draw_rules(pick, clocks=pick(False, False, True)), pick(2, 2, 3)
        fields |= {"eat_chance": pick(0, 0, 0, 0, 0.002, 0.5)}
        fields |= {pick(*WEIGHT_FIELDS): pick(0.002, 0.02, 0.1, 8, 45, 500) for _ in range(2)}
        fields["ante"] *= pick(1, 1, 1, 3)
        large = 200 if seats == 2 else 30
        stacks = [pick(1, 2, 3, 4, chance.randint(1, large)) for _ in range(seats)]
        pot = pick({}, {"opening_pot": large}, {"pot": pick(0, 3, large)})
        with suppress(EndlessGame, InvalidFields):
            yield resolve(fields | {"stacks": stacks} | pot)
