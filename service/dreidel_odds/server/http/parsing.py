"""The fields of an HTTP request, from its query or its body."""

import json
import re
from decimal import Decimal
from urllib.parse import parse_qsl

from flask import request

from dreidel_odds.errors import BodyTooLarge, FieldError, InvalidFields, MalformedBody
from dreidel_odds.schemas.request import Fields, gather

USUAL_BODY_KIB, LARGE_BODY_KIB = 64, 1024

# Windows gives a .csv file the last of these types.
_SPREADSHEETS = ("text/csv", "text/tab-separated-values", "application/vnd.ms-excel")
_GZIP = b"\x1f\x8b"
_FORM = re.compile(rb"[\w%\[\]]+=")


def query_fields(query: bytes) -> Fields:
    return gather(parse_qsl(query.decode(errors="replace"), keep_blank_values=True))


def body_fields(most_kib: int = USUAL_BODY_KIB) -> Fields:
    """The body as JSON, whatever its content type says."""
    if misplaced := query_fields(request.query_string):
        message = "A POST takes its fields in the JSON body, not in the query."
        raise InvalidFields(*(FieldError(name, message, "conflict") for name in misplaced))
    return _json_fields(_read_body(most_kib))


def file_or_body_fields(file_field: str, most_kib: int) -> Fields:
    """A spreadsheet's file as that field, or else JSON. The query may hold the other fields."""
    query = query_fields(request.query_string)
    if request.mimetype in _SPREADSHEETS:
        body: Fields = {file_field: _read_body(most_kib)}
    else:
        try:
            body = _json_fields(_read_body(most_kib))
        except MalformedBody as problem:
            advice = 'A file of "CSV UTF-8" needs the header Content-Type: text/csv.'
            raise MalformedBody(f"{problem.detail} {advice}") from None
    if twice := query.keys() & body.keys():
        message = "Given in both the query and the body."
        raise InvalidFields(*(FieldError(name, message, "conflict") for name in sorted(twice)))
    return query | body


def refuse_a_body() -> None:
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
