"""Which rules each fast path plays, and the steps in vector form that they share.

A fast path repeats the rules in vector form, and would silently ignore one that it does not know.
So it is taken only if every field that differs from the classic game is on its list, and a new
field or value takes the general path until someone adds it here.
"""

from collections.abc import Set

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game.letters import WEIGHT_FIELDS
from dreidel_odds.game.state import EATS, FACE, GIMEL, HEY, SHIN, Rules
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel
from dreidel_odds.jit.simd import Vector, get, put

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
LOCKSTEP: Known = {
    *(SORTED_SEARCH - {("play", "simultaneous"), ("end_at", "first_out")}),
    *("spin_limit", "time_limit_minutes", "round_limit", "spins_played", "refill_at", "loan"),
    ("out_when", "never"),
    ("hey_rounding", "down"),
    ("refill", "never"),
}

ByLane = NDArray[np.uint8 | np.uint16]
"""An array with a column for each lane."""


def plays(known: Known, variant: Variant) -> bool:
    return all(name in known or (name, value) in known for name, value in variant.departures())


@inline_kernel
def richest_in_lanes(stacks: ByLane, strip: int) -> Vector:
    richest = get(stacks, 0, strip)
    for place in range(1, len(stacks)):
        richest = simd.maximum(richest, get(stacks, place, strip))
    return richest


@inline_kernel
def spin_together_in_lanes(
    stacks: ByLane, strip: int, pot: Vector, throws: ByLane, rules: Rules, after: ByLane
) -> tuple[Vector, Vector]:
    """It follows `game.spin` step by step, and a property test holds it to that.

    Returns the pot, and whether the spin was free. `after` gets each stack plus 1, 0 if out.
    """
    zero = heys = gimels = survivors = richest = simd.full_like(pot, 0)
    new_pot, poorest = pot, zero - 1
    for place in range(len(stacks)):
        held, face = get(stacks, place, strip), get(throws, place, strip) & FACE
        owed = simd.where(face == SHIN, rules.shin_cost, zero)
        heys += simd.astype(face == HEY, np.uint16)
        gimels += simd.astype(face == GIMEL, np.uint16)
        survivors += simd.astype(held >= owed, np.uint16)
        new_pot += simd.minimum(held, owed)

    for_hey = simd.astype(new_pot >= heys, np.uint16)
    for_gimel = simd.quotient(new_pot - for_hey * heys, simd.maximum(gimels, 1))
    new_pot -= for_hey * heys + for_gimel * gimels
    for place in range(len(stacks)):
        held, throw = get(stacks, place, strip), get(throws, place, strip)
        face = throw & FACE
        held += simd.where(face == HEY, for_hey, simd.where(face == GIMEL, for_gimel, 0)) + 1
        held -= simd.minimum(held, simd.where(face == SHIN, rules.shin_cost, zero))
        held -= simd.where(held >= 2, (throw & EATS) >> 2, 0)
        put(after, place, strip, held)
        richest, poorest = simd.maximum(richest, held), simd.minimum(poorest, held)

    ante = simd.where(richest >= rules.ante + 1, rules.ante, zero)
    least_to_stay = simd.where(richest - ante >= 2, 1 + rules.out_when_broke, zero + 1)
    ignored = survivors == 0  # the Menorah Mishpucha
    for place in range(len(stacks)):
        held = get(after, place, strip)
        new_pot += simd.minimum(simd.maximum(held, 1) - 1, ante)
        held = simd.where(held >= ante + least_to_stay, held - ante, 0)
        held = simd.where(ignored, get(stacks, place, strip) + 1, held)
        put(after, place, strip, held)
    return simd.where(ignored, pot, new_pot), poorest >= rules.ante + 1 + rules.out_when_broke
