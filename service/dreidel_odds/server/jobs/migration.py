"""Brings the request and the outcome in an older release's job into today's terms."""

from marshmallow import Schema, fields

from dreidel_odds.errors import FieldError
from dreidel_odds.game import resolve
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.odds import Odds
from dreidel_odds.schemas.answer import Json, schema_of
from dreidel_odds.server.problems import ProblemDocument

_ODDS, _PROBLEM, _VARIANT = (schema_of(each)() for each in (Odds, ProblemDocument, Variant))


def migrated(record: Json) -> Json:
    """Every stored figure stays as it is, and one that was never worked out is null."""
    request, result, problem = record["request"], record["result"], record["problem"]
    include = [word for word in request.get("include", ()) if word != "margins"]  # always given now
    return record | {
        "request": request | {"include": include},
        "result": result and _result(result),
        "problem": problem and _problem(problem),
    }


def _result(stored: Json) -> Json:
    """A rule that is left out had its classic value."""
    variant = resolve.merge({k: v for k, v in stored["variant"].items() if v is not None})
    return _with_every_key(stored | {"variant": _VARIANT.dump(variant)}, _ODDS)


def _problem(stored: Json) -> Json:
    """A request was checked before it was queued, so only what a worker did not know could fail."""
    errors = [FieldError(**error, reason="unknown") for error in stored["errors"]]
    return _with_every_key(stored | {"errors": errors}, _PROBLEM)


def _with_every_key(stored: Json, schema: Schema) -> Json:
    whole = {name: stored.get(name) for name in schema.fields}
    for name, field in schema.fields.items():
        if isinstance(field, fields.Nested) and (whole[name] or not field.allow_none):
            whole[name] = _with_every_key(whole[name] or {}, field.schema)
    return whole
