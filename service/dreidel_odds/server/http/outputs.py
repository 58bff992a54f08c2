"""Shorthand for response fields: always present, always described, and null where stated."""

from collections.abc import Callable, Iterable
from typing import Any

from flint import fmpq
from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from dreidel_odds.server.http.rules import VariantSchema


def _options(description: str, null: bool, source: str | None = None) -> dict[str, Any]:
    return {
        "required": True,
        "allow_none": null,
        "attribute": source,
        "dump_default": None,  # a missing source is null, not left out
        "metadata": {"description": description},
    }


def integer(description: str, *, null: bool = False, source: str | None = None) -> fields.Integer:
    return fields.Integer(**_options(description, null, source))


def number(description: str, *, null: bool = False, source: str | None = None) -> fields.Float:
    return fields.Float(**_options(description, null, source))


def text(
    description: str, choices: Iterable[str] = (), *, null: bool = False, source: str | None = None
) -> fields.String:
    validate = OneOf(list(choices)) if choices else None
    return fields.String(validate=validate, **_options(description, null, source))


def nested(schema: type[Schema], description: str, *, null: bool = False) -> fields.Nested:
    return fields.Nested(schema, **_options(description, null))


def several(
    item: type[Schema] | fields.Field[Any], description: str, *, null: bool = False
) -> fields.List[Any]:
    inner = item if isinstance(item, fields.Field) else fields.Nested(item)
    return fields.List(inner, **_options(description, null))


def variant(description: str = "The rules, with every field resolved.") -> fields.Nested:
    return nested(VariantSchema, f"{description} It is valid input for /v1/odds.")


def rules_text() -> fields.String:
    return text("The rules in a few plain sentences.")


def method(*, null: bool = False, source: str | None = None) -> fields.String:
    return text("How it was worked out.", ["exact", "simulate"], null=null, source=source)


class _Fraction(fields.String):
    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> str | None:
        # Python refuses to print an integer of over 4,300 digits.
        return None if value is None else str(fmpq(value.numerator, value.denominator))


class EstimateSchema(Schema):
    value = number("The figure, in the unit of the field that holds it. A chance is a share of 1.")
    margin = number(
        "In the same unit. Exact: a bound on the error. Simulated: half of a 95% interval."
    )
    fraction = _Fraction(**_options("The exact value, such as 33/16, if asked for.", null=True))


def estimate(description: str, *, null: bool = False) -> fields.Nested:
    return nested(EstimateSchema, description, null=null)


class SimulationSchema(Schema):
    games = integer("Games played.")
    seed = integer("The seed, with which the same games are played again.")


def simulation() -> fields.Nested:
    return nested(SimulationSchema, "Null for an exact answer.", null=True)


_FIGURES: dict[str, tuple[Callable[..., fields.Field[Any]], str]] = {
    "games": (integer, "Games simulated; null if exact."),
    "seed": (integer, "The simulation's seed; null if exact."),
    "mean_spins": (number, "The mean length, in spins."),
    "mean_spins_margin": (number, "The margin of mean_spins, in spins."),
    "median_spins": (integer, "The median length, in spins."),
    "mean_minutes": (number, "The mean length, in minutes."),
    "median_minutes": (number, "The median length, in minutes."),
    "p90_minutes": (number, "Nine games in ten are over within this many minutes."),
    "first_out_median_minutes": (number, "The median minutes until someone is out."),
    "first_player_advantage": (number, "Seat 1's win chance, of 1, minus a fair share."),
    "seat_gap": (number, "The best seat's win chance, of 1, minus the worst's."),
    "win_chance_margin": (number, "The largest margin of any seat's win chance, of 1."),
}


def figure_fields(*, null: bool) -> dict[str, fields.Field[Any]]:
    """For schemas that show an object's `figures` flat."""
    flat: dict[str, fields.Field[Any]] = {"method": method(null=null, source="figures.method")}
    for name, (field, description) in _FIGURES.items():
        is_optional = null or name in ("games", "seed")
        flat[name] = field(description, null=is_optional, source=f"figures.{name}")
    return flat
