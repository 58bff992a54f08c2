"""Random mixes of every option."""

from hypothesis import assume
from hypothesis import strategies as st

from dreidel_odds.errors import EndlessGame
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.variant import WEIGHT_FIELDS


@st.composite
def variants(draw, most_players=3, most_pieces=4, play=None, limits=True):
    def pick(*options):
        return draw(st.sampled_from(options))

    fields = {
        "play": play or pick("turns", "turns", "simultaneous"),
        "ante": pick(1, 1, 2),
        "shin_cost": pick(1, 2, 3),
        "out_when": pick("cannot_pay", "broke"),
        "eat_chance": pick(0.0, 0.0, 0.0, 0.25, 1.0),
    }
    if draw(st.booleans()):
        fields |= {weight: pick(0.0, 1.0, 1.0, 2.5) for weight in WEIGHT_FIELDS}
    if limits:
        timer = {"time_limit_minutes": 1.5, "bad_spin_chance": 0.1}
        fields |= pick({}, {}, {}, {"spin_limit": 1}, {"spin_limit": 7}, timer)

    seats, start = draw(st.integers(2, most_players)), pick("even", "uneven", "under way")
    least = 0 if start == "under way" else fields["ante"] + (fields["out_when"] == "broke")
    stacks = draw(st.lists(st.integers(least, most_pieces), min_size=seats, max_size=seats))
    fields |= {"players": seats, "pieces": stacks[0]} if start == "even" else {"stacks": stacks}
    if start == "under way":
        fields["pot"] = draw(st.integers(0, most_pieces))
        fields["out"] = draw(st.sets(st.integers(1, seats), max_size=pick(0, 1, seats - 1)))
        fields["stacks"] = [n * (seat not in fields["out"]) for seat, n in enumerate(stacks, 1)]
    if fields["play"] == "turns":
        fields |= {
            "hey_rounding": pick("up", "down"),
            "refill_at": pick(0, 1),
            "extra_ante": pick("never", "each_round", "after_last_seat", "each_spin"),
            "turn": draw(st.integers(1, seats)),
        }
        if start == "under way":
            fields["spins_since_ante"] = draw(st.integers(0, seats - len(fields["out"]) - 1))
    try:
        return resolve(fields)
    except EndlessGame:
        assume(False)
