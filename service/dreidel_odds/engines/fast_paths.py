"""Which rules each fast path plays.

A fast path repeats the rules in vector form, and would silently ignore one that it does not know.
So it is taken only if every field that differs from the classic game is on its list, and a new
field or value takes the general path until someone adds it here.
"""

from collections.abc import Container, Mapping
from typing import Any

from dreidel_odds.game.variant import WEIGHT_FIELDS, Variant


class _AnyValue:
    def __contains__(self, value: object) -> bool:
        return True


Known = Mapping[str, Container[Any]]

_START = ("players", "pieces", "stacks", "pot", "opening_pot", "out", "turn", "spins_since_ante")
_PACE = ("seconds_per_spin", "bad_spin_chance")
_STAKES = ("ante", "shin_cost")
_THROWS = (*WEIGHT_FIELDS, "eat_chance")
_CLOCKS = ("spin_limit", "time_limit_minutes", "round_limit", "double_stakes_minutes")

SORTED_SEARCH: Known = {
    **dict.fromkeys((*_START, *_PACE, *_STAKES, *_THROWS), _AnyValue()),
    "play": {"simultaneous"},
    "out_when": {"cannot_pay", "broke"},
    "end_at": {"last_player", "first_out"},
}
LANES: Known = {
    **SORTED_SEARCH,
    **dict.fromkeys((*_CLOCKS, "spins_played", "refill_at"), _AnyValue()),
    "play": {"turns", "simultaneous"},
    "hey_rounding": {"up", "down"},
    "refill": {"when_low", "never"},
    "extra_ante": {"never", "each_round", "after_last_seat", "each_spin"},
}


def plays(known: Known, variant: Variant) -> bool:
    classic = vars(Variant())
    return all(
        value in known[name] if name in known else value == classic.get(name)
        for name, value in vars(variant).items()
        if value is not None
    )
