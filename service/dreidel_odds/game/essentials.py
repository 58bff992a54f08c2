"""Which of a game's rules can never come into play."""

import math
from dataclasses import replace
from typing import Any

from dreidel_odds.game.letters import ACTION_FIELDS, AMOUNT_FIELDS, TAKING
from dreidel_odds.game.variant import Variant


def essentials(variant: Variant) -> Variant:
    """The same game, with the rules that can never come into play set as in the classic one.

    Two variants with the same essentials play alike. Others may too, in ways not looked for here.
    """
    idle: list[str] = ["last_letter"]
    for letter, *fields in zip(variant.letters, ACTION_FIELDS, AMOUNT_FIELDS, strict=True):
        idle += [] if letter.can_fall else fields
    if "take_half" not in variant.actions:
        idle.append("hey_rounding")
    never_shrinks = variant.actions.isdisjoint(TAKING) and not variant.doubling_spins
    is_first_pot_given = bool(variant.is_under_way or variant.opening_pot is not None)
    if (variant.extra_ante == "each_spin" or never_shrinks) and not is_first_pot_given:
        idle += ["refill", "refill_at"]
    if {"first_out": len(variant.seats_in) == 2, "first_gimel": not variant.gimel_weight}.get(
        variant.end_at
    ):
        idle.append("end_at")
    if (variant.doubling_spins or 0) > variant.longest_game + variant.spins_played:
        idle.append("double_stakes_minutes")
    # Every round but the first has two spins or more, unless all throw at once.
    rounds = variant.round_limit or math.inf
    if (rounds if variant.is_simultaneous else 2 * rounds - 1) > variant.longest_game:
        idle.append("round_limit")
    if variant.limit and variant.limit > variant.longest_game:
        idle += ["spin_limit", "time_limit_minutes"]
    elif variant.limit and variant.limit == variant.spin_limit:
        idle.append("time_limit_minutes")
    classic: dict[str, Any] = {name: getattr(Variant, name) for name in idle}
    return replace(variant, **classic)
