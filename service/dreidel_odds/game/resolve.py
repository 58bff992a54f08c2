"""From a preset and some fields to one canonical variant, if they are in range and agree."""

from collections.abc import Callable, Iterator, Mapping, Set
from typing import Any

from dreidel_odds.errors import EndlessGame, FieldError, InvalidFields
from dreidel_odds.game.clock import as_written
from dreidel_odds.game.fields import OneOf
from dreidel_odds.game.letters import (
    ACTION_FIELDS,
    AMOUNT_FIELDS,
    WEIGHT_FIELDS,
    WITH_AN_AMOUNT,
)
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.traits import what_would_end_it
from dreidel_odds.game.variant import (
    FIELDS,
    MAX_SPIN_LIMIT,
    MAX_TOTAL_PIECES,
    MAX_WEIGHT_RATIO,
    TURNS_ONLY_FIELDS,
    Variant,
)

Given = Mapping[str, Any]
Errors = Iterator[FieldError]

_VALUES = {name: field.values for name, field in FIELDS.items()} | {"preset": OneOf(tuple(PRESETS))}


def resolve(given: Given) -> Variant:
    """The variant that the fields describe. Raises InvalidFields or EndlessGame."""
    if errors := list(_out_of_range(given)) or conflicts(given):
        raise InvalidFields(*errors)
    return resolve_checked(given)


def resolve_checked(given: Given) -> Variant:
    """The same, for fields already found to be in range and to agree. Raises EndlessGame."""
    variant = merge(given)
    require_an_end(variant)
    return variant


def require_an_end(variant: Variant) -> None:
    if advice := what_would_end_it(variant):
        message = f"This game may never end. {advice.message}"
        raise EndlessGame(message, [FieldError(advice.field, message, advice.reason)])


def vary(variant: Variant, **changes: Any) -> Variant:
    """The variant with some fields changed, checked as any request is."""
    return resolve({**variant.as_fields(), **changes})


def conflicts(given: Given, unreadable: Set[str] = frozenset()) -> list[FieldError]:
    """Every disagreement between fields in range, short of those that hang on an unreadable one."""
    if "preset" in unreadable:
        return []
    variant = merge(given)
    return [
        error
        for check, fields_read in _CHECKS
        if unreadable.isdisjoint(fields_read)
        for error in check(variant, given)
    ]


def merge(given: Given) -> Variant:
    """The given fields laid over their preset, unchecked."""
    fields = {**PRESETS[given.get("preset", "classic")].fields, **given}
    fields.pop("preset", None)
    if fields.get("play") == "simultaneous":
        fields.update(dict.fromkeys(TURNS_ONLY_FIELDS))
    if fields.get("loan"):
        fields["out_when"] = "never"
    if "pot" in fields:
        fields["opening_pot"] = None
    if "stacks" in fields:
        fields.update(stacks=tuple(fields["stacks"]), players=None, pieces=None)
    fields["out"] = tuple(sorted(fields.get("out", ()))) if "pot" in fields else None
    return Variant(**fields)


def _out_of_range(given: Given) -> Errors:
    for name, value in given.items():
        if name not in _VALUES:
            yield FieldError(name, "Unknown field.", "unknown")
        elif value is not None and value not in _VALUES[name]:
            yield FieldError(name, f"Must be {_VALUES[name]}, not {value}.", "out_of_range")


def _check_play(variant: Variant, given: Given) -> Errors:
    for field in TURNS_ONLY_FIELDS:
        if variant.is_simultaneous and field in given:
            yield FieldError(field, "Applies only to `play=turns`; leave it out.", "conflict")
    if variant.is_simultaneous and variant.end_at == "first_gimel":
        yield FieldError(
            "end_at",
            "`end_at=first_gimel` applies only to `play=turns`; try `end_at=first_out`.",
            "conflict",
        )


def _check_staying_in(variant: Variant, given: Given) -> Errors:
    if variant.loan and given.get("out_when", "never") != "never":
        message = "Does not go with a `loan`, under which no one is out. Leave it out."
        yield FieldError("out_when", message, "conflict")
    if variant.out_when == "never" and variant.end_at == "first_out":
        message = "No one is ever out under these rules. Leave it out, and set a timer."
        yield FieldError("end_at", message, "conflict")


def _check_amounts(variant: Variant, given: Given) -> Errors:
    for letter, does, field in zip(variant.letters, ACTION_FIELDS, AMOUNT_FIELDS, strict=True):
        if letter.amount != 1 and letter.action not in WITH_AN_AMOUNT:
            yield FieldError(
                field,
                f"Does not go with `{does}={letter.action}`, which has no amount. Leave it out, or "
                f"choose `{does}=take`, `{does}=pay` or `{does}=everyone_pays`.",
                "conflict",
            )


def _check_refill(variant: Variant, given: Given) -> Errors:
    if not variant.refill_at:
        return
    if variant.refill == "never":
        yield FieldError(
            "refill_at", "Must be 0 under `refill=never`, where the pot is never low.", "conflict"
        )
    elif variant.refill_at >= 2 * variant.ante:
        yield FieldError(
            "refill_at",
            f"Must be from 0 to {2 * variant.ante - 1} with an ante of {variant.ante}, so that an "
            "ante from two players lifts the pot past it.",
            "out_of_range",
        )


def _check_opening_pot(variant: Variant, given: Given) -> Errors:
    if variant.is_under_way and given.get("opening_pot") is not None:
        yield FieldError(
            "opening_pot", "Is for a new game, and `pot` for one under way; give one.", "conflict"
        )


def _check_stacks(variant: Variant, given: Given) -> Errors:
    if variant.stacks is None:
        if variant.is_under_way:
            yield FieldError("pot", "Needs `stacks` as well.", "conflict")
        return
    if given.get("players", variant.seats) != variant.seats:
        yield FieldError(
            "players", f"Contradicts `stacks`, which has {variant.seats} seats.", "conflict"
        )
    if "pieces" in given and set(variant.stacks) != {given["pieces"]}:
        yield FieldError("pieces", "Contradicts `stacks`; give one or the other.", "conflict")
    if sum(variant.stacks) + (variant.pot or 0) > MAX_TOTAL_PIECES:
        yield FieldError(
            "stacks", f"With the pot, must hold at most {MAX_TOTAL_PIECES:,}.", "out_of_range"
        )


def _check_opening(variant: Variant, given: Given) -> Errors:
    needed = variant.least_stake
    if not variant.is_under_way and min(variant.starting_stacks) < needed:
        aims = [f"survive the opening ante of {variant.ante}"] if variant.opens_with_an_ante else []
        if variant.extra_ante == "own_turn":
            aims.append("pay for a spin")
        yield FieldError(
            "stacks" if variant.stacks else "pieces",
            f"Everyone needs at least {needed} to {' and '.join(aims) or 'play'}.",
            "out_of_range",
        )


def _check_under_way(variant: Variant, given: Given) -> Errors:
    for field in ("out", "spins_since_ante", "spins_played", "low_pot"):
        if not variant.is_under_way and given.get(field) and given[field] != "ante_first":
            yield FieldError(field, "Needs `pot` and `stacks`: a game under way.", "conflict")


def _check_out(variant: Variant, given: Given) -> Errors:
    if not (out := variant.out):
        return
    if max(out) > variant.seats:
        yield FieldError("out", f"Must list seats from 1 to {variant.seats}.", "out_of_range")
    elif len(set(out)) < len(out):
        yield FieldError("out", "Must list each seat once.", "conflict")
    elif not variant.seats_in:
        yield FieldError("out", "Must leave at least one seat in.", "conflict")
    elif holders := [seat for seat in out if variant.starting_stacks[seat - 1]]:
        yield FieldError("out", f"Seat {holders[0]} is out, so it must hold 0.", "conflict")


def _check_turn(variant: Variant, given: Given) -> Errors:
    if (variant.turn or 1) > variant.seats:
        yield FieldError("turn", f"Must be a seat from 1 to {variant.seats}.", "out_of_range")


def _check_round(variant: Variant, given: Given) -> Errors:
    spins, seats_in = variant.spins_since_ante, len(variant.seats_in)
    if variant.is_under_way and spins and spins >= seats_in:
        yield FieldError(
            "spins_since_ante", f"Must be fewer than the {seats_in} seats still in.", "out_of_range"
        )


def _check_weights(variant: Variant, given: Given) -> Errors:
    least = as_written(max(variant.weights)) / MAX_WEIGHT_RATIO
    for field, weight in zip(WEIGHT_FIELDS, variant.weights, strict=True):
        if 0 < as_written(weight) < least:
            yield FieldError(
                field,
                f"Must be 0, or at least {float(least)}: 1/{MAX_WEIGHT_RATIO:,} of the largest.",
                "out_of_range",
            )


def _check_timer(variant: Variant, given: Given) -> Errors:
    if variant.time_limit_minutes is None:
        return
    spins = variant.clock.spins_within(variant.time_limit_minutes)
    if not 1 <= spins <= MAX_SPIN_LIMIT:
        yield FieldError(
            "time_limit_minutes",
            f"Must allow 1 to {MAX_SPIN_LIMIT:,} spins; at this pace it allows {spins:,}.",
            "out_of_range",
        )


def _check_doubling(variant: Variant, given: Given) -> Errors:
    if variant.doubling_spins == 0:
        spin = f"{variant.clock.minutes(1):.3g}"
        yield FieldError(
            "double_stakes_minutes",
            f"Must allow a spin, which takes {spin} minutes.",
            "out_of_range",
        )


_CHECKS: list[tuple[Callable[[Variant, Given], Errors], tuple[str, ...]]] = [
    (_check_play, ("play",)),
    (_check_staying_in, ("play",)),
    (_check_amounts, ACTION_FIELDS),
    (_check_refill, ("ante", "refill")),
    (_check_opening_pot, ()),
    (_check_stacks, ("stacks",)),
    (_check_opening, ("stacks", "pieces", "pot", "out_when", "loan", "opening_pot", "refill")),
    (_check_under_way, ("pot",)),
    (_check_out, ("stacks", "pot")),
    (_check_turn, ("stacks", "players")),
    (_check_round, ("stacks", "pot", "out")),
    (_check_weights, WEIGHT_FIELDS),
    (_check_timer, ("seconds_per_spin", "bad_spin_chance")),
    (_check_doubling, ("seconds_per_spin", "bad_spin_chance")),
]
