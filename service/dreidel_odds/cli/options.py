"""A question's fields as options. Values stay text, for the question's own readers to check."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import click
from marshmallow import fields
from marshmallow.validate import OneOf

from dreidel_odds.cli.formats import format_options
from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.questions.catalogue import question_named
from dreidel_odds.schemas.inputs import Spreadsheet
from dreidel_odds.schemas.method import METHOD_FIELDS
from dreidel_odds.schemas.request import Fields, gather
from dreidel_odds.schemas.rules import is_a_rule


def options_for(name: str) -> tuple[list[click.Option], list[click.Option]]:
    """The command's own options, and those that give the rules of the game."""
    question = question_named(name)
    schema = question.schema
    # What is asked comes before how it is worked out.
    keys = sorted(schema.fields, key=METHOD_FIELDS.__contains__)
    own = [_option(key, schema.fields[key]) for key in keys if not is_a_rule(schema, key)]
    rules = [_option(key, schema.fields[key]) for key in keys if is_a_rule(schema, key)]
    return [*own, *format_options(question.answer_type)], rules


def _option(name: str, field: fields.Field[Any]) -> click.Option:
    bare: dict[str, Any] = {"flag_value": "true", "is_flag": False}
    return click.Option(
        [f"--{name.replace('_', '-')}", name],
        multiple=True,  # or the last of two would silently win
        metavar=_metavar(field),
        help=" ".join([field.metadata["description"], *_remarks(field)]),
        **(bare if isinstance(field, fields.Boolean) else {}),
    )


def _remarks(field: fields.Field[Any]) -> Iterator[str]:
    if isinstance(field, Spreadsheet):
        yield "Name the file, with or without this option; - is standard input."
    if field.required:
        yield "Required."
    if isinstance(getattr(field, "inner", field), fields.Nested):
        yield "Give JSON, or the values between colons; to skip some, name the next as key=value."


def _metavar(field: fields.Field[Any]) -> str:
    if isinstance(field, fields.List):
        return f"{_metavar(field.inner)},..."
    if isinstance(field, fields.Nested):
        return ":".join(field.schema.fields).upper()
    if isinstance(field.validate, OneOf):
        return f"[{'|'.join(field.validate.choices)}]"
    kinds = {fields.Boolean: "", fields.Integer: "N", fields.Float: "X", Spreadsheet: "FILE"}
    return next((word for kind, word in kinds.items() if isinstance(field, kind)), "TEXT")


def with_lists_joined(name: str, words: list[str]) -> list[str]:
    """Makes `--stacks 9 4 12` one value, as if it had been quoted."""
    schema = question_named(name).schema
    if schema.file_field:  # a bare word is the file
        return words
    taken = schema.fields
    joined: list[str] = []
    in_list = False
    for word in words:
        if word.startswith("--"):
            in_list = isinstance(taken.get(_field_name(word)), fields.List | fields.Nested)
        elif in_list and (not joined[-1].startswith("--") or "=" in joined[-1]):
            joined[-1] += f" {word}"
            continue
        joined.append(word)
    return joined


def given_fields(name: str, ctx: click.Context) -> Fields:
    """With the options that the question does not take, so that it can say why."""
    unknown = [_field_name(word) for word in ctx.args if word.startswith("--")]
    bare, file_field = [] if unknown else ctx.args, question_named(name).schema.file_field
    given = gather(_pairs(name, ctx)) | dict.fromkeys(unknown)
    if file_field:
        return given | {file_field: _contents([*ctx.params[file_field], *bare], ctx)}
    if bare:
        raise click.UsageError(f"{bare[0]!r} follows no option.", ctx)
    return given


def _contents(paths: list[str], ctx: click.Context) -> bytes | None:
    """One byte past the limit is enough for the field to refuse the file."""
    if len(paths) > 1:
        raise click.UsageError(f"Give one file, not {len(paths)}.", ctx)
    file = click.File("rb").convert(paths[0], None, ctx) if paths else None
    return file.read(Spreadsheet.LONGEST + 1) if file else None


def _pairs(name: str, ctx: click.Context) -> Iterator[tuple[str, Any]]:
    for key, field in question_named(name).schema.fields.items():
        texts, item = ctx.params[key], getattr(field, "inner", field)
        if not isinstance(item, fields.Nested):
            yield from ((key, text) for text in texts)
            continue
        objects = (each for text in texts for each in _objects(key, text, item))
        if item is field:
            yield from ((key, each) for each in objects)
        elif texts:
            yield key, list(objects)


def _objects(name: str, text: str, field: fields.Nested) -> list[Any]:
    """As JSON, or each as its values between colons: `3:1`. After those, keys may be named."""
    if text.lstrip().startswith(("[", "{")):
        try:
            found = json.loads(text, object_pairs_hook=gather, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise InvalidFields(
                FieldError(name, f"This is not JSON. {error}.", "malformed")
            ) from None
        return found if isinstance(found, list) else [found]
    keys = list(field.schema.fields)
    has_a_list = any(isinstance(each, fields.List) for each in field.schema.fields.values())
    items = [text] if has_a_list else text.replace(",", " ").split()
    return [
        gather(
            part.partition("=")[::2] if "=" in part else (key, part)
            for key, part in zip(keys, item.split(":", len(keys) - 1), strict=False)
        )
        for item in items
    ]


def _field_name(option: str) -> str:
    return option.removeprefix("--").partition("=")[0].replace("-", "_")
