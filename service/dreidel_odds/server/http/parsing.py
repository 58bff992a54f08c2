"""From a request to a question, with every fault in it reported at once."""

import json
from collections.abc import Iterable, Iterator, Mapping, Set
from decimal import Decimal
from typing import Any, Generic, TypeVar
from urllib.parse import parse_qsl

from flask import request
from marshmallow import EXCLUDE, Schema, ValidationError

from dreidel_odds.errors import BodyTooLarge, FieldError, InvalidFields, MalformedBody
from dreidel_odds.game.variant import Variant
from dreidel_odds.server.http.inputs import Repeated, flatten, suggestion

MAX_BODY_BYTES = 64 * 1024
_MOST_SUGGESTIONS = 50

Fields = dict[str, Any]
Question = TypeVar("Question")


class RequestSchema(Schema, Generic[Question]):
    def read(self, raw: Mapping[str, Any]) -> Question:
        """Raises InvalidFields or EndlessGame."""
        unknown = [name for name in raw if name not in self.fields]
        errors = [self._unknown(name, number) for number, name in enumerate(unknown)]
        present = {name: value for name, value in raw.items() if not _is_blank(value)}
        try:
            given: Any = self.load(present, unknown=EXCLUDE)
        except ValidationError as error:
            errors += [FieldError(name, flatten(why)) for name, why in error.messages_dict.items()]
            given = error.valid_data
        unreadable = {error.field for error in errors}
        given = {name: value for name, value in given.items() if name not in unreadable}
        if errors := [*errors, *self.conflicts(given, unreadable)]:
            raise InvalidFields(*errors)
        return self.build(given)

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        """What is wrong between the fields that could be read."""
        yield from ()

    def build(self, given: Fields) -> Question:
        raise NotImplementedError

    def _unknown(self, name: str, number: int) -> FieldError:
        if name in Variant.__dataclass_fields__:
            return FieldError(name, "Does not apply to this question; leave it out.")
        nearest = suggestion(name, list(self.fields)) if number < _MOST_SUGGESTIONS else ""
        return FieldError(name, f"Unknown field.{nearest}")


def query_fields(query: bytes) -> Fields:
    return _gather(parse_qsl(query.decode(errors="replace"), keep_blank_values=True))


def body_fields() -> Fields:
    """The body as JSON, whatever its content type says."""
    if misplaced := query_fields(request.query_string):
        message = "A POST takes its fields in the JSON body, not in the query."
        raise InvalidFields(*(FieldError(name, message) for name in misplaced))
    body = _read_body()
    try:
        fields = json.loads(
            body, object_pairs_hook=_gather, parse_float=Decimal, parse_constant=Decimal
        )
    except json.JSONDecodeError as error:
        raise MalformedBody(f"The body is not JSON. {error}.") from None
    except UnicodeDecodeError:
        raise MalformedBody("The body is not UTF-8 text.") from None
    except (RecursionError, ValueError, ArithmeticError):
        raise MalformedBody("The body is nested too deeply, or has too long a number.") from None
    if not isinstance(fields, dict):
        raise MalformedBody('The body must be a JSON object, such as {"players": 4}.')
    return fields


def refuse_a_body() -> None:
    environ = request.environ
    if (environ.get("CONTENT_LENGTH") or "HTTP_TRANSFER_ENCODING" in environ) and _read_body():
        raise MalformedBody("A GET takes its fields in the query, and has no body.")


def _read_body() -> bytes:
    # Flask's own limit cuts a chunked body short instead of refusing it.
    body = b""
    while len(body) <= MAX_BODY_BYTES and (chunk := request.stream.read(MAX_BODY_BYTES + 1)):
        body += chunk
    if len(body) > MAX_BODY_BYTES:
        raise BodyTooLarge(f"The body must be at most {MAX_BODY_BYTES // 1024} KiB.")
    return body


def _gather(pairs: Iterable[tuple[str, Any]]) -> Fields:
    """A dict that keeps every value of a repeated name."""
    values: dict[str, Repeated] = {}
    for name, value in pairs:
        values.setdefault(name, Repeated()).append(value)
    return {name: each[0] if len(each) == 1 else each for name, each in values.items()}


def _is_blank(value: Any) -> bool:
    if isinstance(value, Repeated):
        return all(map(_is_blank, value))
    return value is None or (isinstance(value, str) and not value.strip())
