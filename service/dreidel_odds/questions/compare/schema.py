"""The games to compare, by the values of a field or by the usual house rules, and their rows."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import Annotated, Any

from marshmallow import ValidationError, fields

from dreidel_odds.engines.approach import Approach
from dreidel_odds.errors import EndlessGame, FieldError, Problem
from dreidel_odds.game import resolve
from dreidel_odds.game.describe import as_called
from dreidel_odds.game.essentials import essentials
from dreidel_odds.game.fields import ListOf
from dreidel_odds.game.letters import ACTION_FIELDS, AMOUNT_FIELDS
from dreidel_odds.game.variant import FIELDS, POSITION_FIELDS, TURNS_ONLY_FIELDS, Variant
from dreidel_odds.game.wording import phrase
from dreidel_odds.schemas.answer import Json, Tabular
from dreidel_odds.schemas.faults import field_errors
from dreidel_odds.schemas.inputs import Choice, Count, Several
from dreidel_odds.schemas.request import Fields
from dreidel_odds.schemas.rows import Figures, RowStatus, flat_rows
from dreidel_odds.schemas.rules import TargetedRequest, approach_of, rule_field

MAX_VALUES = 100

_UNDER_WAY_FIELDS = tuple(name for name in POSITION_FIELDS if name not in ("stacks", "turn"))
_VARIABLE = [
    name
    for name, rule in FIELDS.items()
    if name not in (*_UNDER_WAY_FIELDS, "last_letter") and not isinstance(rule.values, ListOf)
]
_DISPLACED_BY = {
    **dict(zip(ACTION_FIELDS, AMOUNT_FIELDS, strict=True)),
    "out_when": "loan",
    "loan": "out_when",
}
"""A letter's new meaning has its usual amount, and one rule for running out replaces another."""
_HOUSE_RULES: dict[str, tuple[Any, ...]] = {
    "hey_rounding": ("up", "down"),
    "refill_at": (0, 1),
    "refill": ("when_low", "never"),
    "extra_ante": ("never", "each_round", "after_last_seat", "each_spin", "own_turn"),
    "out_when": ("cannot_pay", "broke", "never"),
    "loan": (1,),
    "shin_does": ("match_pot",),
    "hey_does": ("take",),
    "nun_does": ("everyone_pays",),
    "ante": (2,),
    "double_stakes_minutes": (10.0,),
    "time_limit_minutes": (20.0,),
    "round_limit": (10,),
    "end_at": ("last_player", "first_out", "first_gimel"),
}


@dataclass(frozen=True)
class Alternative:
    words: str
    value: str | None
    outcome: Variant | Problem
    """The game that it makes, or why it makes none."""


@dataclass(frozen=True)
class CompareRequest:
    alternatives: tuple[Alternative, ...]
    approach: Approach
    seeks_handicap: bool = False
    """For the first alternative, which is then the game as given."""


class _Values(Several):
    """Left as they came, since only `vary` says what they are values of."""

    def deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return value


class CompareRequestSchema(TargetedRequest[CompareRequest]):
    vary = Choice(
        "The one field to vary; its values replace any given. Without it, the usual house rules "
        "are tried one by one, then dearer shins (four, for a display) and a handicap.",
        _VARIABLE,
    )
    values = _Values(
        "The values of that field, each a row. Counts take ranges, as in 2-12.",
        fields.Raw(),
        1,
        MAX_VALUES,
    )

    class Meta:
        exclude = _UNDER_WAY_FIELDS

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        clashes = list(super().conflicts(given, unreadable))
        if "vary" in unreadable:
            return
        if "vary" not in given:
            yield from clashes
            if "values" in given:
                yield FieldError(
                    "vary", "Needed with values: the field that they are values of.", "missing"
                )
            return
        if "values" not in given:
            yield FieldError(
                "values", f"Needed with vary: the values of {given['vary']} to try.", "missing"
            )
            return
        try:
            rows = [self._changed(given, given["vary"], value) for value in _values(given)]
        except ValidationError as error:
            yield from field_errors("values", error.messages)
            return
        # A clash that some value of the field mends is the fault of the other rows alone.
        rules = self.rule_fields(given)
        in_rows = [resolve.conflicts(row, unreadable) for row in [rules, *rows]]
        for clash in clashes:
            if clash not in in_rows[0] or all(clash in found for found in in_rows):
                yield clash

    def build(self, given: Fields) -> CompareRequest:
        if name := given.get("vary"):
            alternatives = (
                self._alternative(given, name, value, f"{name}={_text(value)}")
                for value in _values(given)
            )
            return CompareRequest(tuple(alternatives), approach_of(given))
        variant, approach = self.variant(given), approach_of(given)
        playable = [Alternative("as given", None, variant)]
        for name, value, words in _house_rules(variant, approach):
            rules = {k: v for k, v in given.items() if k != _DISPLACED_BY.get(name)}
            alternative = self._alternative(rules, name, value, as_called(words, variant))
            if isinstance(alternative.outcome, Variant):
                is_a_row = essentials(alternative.outcome) != essentials(variant)
            else:
                needs_a_limit = name in ("out_when", "loan")  # which would be a second change
                is_a_row = isinstance(alternative.outcome, EndlessGame) and not needs_a_limit
            playable += [alternative] if is_a_row else []
        return CompareRequest(tuple(playable), approach, seeks_handicap=True)

    def _alternative(self, given: Fields, name: str, value: Any, words: str) -> Alternative:
        try:
            return Alternative(
                words, _text(value), resolve.resolve(self._changed(given, name, value))
            )
        except Problem as problem:
            return Alternative(words, _text(value), problem.with_traceback(None))

    def _changed(self, given: Fields, name: str, value: Any) -> Fields:
        """Beside turn-taking play, the simultaneous row does without the rules for turns."""
        rules, dropped = self.rule_fields(given), set[str]()
        if (name, value) == ("play", "simultaneous"):
            dropped.update(TURNS_ONLY_FIELDS)
            if rules.get("shin_does", "pay") != "pay":  # its amount was never a cost
                dropped.add("shin_cost")
        return {key: rules[key] for key in rules if key not in dropped} | {name: value}


def _house_rules(variant: Variant, approach: Approach) -> Iterator[tuple[str, Any, str]]:
    """Each field to change, its value, and the words for that."""
    for name, values in (_HOUSE_RULES | {"opening_pot": (variant.seats * variant.ante,)}).items():
        yield from ((name, value, phrase(name, value)) for value in values)
    if variant.letters[-1].action == "pay":
        costs = range(2, variant.seats + 3)
        # Families play by the cheapest, and the fairest cost a little more than a fresh pot holds.
        few = sorted({*costs[:2], *costs[-2:]})
        for cost in few if approach.precision == "display" else costs:
            yield "shin_cost", cost, phrase("shin_does", "pay", cost)


def _values(given: Fields) -> tuple[Any, ...]:
    item = rule_field(given["vary"])
    reader = Several("", item, 1, MAX_VALUES, ranges=isinstance(item, Count))
    values: Any = reader.deserialize(given["values"])
    return tuple(values)


def _text(value: Any) -> str:
    return str(value).removesuffix(".0")


@dataclass(frozen=True)
class _Heading:
    change: Annotated[str, "What this row changes, in a few words."]
    value: Annotated[str | None, "The changed field's value as text; for a handicap, the stacks."]
    status: Annotated[RowStatus, "Unless ok, the figures are null."]
    detail: Annotated[str | None, "Why the row failed, and what would fit."]


@dataclass(frozen=True)
class ComparisonRow(Figures, _Heading):
    variant: Annotated[Variant | None, "Its rules, valid input for the odds; null if they clash."]


@dataclass(frozen=True)
class Comparison(Tabular):
    rows: Annotated[list[ComparisonRow], "A row for each game."]
    fairest: Annotated[
        int | None, "The index of the row with the least seat gap plus margin; null if all failed."
    ]

    def to_rows(self) -> list[Json]:
        """The rows without their variants."""
        return flat_rows(self.to_dict()["rows"])
