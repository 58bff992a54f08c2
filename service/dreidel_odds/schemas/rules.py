"""The fields of a request about a game: its rules, as `Variant` declares them, and the method."""

from collections.abc import Iterator, Set
from typing import Any, get_args

from marshmallow import Schema, fields

from dreidel_odds.engines.approach import MIN_GAMES, Approach, Method, Precision
from dreidel_odds.errors import FieldError
from dreidel_odds.game import resolve
from dreidel_odds.game.fields import ListOf, OneOf, Real, Whole
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.variant import FIELDS, Variant
from dreidel_odds.schemas.inputs import Amount, Choice, Count, Several
from dreidel_odds.schemas.request import Fields, Request, RequestSchema

MAX_SAFE_INTEGER = 2**53 - 1
METHOD_FIELDS = ("method", "games", "seed", "precision", "target_margin")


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


class MethodFields(Schema):
    method = Choice(
        "auto, the default, is exact when that fits the budget and simulated otherwise.",
        get_args(Method),
    )
    games = Count(
        "Games to simulate. By default, a fixed amount of work's worth, and at most a million.",
        MIN_GAMES,
        MAX_SAFE_INTEGER,
    )
    seed = Count("The seed of a simulation; 0 by default.", 0, MAX_SAFE_INTEGER)


class DisplayRequest(MethodFields, GameRequest[Request]):
    """A game whose answer may be asked for only as precisely as a reader needs it."""

    precision = Choice(
        "display stops once the figures are good enough to show a reader, and auto then takes "
        "whichever engine is cheaper. It never does more work than standard, the default. Not "
        "beside a field that sets the number of games.",
        get_args(Precision),
    )

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        for other in ("games", "target_margin"):
            if given.get("precision") == "display" and other in given:
                yield FieldError(
                    "precision",
                    f"display sets the number of games; give it or {other}.",
                    "conflict",
                )


class TargetedRequest(DisplayRequest[Request]):
    """A game whose precision may be given in place of its number of games."""

    target_margin = Amount(
        "Simulate just enough games for every seat's win chance to have this margin, of 1, or "
        "less; auto then takes whichever engine is cheaper. Not with games.",
        0.000001,
        0.05,
        is_chance=True,
    )

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        if "target_margin" in given and "games" in given:
            yield FieldError(
                "target_margin", "Sets the number of games; give it or games.", "conflict"
            )


def approach_of(given: Fields) -> Approach:
    """Without what cannot affect the answer, so that more spellings share a cache entry."""
    chosen = {name: given[name] for name in Approach.__dataclass_fields__ if name in given}
    if chosen.get("fractions") or chosen.get("method") == "exact":
        chosen.update(method="exact", games=None, seed=0, target_margin=None, precision="standard")
    return Approach(**chosen)
