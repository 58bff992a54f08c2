"""An answer is a dataclass whose fields carry their help. Its JSON and its schema follow from it.

seat: Annotated[int, "The seat's number, from 1."]
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    Never,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from flint import fmpq
from marshmallow import INCLUDE, Schema, fields, post_dump, pre_dump
from marshmallow.validate import OneOf

from dreidel_odds.engines.result import Estimate, Simulation
from dreidel_odds.game.variant import FIELDS, Variant
from dreidel_odds.schemas.rules import rule_field
from dreidel_odds.views.blocks import Block, shortened, view
from dreidel_odds.views.html import as_html
from dreidel_odds.views.text import as_text

Json = dict[str, Any]

IF_USED = object()
"""Marks a key that release 1.0's closed schemas lack. It is left out while its value is None."""

ShownVariant = Annotated[Variant, "The rules, with every field resolved. Valid input for the odds."]
RulesText = Annotated[str, "The rules in a few plain sentences."]
FaceName = Literal["nun", "gimel", "hey", "shin"]
FACE_NAMES: tuple[FaceName, ...] = get_args(FaceName)
Engine = Literal["exact", "simulate"]
MethodUsed = Annotated[Engine, "How it was worked out."]
Simulated = Annotated[Simulation | None, "Null for an exact answer."]


@dataclass(frozen=True)
class FaceCounts:
    nun: Annotated[int, "Throws that fell on nun."]
    gimel: Annotated[int, "Throws that fell on gimel."]
    hey: Annotated[int, "Throws that fell on hey."]
    shin: Annotated[int, "Throws that fell on shin, or peh."]


class Answer:
    def to_dict(self) -> Json:
        """What the API returns for the same request."""
        document: Json = _dumper(cast(Any, type(self))).dump(self)
        return document

    def __init_subclass__(cls) -> None:
        """A dataclass would write its own `repr` over one that it only inherits."""
        cls.__repr__ = Answer.__repr__  # type: ignore[method-assign]

    def __repr__(self) -> str:
        """In ASCII, so that `print` works on any terminal."""
        return as_text(self._short_view(), plus_minus="+/-")

    def _repr_html_(self) -> str:
        return as_html(self._short_view())

    def _short_view(self) -> Iterator[Block]:
        return shortened(view(self))


class Tabular(Answer):
    def to_rows(self) -> list[Json]:
        """Flat rows with the same keys, for a data frame or a spreadsheet."""
        raise NotImplementedError


class _Open(Schema):
    class Meta:
        unknown = INCLUDE  # documented as open, so that a later release may add keys

    @post_dump
    def _without_unused(self, document: Json, **kwargs: Any) -> Json:
        return {k: v for k, v in document.items() if v is not None or self.fields[k].required}


class _EstimateField(fields.Nested):
    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        """An answer can hold thousands, and their schema takes twenty times as long over each."""
        if value is None:
            return None
        # Python refuses to print an integer of over 4,300 digits.
        fraction = None if value.fraction is None else str(fmpq(*value.fraction.as_integer_ratio()))
        return {"value": float(value.value), "margin": float(value.margin), "fraction": fraction}


@dataclass(frozen=True)
class _Estimate:
    schema_name = "Estimate"
    value: Annotated[
        float, "The figure, in the unit of the field that holds it. A chance is a share of 1."
    ]
    margin: Annotated[
        float, "In the same unit. Exact: a bound on the error. Simulated: half of a 95% interval."
    ]
    fraction: Annotated[Fraction | None, "The exact value, such as 33/16, if asked for."]


@dataclass(frozen=True)
class _Simulation:
    schema_name = "Simulation"
    games: Annotated[int, "Games played."]
    seed: Annotated[int, "The seed, with which the same games are played again."]


def _shown_rule(name: str) -> fields.Field[Any]:
    field, is_new = rule_field(name), FIELDS[name].is_new
    field.required = not is_new
    field.allow_none = not is_new and NoneType in get_args(get_type_hints(Variant)[name])
    return field


class VariantSchema(_Open):
    class Meta(_Open.Meta):
        include = {name: _shown_rule(name) for name in FIELDS}  # noqa: RUF012

    @pre_dump
    def _as_shown(self, variant: Variant, **kwargs: Any) -> Json:
        return variant.as_shown()


_DESCRIBED_BY = {Estimate: _Estimate, Simulation: _Simulation}
_SCALARS: dict[Any, type[fields.Field[Any]]] = {
    bool: fields.Boolean,
    int: fields.Integer,
    float: fields.Float,
    str: fields.String,
    Fraction: fields.String,
    datetime: fields.AwareDateTime,
}


@cache
def schema_of(cls: Any) -> type[Schema]:
    """It has the class's name, unless the class has a `schema_name`."""
    if cls is Variant:
        return VariantSchema
    cls = _DESCRIBED_BY.get(cls, cls)
    bound = {
        variable: argument
        for base in getattr(cls, "__orig_bases__", ())
        for variable, argument in zip(
            getattr(get_origin(base), "__parameters__", ()), get_args(base), strict=False
        )
    }
    declared = {}
    for name, hint in get_type_hints(cls, include_extras=True).items():
        if name.startswith("_"):  # it serves only the printed lines
            continue
        kind, description, *marks = get_args(hint)
        options = {"required": IF_USED not in marks, "metadata": {"description": description}}
        declared[name] = _field(kind, bound, **options)
    return _Open.from_dict(declared, name=vars(cls).get("schema_name", cls.__name__))


@cache
def _dumper(cls: Any) -> Schema:
    return schema_of(cls)()


def _field(hint: Any, bound: dict[TypeVar, Any], **options: Any) -> fields.Field[Any]:
    is_union = get_origin(hint) in (Union, UnionType)
    kinds = {bound.get(kind, kind) for kind in (get_args(hint) if is_union else [hint])}
    (kind,) = kinds - {NoneType, Never}
    options["allow_none"] = NoneType in kinds and options.get("required", True)
    if get_origin(kind) in (list, tuple):
        return fields.List(_field(get_args(kind)[0], bound), **options)
    if get_origin(kind) is Literal:
        return fields.String(validate=OneOf(get_args(kind)), **options)
    if kind in _SCALARS:
        return _SCALARS[kind](**options)
    return (_EstimateField if kind is Estimate else fields.Nested)(schema_of(kind), **options)
