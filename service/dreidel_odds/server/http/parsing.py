"""The fields of an HTTP request, from its query or its body."""

import json
import re
from collections.abc import Set
from decimal import Decimal
from urllib.parse import parse_qsl

from flask import request

from dreidel_odds.errors import BodyTooLarge, FieldError, InvalidFields, MalformedBody
from dreidel_odds.schemas.request import Fields, gather

USUAL_BODY_KIB, LARGE_BODY_KIB = 64, 1024

FILE_TYPES = (
    "text/csv",
    "text/tab-separated-values",
    "text/plain",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.ms-excel",  # what Windows calls a .csv file
    "application/octet-stream",
)
_JSON_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*["}]')
_GZIP = b"\x1f\x8b"
_FORM = re.compile(rb"[\w%\[\]]+=")


def query_fields(query: bytes) -> Fields:
    return gather(parse_qsl(query.decode(errors="replace"), keep_blank_values=True))


def request_fields(most_kib: int = USUAL_BODY_KIB, file_field: str | None = None) -> Fields:
    """A GET's query, or a POST's body as JSON, whatever its content type says.

    With a `file_field`, the body may be that field's file, and the query may hold other fields.
    """
    query = query_fields(request.query_string)
    if request.method != "POST":
        _refuse_a_body()
        return query
    if not file_field:
        _refuse(query.keys(), "A POST takes its fields in the JSON body, not in the query.")
        return _json_fields(_read_body(most_kib))
    body = _file_or_json_fields(file_field, _read_body(most_kib))
    _refuse(query.keys() & body.keys(), "Given in both the query and the body.")
    return query | body


def _refuse(names: Set[str], message: str) -> None:
    if names:
        raise InvalidFields(*(FieldError(name, message, "conflict") for name in sorted(names)))


def _file_or_json_fields(file_field: str, body: bytes) -> Fields:
    # `fetch` calls JSON text/plain, unless it is told otherwise.
    if request.mimetype in FILE_TYPES and not _JSON_OBJECT.match(body):
        return {file_field: body}
    try:
        return _json_fields(body)
    except MalformedBody as problem:
        advice = "A file needs its own type, as in the header Content-Type: text/csv."
        raise MalformedBody(f"{problem.detail} {advice}") from None


def _refuse_a_body() -> None:
    environ = request.environ
    if (environ.get("CONTENT_LENGTH") or "HTTP_TRANSFER_ENCODING" in environ) and _read_body():
        raise MalformedBody("A GET takes its fields in the query, and has no body.")


def _json_fields(body: bytes) -> Fields:
    try:
        fields = json.loads(
            body, object_pairs_hook=gather, parse_float=Decimal, parse_constant=Decimal
        )
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise MalformedBody(_why_unreadable(body, error)) from None
    except (RecursionError, ValueError, ArithmeticError):
        raise MalformedBody("The body is nested too deeply, or has too long a number.") from None
    if not isinstance(fields, dict):
        raise MalformedBody('The body must be a JSON object, such as {"players": 4}.')
    return fields


def _why_unreadable(body: bytes, error: ValueError) -> str:
    """Asked only of what is not JSON: curl calls every body a form."""
    if request.content_encoding not in (None, "identity") or body.startswith(_GZIP):
        return "The body is compressed. Send plain JSON, with no Content-Encoding."
    if request.mimetype == "multipart/form-data" or _FORM.match(body):
        return 'The body is form-encoded. Send a JSON object, such as {"players": 4}.'
    if isinstance(error, UnicodeDecodeError):
        return "The body is not UTF-8 text."
    return f"The body is not JSON. {error}."


def _read_body(most_kib: int = USUAL_BODY_KIB) -> bytes:
    # Flask's own limit cuts a chunked body short instead of refusing it.
    body, most = b"", most_kib * 1024
    while len(body) <= most and (chunk := request.stream.read(most + 1)):
        body += chunk
    if len(body) > most:
        raise BodyTooLarge(f"The body must be at most {most_kib:,} KiB.")
    return body
