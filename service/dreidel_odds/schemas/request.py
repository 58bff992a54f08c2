"""From fields to a request, with every fault in them reported at once.

A field or a value that is not taken gets a hint: what someone who knows the game most likely meant.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import Any, Generic, TypeVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields

from dreidel_odds.errors import MOST_ERRORS, FieldError, InvalidFields
from dreidel_odds.game.letters import ACTION_FIELDS, AMOUNT_FIELDS
from dreidel_odds.game.variant import FIELDS
from dreidel_odds.schemas.faces import face_named
from dreidel_odds.schemas.faults import field_errors
from dreidel_odds.schemas.inputs import Repeated, Spreadsheet, shown, suggestion

Fields = dict[str, Any]
Request = TypeVar("Request")

_LONGEST_NAME = 100

# Each question takes at most one of the fields on the left.
OTHER_NAMES = {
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


class RequestSchema(Schema, Generic[Request]):
    def read(self, raw: Mapping[str, Any]) -> Request:
        """Raises InvalidFields or EndlessGame."""
        raw = self._without_brackets(raw)
        errors = _unknown_fields(raw, list(self.fields))
        present = {name: value for name, value in raw.items() if not _is_blank(value)}
        try:
            given: Any = self.load(present, unknown=EXCLUDE)
        except ValidationError as error:
            for name, why in error.messages_dict.items():
                if name in present:
                    errors += _bad_value(name, present[name], why)
                else:
                    errors.append(FieldError(name, "Missing data for required field.", "missing"))
            given = error.valid_data
        unreadable = {error.field for error in errors}
        given = {name: value for name, value in given.items() if name not in unreadable}
        if errors := [*errors, *self.conflicts(given, unreadable)]:
            raise InvalidFields(*errors)
        return self.build(given)

    @property
    def file_field(self) -> str | None:
        """The field that holds the text of a file, if one does."""
        files = (name for name, field in self.fields.items() if isinstance(field, Spreadsheet))
        return next(files, None)

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        """What is wrong between the fields that could be read."""
        yield from ()

    def build(self, given: Fields) -> Request:
        raise NotImplementedError

    def _without_brackets(self, raw: Mapping[str, Any]) -> Fields:
        """`stacks[]` is `stacks`, unless both are given: the order of their items is then lost."""
        plain = dict(raw)
        for name in raw:
            stem = name.removesuffix("[]")
            if stem not in raw and isinstance(self.fields.get(stem), fields.List):
                plain[stem] = plain.pop(name)
        return plain


def gather(pairs: Iterable[tuple[str, Any]]) -> Fields:
    """A dict that keeps every value of a repeated name."""
    values: dict[str, Repeated] = {}
    for name, value in pairs:
        values.setdefault(name, Repeated()).append(value)
    return {name: each[0] if len(each) == 1 else each for name, each in values.items()}


def _is_blank(value: Any) -> bool:
    if isinstance(value, Repeated):
        return all(map(_is_blank, value))
    return value is None or (isinstance(value, str) and not value.strip())


def _unknown_fields(names: Iterable[str], known: Sequence[str]) -> list[FieldError]:
    """Up to one more than a problem lists, so that it can say that there are more."""
    unknown = islice((name[:_LONGEST_NAME] for name in names if name not in known), MOST_ERRORS + 1)
    return [FieldError(name, _hint(name, known), "unknown") for name in unknown]


def _bad_value(name: str, value: Any, messages: Any) -> list[FieldError]:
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
    for our_names, other_names in OTHER_NAMES.items():
        if name in other_names.split():
            yield from our_names
    first, _, rest = name.partition("_")
    if rest in _WHAT_IT_DOES:
        yield f"{first}_does"
    if rest in _HOW_OFTEN:
        yield from (f"{first}_weight", f"{first}_count")
