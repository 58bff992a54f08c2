"""Today's OpenAPI document takes and gives all that each release's did."""

import copy
import math

import pytest

from tests.support.record_openapi import PUBLISHED
from tests.support.releases import RELEASES, contract, read_document

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minItems", "minLength")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxItems", "maxLength")


def losses(old, new):
    """Where a caller who was written against the old document could fail under the new."""
    then, now = dict(promises(old)), dict(promises(new))
    return [
        place
        for place, schema in then.items()
        if place not in now or is_narrowed(schema, now[place], is_request="request" in place)
    ]


def promises(document):
    """Each operation, field, header and key, by the path to it, with its schema."""
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            place = (method, path, operation["operationId"])
            fields = operation.get("parameters", [])
            query = {
                "properties": {each["name"]: each["schema"] for each in fields},
                "required": [each["name"] for each in fields if each.get("required")],
            }
            yield from parts((*place, "request"), query, document)
            for kind, body in operation.get("requestBody", {}).get("content", {}).items():
                yield from parts((*place, "request", kind), body["schema"], document)
            for status, response in operation["responses"].items():
                yield (*place, status), {}
                yield from (((*place, status, name), {}) for name in response.get("headers", {}))
                for kind, body in response.get("content", {}).items():
                    yield from parts((*place, status, kind), body["schema"], document)


def parts(place, schema, document):
    """Whether a value may be null is a part of its own, however the document spells it."""
    for choice in schema.get("anyOf", [schema]):
        if "$ref" in choice:
            choice = document["components"]["schemas"][choice["$ref"].rpartition("/")[2]]
        kinds = choice.get("type", "any")
        for kind in [kinds] if isinstance(kinds, str) else kinds:
            yield (*place, f"<{kind}>"), choice
        for name, each in choice.get("properties", {}).items():
            yield from parts((*place, name), each, document)
        if "items" in choice:
            yield from parts((*place, "[]"), choice["items"], document)


def is_narrowed(old, new, is_request):
    """A request may need fewer fields than it did, and an answer may promise more keys."""
    was_required, is_required = (set(each.get("required", ())) for each in (old, new))
    return (
        not (is_required <= was_required if is_request else is_required >= was_required)
        or ("enum" in new and not ("enum" in old and set(old["enum"]) <= set(new["enum"])))
        or any(new.get(bound, -math.inf) > old.get(bound, -math.inf) for bound in LOWER_BOUNDS)
        or any(new.get(bound, math.inf) < old.get(bound, math.inf) for bound in UPPER_BOUNDS)
    )


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_is_removed_or_narrowed(release):
    assert losses(contract(release), read_document(PUBLISHED)) == []


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths /v1/luck", None),
        ("paths /v1/jobs post responses 202 headers", None),
        ("paths /v1/presets get parameters", []),
        ("components schemas LiveRequest properties eaten", None),
        ("components schemas LiveRequest properties players maximum", 63),
        ("components schemas LiveRequest properties players minimum", 3),
        ("components schemas LiveRequest properties seconds_per_spin type", "integer"),
        ("components schemas LiveRequest properties detail enum", ["full", "summary"]),
        ("components schemas LiveRequest required", ["faces", "players"]),
        ("components schemas Margins properties p99", None),
        ("components schemas Estimate required", ["value"]),
    ],
    ids=str,
)
def test_a_loss_is_noticed(path, value):
    holder = changed = copy.deepcopy(contract("1.1"))
    *steps, last = path.split()
    for step in steps:
        holder = holder[step]
    del holder[last]
    if value is not None:
        holder[last] = value
    assert losses(contract("1.1"), changed)
