"""The fields that describe a game, as `Variant` declares them."""

from collections.abc import Iterator, Set
from typing import Any

from marshmallow import Schema, fields

from dreidel_odds.errors import FieldError
from dreidel_odds.game import resolve
from dreidel_odds.game.fields import ListOf, OneOf, Real, Whole
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.variant import FIELDS, Variant
from dreidel_odds.schemas.inputs import Amount, Choice, Count, Several
from dreidel_odds.schemas.request import Fields, Request, RequestSchema


def rule_field(name: str) -> fields.Field[Any]:
    """The reader of a rule field. It has no default: a client would send it, over the preset."""
    rule, classic = FIELDS[name], getattr(Variant, name)
    default = f"{classic:g}" if isinstance(classic, float) else classic
    description = (
        rule.help
        + (f" Classic: {default}." if classic is not None else "")
        + (" Taking turns only." if rule.turns_only else "")
    )
    field: fields.Field[Any]
    match rule.values:
        case Whole(low, high):
            field = Count(description, low, high)
        case Real(low, high, above, is_chance):
            field = Amount(description, low, high, above=above, is_chance=is_chance)
        case OneOf(words):
            field = Choice(description, words)
        case ListOf(item, fewest, most):
            field = Several(description, Count("One of them.", item.low, item.high), fewest, most)
    if rule.turns_only:
        field.metadata = {**field.metadata, "x-turns-only": True}
    return field


_PRESET = Choice(
    "Rules to start from; any field given beside it wins. Classic if not given.", PRESETS
)
RuleFields: Any = Schema.from_dict(
    {"preset": _PRESET} | {name: rule_field(name) for name in FIELDS}, name="RuleFields"
)


def is_a_rule(schema: Schema, name: str) -> bool:
    """A question may have a field of its own under a rule's name, as the formula has `pot`."""
    return type(schema)._declared_fields[name] is RuleFields._declared_fields.get(name)


class GameRequest(RuleFields, RequestSchema[Request]):  # type: ignore[misc]
    """A request that describes a game."""

    def rule_fields(self, given: Fields) -> Fields:
        return {name: value for name, value in given.items() if name in RuleFields._declared_fields}

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from resolve.conflicts(self.rule_fields(given), unreadable)

    def variant(self, given: Fields) -> Variant:
        """Only for `build`, which runs once the readers and `conflicts` have found no fault."""
        return resolve.resolve_checked(self.rule_fields(given))
