"""What someone who knows the game most likely meant by a field or a value that is not taken."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from dreidel_odds.errors import MOST_ERRORS, FieldError
from dreidel_odds.game.letters import ACTION_FIELDS, AMOUNT_FIELDS
from dreidel_odds.game.variant import FIELDS
from dreidel_odds.schemas.faces import face_named
from dreidel_odds.schemas.faults import field_errors
from dreidel_odds.schemas.inputs import shown, suggestion

_LONGEST_NAME = 100

# Each question takes at most one of the fields on the left.
_OTHER_NAMES = {
    ("shin_cost",): "shin_amount shin_pays shin_costs",
    ("pieces", "piece_counts"): "gelt coins tokens nuts chips candies raisins pennies",
    ("players", "player_counts", "people"): "people kids children guests pupils",
    ("loan",): "loans lend lends lending borrow borrows borrowing credit richest_lends",
    ("round_limit",): "rounds max_rounds cycles",
    ("spin_limit",): "spins max_spins",
    ("time_limit_minutes",): "minutes timer time_limit",
}
_WHAT_IT_DOES = ("cost", "costs", "pays", "takes", "wins", "action", "means", "rule")
_HOW_OFTEN = ("", "weight", "count", "chance", "probability")

# By its spelling it is near time_limit_minutes, but a timer makes another game.
_WITHIN = (
    "Unknown field. For the chance of finishing within so many minutes, ask the table with "
    "`within_minutes`, or read `length.distribution` in the odds."
)
_NO_REFILL = "For a pot that is never refilled, choose `refill=never`."
_A_LOAN = "For the richest to lend a piece to whoever has none, use loan=1."
_VALUE_HINTS = {
    ("ante", "0"): f"{_NO_REFILL} With `opening_pot`, there is no opening ante either.",
    ("refill_at", "never"): _NO_REFILL,
    **{("out_when", word): _A_LOAN for word in ("loan", "lend", "lending", "borrow")},
    **{("loan", word): _A_LOAN for word in ("true", "yes")},
    **{
        (amount, word): f"For a letter that {meaning}, choose `{does}={action}`."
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
    """Up to one more than a problem lists, so that it can say that there are more."""
    unknown = islice((name[:_LONGEST_NAME] for name in names if name not in known), MOST_ERRORS + 1)
    return [FieldError(name, _hint(name, known), "unknown") for name in unknown]


def bad_value(name: str, value: Any, messages: Any) -> list[FieldError]:
    errors = field_errors(name, messages)
    if hint := _VALUE_HINTS.get((name, shown(value).strip('" ').lower())):
        return [FieldError(name, f"{errors[0].message} {hint}", errors[0].reason)]
    return errors


def _hint(name: str, known: Sequence[str]) -> str:
    if name in FIELDS:
        return "Does not apply to this question; leave it out."
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s-]", "_", name.strip()).lower()
    if "within" in plain and "within_minutes" not in known:
        return _WITHIN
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
