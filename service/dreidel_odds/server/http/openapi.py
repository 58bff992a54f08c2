"""The OpenAPI document, generated from the routes and their schemas."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from dreidel_odds.runtime.release import VERSION
from dreidel_odds.schemas.answer import schema_of
from dreidel_odds.server.http.responses import JSON, PROBLEM, ProblemDocument
from dreidel_odds.server.http.route import Route
from dreidel_odds.server.routes.catalogue import ROUTES

EXAMPLES = Path(__file__).with_name("examples.json")
"""What the service answered to each route's example request. `make openapi` records it."""

_DESCRIPTION = (
    "How long a game of dreidel lasts and what going first is worth, under any house rules: "
    "exactly where that fits a work budget, and by simulation where it does not. "
    "Chances are shares of 1, never percentages. A required key of an answer is null where it "
    "does not apply; the others come only when the request uses a field that calls for them. "
    "A null or empty field in a request counts as not given."
)
_STATUSES = {
    200: "The answer.",
    202: "The job, new or already known.",
    304: "The answer named by If-None-Match still holds.",
    400: "malformed_body: a POST's body is not a JSON object, or a GET has a body.",
    404: "not_found.",
    413: "body_too_large: the body is over 64 KiB, or 1 MiB for /v1/live and /v1/tallies.",
    422: "invalid_field, endless_game or over_budget.",
    429: "rate_limited: this client has started too many computations.",
    501: "not_implemented: the format is xml.",
    503: "busy: no compute slot, worker or place in the queue is free.",
}
_HEADERS = {
    "Cache-Status": "Whether the answer was cached, computed, or shared with another (RFC 9211).",
    "ETag": "Names this answer, for If-None-Match.",
    "Location": "Where to follow the job.",
    "Retry-After": "The seconds to wait before trying again.",
}
_MORE_THAN_AN_ADDRESS_HOLDS = 8_190  # items, as that is its limit in bytes

Json = dict[str, Any]


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


@lru_cache(8)
def openapi_yaml(prefix: str = "") -> str:
    document = openapi_document(prefix)
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)


@lru_cache(8)
def openapi_document(prefix: str = "") -> Json:
    """`prefix` is the path under which a proxy serves the API."""
    plugin = MarshmallowPlugin()
    spec = APISpec("dreidel-odds", VERSION, "3.1.0", [plugin], info={"description": _DESCRIPTION})
    examples = json.loads(EXAMPLES.read_text())
    for route in ROUTES:
        operation = _operation(route, plugin, examples)
        path = route.path.replace("<", "{").replace(">", "}")
        spec.path(path, operations={route.method.lower(): operation})
    document = spec.to_dict() | ({"servers": [{"url": prefix}]} if prefix else {})
    return {name: document[name] for name in ("openapi", "info")} | document


def _operation(route: Route, plugin: MarshmallowPlugin, examples: Json) -> Json:
    example = examples[route.operation_id]
    operation: Json = {
        "operationId": route.operation_id,
        "summary": route.summary,
        "tags": [_tag(route)],
    }
    problems = set(route.problems)
    if "<id>" in route.path:
        described = {"name": "id", "in": "path", "required": True, "description": "The job's id."}
        operation["parameters"] = [
            {**described, "schema": {"type": "string"}, "example": example["id"]}
        ]
    elif route.request and route.method == "POST":
        problems |= {400, 413, 422}
        content = {JSON: {"schema": route.request, "example": route.example}}
        operation["requestBody"] = {"required": True, "content": content}
        if file_field := route.request.file_field:
            # In words, since client generators refuse a text/csv body.
            operation["requestBody"]["description"] = (
                f"JSON, or the {file_field} alone as text/csv, with any other field in the query."
            )
            parameters = _query_parameters(route, plugin)
            operation["parameters"] = [each for each in parameters if each["name"] != file_field]
    elif route.request:
        problems |= {400, 422}
        operation["parameters"] = _query_parameters(route, plugin)
    operation["responses"] = _successes(route, example) | {
        str(status): _problem(status) for status in sorted(problems)
    }
    return operation


def _tag(route: Route) -> str:
    if not route.path.startswith("/v1/"):
        return "page" if route.path == "/oembed" else "operations"
    return "jobs" if route.path.startswith("/v1/jobs") else "odds"


def _query_parameters(route: Route, plugin: MarshmallowPlugin) -> list[Json]:
    assert plugin.converter is not None
    parameters = plugin.converter.schema2parameters(route.request, location="query")
    return [_in_query(each, route.example or {}) for each in parameters]


def _in_query(parameter: Json, example: Json) -> Json:
    """A query has no null, so a field there has just its one type."""
    schema = parameter["schema"]
    if isinstance(schema["type"], list):
        schema["type"] = schema["type"][0]
    if "enum" in schema:
        schema["enum"] = [choice for choice in schema["enum"] if choice is not None]
    if schema.get("maxItems", 0) > _MORE_THAN_AN_ADDRESS_HOLDS:
        del schema["maxItems"]  # it would promise what the limit on an address does not allow
    name = parameter["name"]
    return parameter | ({"example": example[name]} if name in example else {})


def _successes(route: Route, example: Any) -> Json:
    schema = schema_of(route.response) if route.response else {"type": "string"}
    content = {"schema": schema, "example": example}
    revalidates = route.method == "GET" and route.request is not None
    headers = {
        "Cache-Status": route.is_cached,
        "ETag": revalidates,
        "Location": route.status == 202,
    }
    success = _response(route.status, *(name for name, is_sent in headers.items() if is_sent))
    responses = {str(route.status): success | {"content": {route.media_type: content}}}
    return responses | ({"304": _response(304)} if revalidates else {})


def _problem(status: int) -> Json:
    headers = ["Retry-After"] if status in (429, 503) else []
    return _response(status, *headers) | {
        "content": {PROBLEM: {"schema": schema_of(ProblemDocument)}}
    }


def _response(status: int, *headers: str) -> Json:
    described = {
        name: {"description": _HEADERS[name], "schema": {"type": "string"}} for name in headers
    }
    return {"description": _STATUSES[status]} | ({"headers": described} if headers else {})
