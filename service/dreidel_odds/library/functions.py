"""A question as a function, whose keywords follow from its request schema."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from inspect import Parameter, Signature
from typing import Any, Literal

from marshmallow import fields
from marshmallow.validate import OneOf

from dreidel_odds.library.asking import ask
from dreidel_odds.library.values import plain
from dreidel_odds.questions.catalogue import SUMMARIES, question_named
from dreidel_odds.views.prompt import make_printable

_TYPES: dict[type, Any] = {
    fields.Boolean: bool,
    fields.Integer: int,
    fields.Float: float,
    fields.String: str,
}


@cache
def function_for(name: str) -> Callable[..., Any]:
    question = question_named(name)
    taken = question.schema.fields
    make_printable(question.answer_type)

    def function(**given: Any) -> Any:
        return ask(question, {field: plain(value) for field, value in given.items()})

    function.__module__ = "dreidel_odds"
    function.__name__ = function.__qualname__ = name
    function.__doc__ = "\n".join(
        [SUMMARIES[name], "", *(f"{key}: {taken[key].metadata['description']}" for key in taken)]
    )
    function.__signature__ = Signature(  # type: ignore[attr-defined]
        [_keyword(*each) for each in taken.items()], return_annotation=question.answer_type
    )
    return function


def _keyword(name: str, field: fields.Field[Any]) -> Parameter:
    if field.required:
        return Parameter(name, Parameter.KEYWORD_ONLY, annotation=_type_of(field))
    return Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=_type_of(field) | None)


def _type_of(field: fields.Field[Any]) -> Any:
    if isinstance(field, fields.List):
        return Iterable[_type_of(field.inner)]  # type: ignore[misc]
    if isinstance(field, fields.Nested):
        kinds = set(map(_type_of, field.schema.fields.values()))
        return Mapping[str, kinds.pop() if len(kinds) == 1 else object]  # type: ignore[misc]
    if isinstance(field.validate, OneOf):
        return Literal[tuple(field.validate.choices)]
    if field.metadata.get("x-chance"):
        return float | str
    return next((kind for base, kind in _TYPES.items() if isinstance(field, base)), object)
