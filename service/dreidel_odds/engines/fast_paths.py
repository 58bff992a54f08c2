"""Which rules each fast path plays.

A fast path repeats the rules in vector form, and would silently ignore one that it does not know.
So it is taken only if every field that differs from the classic game is on its list, and a new
field or value takes the general path until someone adds it here.
"""

from collections.abc import Set

from dreidel_odds.game.letters import WEIGHT_FIELDS
from dreidel_odds.game.variant import Variant

Known = Set[str | tuple[str, str]]
"""The names of fields that may have any value, and pairs of a name and one word."""

SORTED_SEARCH: Known = {
    *("players", "pieces", "stacks", "pot", "opening_pot", "out", "turn", "spins_since_ante"),
    *("seconds_per_spin", "bad_spin_chance", "ante", "shin_cost", "eat_chance", *WEIGHT_FIELDS),
    "last_letter",
    ("play", "simultaneous"),
    ("out_when", "broke"),
    ("end_at", "first_out"),
}
LANES: Known = {
    *SORTED_SEARCH,
    *("spin_limit", "time_limit_minutes", "round_limit", "double_stakes_minutes", "spins_played"),
    "refill_at",
    "loan",
    ("out_when", "never"),
    ("hey_rounding", "down"),
    ("refill", "never"),
    *(("extra_ante", when) for when in ("each_round", "after_last_seat", "each_spin")),
}


def plays(known: Known, variant: Variant) -> bool:
    return all(name in known or (name, value) in known for name, value in variant.departures())
