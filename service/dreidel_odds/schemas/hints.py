"""What someone who knows the game most likely meant by a field or a value that is not taken."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from dreidel_odds.errors import FieldError
from dreidel_odds.game.letters import ACTION_FIELDS, AMOUNT_FIELDS
from dreidel_odds.game.variant import FIELDS
from dreidel_odds.schemas.faces import face_named
from dreidel_odds.schemas.faults import field_errors
from dreidel_odds.schemas.inputs import shown, suggestion

_MOST_SUGGESTIONS = 50

# Each question takes at most one of the fields on the left.
_OTHER_NAMES = {
    ("shin_cost",): "shin_amount shin_pays shin_costs",
    ("pieces", "piece_counts"): "gelt coins tokens nuts chips candies raisins pennies",
    ("players", "player_counts", "people"): "people kids children guests pupils",
    ("round_limit",): "rounds max_rounds cycles",
    ("spin_limit",): "spins max_spins",
    ("time_limit_minutes",): "minutes timer time_limit",
}
_WHAT_IT_DOES = ("cost", "costs", "pays", "takes", "wins", "action", "means", "rule")
_HOW_OFTEN = ("", "weight", "count", "chance", "probability")

_NO_REFILL = "For a pot that is never refilled, use refill=never."
_VALUE_HINTS = {
    ("ante", "0"): f"{_NO_REFILL} With opening_pot, there is no opening ante either.",
    ("refill_at", "never"): _NO_REFILL,
    **{
        (amount, word): f"For a letter that {meaning}, use {does}={action}."
        for amount, does in zip(AMOUNT_FIELDS, ACTION_FIELDS, strict=True)
        for words, meaning, action in [
            (("pot", "the pot", "match", "match_pot"), "matches the pot", "match_pot"),
            (("all", "everything", "stack"), "loses your whole stack", "lose_all"),
            (("half",), "takes half the pot", "take_half"),
            (("0",), "does nothing", "nothing"),
        ]
        for word in words
    },
}


def unknown_fields(names: Iterable[str], known: Sequence[str]) -> list[FieldError]:
    unknown = [name for name in names if name not in known]
    return [
        FieldError(name, _hint(name, known if number < _MOST_SUGGESTIONS else ()), "unknown")
        for number, name in enumerate(unknown)
    ]


def bad_value(name: str, value: Any, messages: Any) -> list[FieldError]:
    errors = field_errors(name, messages)
    if hint := _VALUE_HINTS.get((name, shown(value).strip('" ').lower())):
        return [FieldError(name, f"{errors[0].message} {hint}", errors[0].reason)]
    return errors


def _hint(name: str, known: Sequence[str]) -> str:
    if name in FIELDS:
        return "Does not apply to this question; leave it out."
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s-]", "_", name.strip()).lower()
    first, _, rest = plain.partition("_")
    if face := face_named(first) if rest or len(first) > 1 else None:
        plain = f"{face}_{rest}"  # by spelling alone, peh is nearer to hey than to shin
    meant = next((field for field in _meanings(plain) if field in known), plain)
    return f"Unknown field.{suggestion(meant, known)}"


def _meanings(name: str) -> Iterator[str]:
    yield name
    for fields, other_names in _OTHER_NAMES.items():
        if name in other_names.split():
            yield from fields
    first, _, rest = name.partition("_")
    if rest in _WHAT_IT_DOES:
        yield f"{first}_does"
    if rest in _HOW_OFTEN:
        yield from (f"{first}_weight", f"{first}_count")
