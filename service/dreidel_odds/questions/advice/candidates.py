"""The rules that a search tries. None of them changes a rule that was given."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from dreidel_odds.errors import EndlessGame, InvalidFields
from dreidel_odds.game.resolve import merge, resolve
from dreidel_odds.game.variant import TURNS_ONLY_FIELDS, Variant
from dreidel_odds.questions.advice.answer import Kind
from dreidel_odds.questions.advice.request import AdviceRequest


def rule_sets(request: AdviceRequest, kind: Kind) -> Iterator[Variant]:
    """Each with its stake still to be chosen."""
    rules, fixed = request.rules, set(request.fixed)
    if kind == "speed" and fixed.intersection(TURNS_ONLY_FIELDS):
        return
    for changes in _changes(request, kind):
        if fixed.isdisjoint(changes):
            with suppress(InvalidFields, EndlessGame):  # it does not go with the rules given
                yield resolve(merge(rules.as_fields() | changes).as_fields())


def stakes_to_try(request: AdviceRequest, rules: Variant) -> range:
    """A shin of our own choosing must leave everyone able to pay the first one."""
    stakes = request.stakes
    if rules.shin_cost > request.rules.shin_cost:
        return range(max(stakes.start, rules.least_stake + rules.shin_cost), stakes.stop)
    return stakes


def likely_stake(request: AdviceRequest, rules: Variant) -> float:
    """Length grows about as the stake squared, and shrinks as the payments grow."""
    payments = rules.ante * max(rules.ante, rules.shin_cost)
    return 1.5 * math.sqrt(request.spins * payments) / rules.seats


def _changes(request: AdviceRequest, kind: Kind) -> list[dict[str, Any]]:
    rules = request.rules
    match kind:
        case "dearer_shin":
            # The seats are about level once a shin costs a little more than a whole pot.
            pot = rules.seats
            antes = sorted({2, 3, pot // 2 + 1, pot, pot + 1, pot + 2})
            return [{"shin_cost": count * rules.ante} for count in antes]
        case "extra_ante" if not rules.is_simultaneous:
            # Never `after_last_seat`: `each_round` is nearly as quick, and far fairer.
            return [{"extra_ante": "each_round"}, {"extra_ante": "each_spin"}]
        case "speed":
            return [{"play": "simultaneous"}]
        case "stake":
            return [{}]
    return []
