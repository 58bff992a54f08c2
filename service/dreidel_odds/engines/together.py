"""A simultaneous spin in a strip of lanes at once, for the simulator and for the exact search.

It follows `game.spin` step by step, and a property test holds it to that.
"""

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game.state import EATS, FACE, GIMEL, HEY, SHIN, Rules
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel
from dreidel_odds.jit.simd import Vector, get, put

ByLane = NDArray[np.uint16]
"""A row for each player and a column for each lane."""


@inline_kernel
def spin_together_in_lanes(
    stacks: ByLane, strip: int, pot: Vector, throws: ByLane, rules: Rules, after: ByLane
) -> tuple[Vector, Vector]:
    """Returns the pot, and whether the spin was free. `after` gets each stack plus 1, 0 if out."""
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
