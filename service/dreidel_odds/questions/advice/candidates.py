"""The rules that a search tries. None of them changes a rule that was given."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dreidel_odds.errors import EndlessGame, InvalidFields
from dreidel_odds.game.essentials import essentials
from dreidel_odds.game.resolve import conflicts, merge, resolve, vary
from dreidel_odds.game.traits import what_would_end_it
from dreidel_odds.game.variant import TURNS_ONLY_FIELDS, Variant
from dreidel_odds.questions.advice.schema import AdviceRequest, OptionKind

_FAMILY_STAKES = (10, 15, 20, 30)  # in antes
RISING_STAKES = (15, 20)  # in antes; the larger if people go out too soon with the smaller
_MOST_SPINS_OF_LENDING = 2_250  # five hours. No such game ends early, so a longer is slow to solve
_DOUBLING_MINUTES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60, 90, 120)


def rule_sets(request: AdviceRequest, kind: OptionKind) -> Iterator[Variant]:
    """Each with its stake still to be chosen."""
    rules, fixed = request.rules, set(request.fixed)
    if kind == "speed" and fixed.intersection(TURNS_ONLY_FIELDS):
        return
    for changes in _changes(request, kind):
        if fixed.isdisjoint(changes):
            with suppress(InvalidFields, EndlessGame):  # it does not go with the rules given
                changed = resolve(merge(rules.as_fields() | changes).as_fields())
                if not changes or essentials(changed) != essentials(rules):
                    yield changed


def stakes_to_try(request: AdviceRequest, rules: Variant) -> range:
    least, stop = request.stakes.start, request.stakes.stop
    if rules.shin_cost > request.rules.shin_cost:  # our choice, so all must be able to pay one
        least = max(least, rules.least_stake + rules.shin_cost)
    # Under some letters a game with very few pieces may never end.
    while least < stop and what_would_end_it(replace(rules, pieces=least)):
        least += 1
    # Under these rules the stake hardly sets the length, and a thousand pieces each might fit.
    if rules.end_at == "first_gimel":
        stop = min(stop, max(least, _FAMILY_STAKES[0] * rules.ante) + 1)
    elif rules.doubling_spins or "lose_all" in rules.actions or rules.longest_game <= request.spins:
        stop = min(stop, max(least, _FAMILY_STAKES[-1] * rules.ante) + 1)
    return range(least, stop)


def timed_games(request: AdviceRequest) -> list[Variant]:
    """From the smallest stake up. A limit that ends every game in time needs no timer."""
    timer = {} if request.limit_settles_it else {"time_limit_minutes": request.minutes}
    stakes = sorted({_nearest_stake(request, antes) for antes in _FAMILY_STAKES})
    return [vary(request.rules, pieces=pieces, **timer) for pieces in stakes]


def with_lending(request: AdviceRequest, timed: Variant) -> Variant | None:
    """None if that does not go with the rules given."""
    given = {name: value for name, value in timed.as_fields().items() if name in request.fixed}
    if "loan" in given or conflicts(given | {"pieces": timed.pieces, "loan": 1}):
        return None
    if timed.longest_game > _MOST_SPINS_OF_LENDING and "time_limit_minutes" not in given:
        timed = replace(timed, time_limit_minutes=timed.clock.minutes(_MOST_SPINS_OF_LENDING) // 1)
    return vary(timed, loan=1, out_when="never")


def with_exits(rules: Variant) -> Variant:
    """The same game, but that whoever cannot pay is out."""
    if rules.out_when != "never":
        return rules
    return replace(rules, out_when="cannot_pay", loan=rules.loan and 0)


def rising_stakes(request: AdviceRequest, antes: int) -> list[Variant]:
    """One stake, doubling at intervals that are easy to time, from the shortest up."""
    if "double_stakes_minutes" in request.fixed:
        return []
    rules, pieces = request.rules, _nearest_stake(request, antes)
    with suppress(EndlessGame):
        return [
            vary(rules, pieces=pieces, double_stakes_minutes=float(minutes))
            for minutes in _DOUBLING_MINUTES
            if rules.clock.spins_within(minutes) and minutes <= request.minutes / 2
        ]
    return []


def likely_stake(request: AdviceRequest, rules: Variant) -> float:
    """Length grows about as the stake squared, and shrinks as the payments grow."""
    payments = rules.ante * max(rules.payments)
    return 1.5 * math.sqrt(request.spins * payments) / rules.seats


def _nearest_stake(request: AdviceRequest, antes: int) -> int:
    stakes = stakes_to_try(request, request.rules) or request.stakes
    return min(max(antes * request.rules.ante, stakes[0]), stakes[-1])


def _changes(request: AdviceRequest, kind: OptionKind) -> list[dict[str, Any]]:
    rules = request.rules
    match kind:
        case "dearer_shin" if rules.letters[-1].action == "pay":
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
