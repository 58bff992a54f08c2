"""The fields that describe a game, shared by every question."""

from collections.abc import Iterator, Set
from dataclasses import asdict
from types import NoneType
from typing import Any, TypeVar, get_args, get_type_hints

from marshmallow import Schema, fields, pre_dump

from dreidel_odds.engines.plan import Approach, Method
from dreidel_odds.engines.simulate.engine import MIN_GAMES
from dreidel_odds.errors import FieldError
from dreidel_odds.game import resolve
from dreidel_odds.game.fields import ListOf, OneOf, Real, Whole
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.variant import RULES, Variant
from dreidel_odds.server.http.inputs import Amount, Choice, Count, Several
from dreidel_odds.server.http.parsing import Fields, RequestSchema

Question = TypeVar("Question")

MAX_SAFE_INTEGER = 2**53 - 1
_APPROACH_IN_1_0 = ("method", "detail", "games", "seed", "fractions")


def rule_field(name: str) -> fields.Field[Any]:
    """The reader of a rule field. It has no default: a client would send it, over the preset."""
    rule, classic = RULES[name], getattr(Variant, name)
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
    roles = {
        "x-turns-only": rule.turns_only,
        "x-limit": rule.is_limit,
        "x-position": rule.is_position,
    }
    field.metadata = {
        **field.metadata,
        **({} if classic is None else {"x-classic": classic}),
        **{role: True for role, has_it in roles.items() if has_it},
    }
    return field


_PRESET = Choice(
    "Rules to start from; any field given beside it wins. Classic if not given.", PRESETS
)
RuleFields: Any = Schema.from_dict(
    {"preset": _PRESET} | {name: rule_field(name) for name in RULES}, name="RuleFields"
)


class MethodFields(Schema):
    method = Choice(
        "auto, the default, is exact when that fits the budget and simulated otherwise.",
        get_args(Method),
    )
    games = Count(
        "Games to simulate. By default, about half a second's worth and at most a million.",
        MIN_GAMES,
        MAX_SAFE_INTEGER,
    )
    seed = Count("The seed of a simulation; 0 by default.", 0, MAX_SAFE_INTEGER)


class GameRequest(RuleFields, RequestSchema[Question]):  # type: ignore[misc]
    """A request that describes a game."""

    def rule_fields(self, given: Fields) -> Fields:
        return {name: value for name, value in given.items() if name in RuleFields._declared_fields}

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from resolve.conflicts(self.rule_fields(given), unreadable)

    def variant(self, given: Fields) -> Variant:
        return resolve.resolve(self.rule_fields(given))


def approach_of(given: Fields) -> Approach:
    """Without what cannot affect the answer, so that more spellings share a cache entry."""
    chosen = {name: given[name] for name in Approach.__dataclass_fields__ if name in given}
    if chosen.get("fractions") or chosen.get("method") == "exact":
        chosen.update(method="exact", games=None, seed=0)
    return Approach(**chosen)


def approach_fields(approach: Approach) -> Fields:
    """As a request would give it. A newer field only when used, so that job ids stay the same."""
    return {
        name: value
        for name, value in asdict(approach).items()
        if name in _APPROACH_IN_1_0 or value != getattr(Approach, name)
    }


def _resolved(name: str) -> fields.Field[Any]:
    field, rule = rule_field(name), RULES[name]
    field.required = not rule.is_new
    field.allow_none = not rule.is_new and NoneType in get_args(get_type_hints(Variant)[name])
    return field


class VariantSchema(Schema):
    class Meta:
        include = {name: _resolved(name) for name in RULES}  # noqa: RUF012

    @pre_dump
    def _shown(self, variant: Variant, **kwargs: Any) -> Fields:
        return variant.as_shown()
