"""Every name that a program or a script may rely on, under what it belongs to."""

import inspect
from collections import defaultdict
from dataclasses import is_dataclass
from functools import reduce
from operator import getitem
from types import UnionType
from typing import Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import dreidel_odds
from dreidel_odds.cli import main
from dreidel_odds.server.http.openapi import openapi_document
from dreidel_odds.server.settings import VARIABLES
from tests.support.checks import SMALL_REQUESTS

BOUNDS = dict.fromkeys(("minimum", "exclusiveMinimum", "minItems"), "≥") | dict.fromkeys(
    ("maximum", "maxItems"), "≤"
)


def public_names():
    found = {"dreidel_odds": dreidel_odds.__all__, **dict(_commands())}
    found["settings"] = [field.data_key for field in VARIABLES.fields.values()]
    found["Problem"] = [name for name in dir(dreidel_odds.Problem("Any.")) if _is_ours(name)]
    for name in dreidel_odds.__all__:
        if inspect.isfunction(function := getattr(dreidel_odds, name)):
            found |= _function(name, function)
    found |= http_names(openapi_document())
    return {owner: sorted(set(names)) for owner, names in found.items()}


def compacted(names):
    """As a release records them: owners with the same names share a line."""
    owners = defaultdict(list)
    for owner, each in names.items():
        owners[" ".join(sorted(set(each)))].append(owner)
    return {" | ".join(sharing): each for each, sharing in owners.items()}


def http_names(document):
    found = defaultdict(list)

    def follow(part):
        steps = part.get("$ref", "#").split("/")[1:]
        return follow(reduce(getitem, steps, document)) if steps else part

    def note(owner, key, schema, is_request):
        schema = follow(schema)
        for part in (*schema.get("allOf", ()), *schema.get("anyOf", ()), *schema.get("oneOf", ())):
            note(owner, key, part, is_request)
        kinds = schema.get("type", [])
        words = [f":{kind}" for kind in ([kinds] if isinstance(kinds, str) else kinds)]
        words += [f"={word}" for word in schema.get("enum", ()) if word is not None]
        if is_request:
            words += [f"{sign}{schema[bound]}" for bound, sign in BOUNDS.items() if bound in schema]
        found[owner] += [key + word for word in words if word != ":null" or is_request]
        if "items" in schema:
            note(owner, f"{key}[]", schema["items"], is_request)
        for name, each in schema.get("properties", {}).items():
            note(f"{owner}.{key}" if key else owner, name, each, is_request)

    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            found[route] += [operation["operationId"], *operation["responses"]]
            parameters = list(map(follow, operation.get("parameters", [])))
            required = [each["name"] for each in parameters if each.get("required")]
            for each in parameters:
                note(f"{route}?", each["name"], each["schema"], is_request=True)
            if body := operation.get("requestBody"):
                schema = follow(body["content"]["application/json"]["schema"])
                note(f"{route} body", "", schema, is_request=True)
                for part in map(follow, schema.get("allOf", [schema])):
                    required += part.get("required", [])
            found[route].append(f"requires({','.join(sorted(required))})")
            for status, response in operation["responses"].items():
                found[route] += follow(response).get("headers", {})
                for content in follow(response).get("content", {}).values():
                    owner = f"{route} answer" if status < "400" else "problem"
                    note(owner, "", content["schema"], is_request=False)
    return found


def _is_ours(name):
    return not name.startswith("_") and not hasattr(ValueError, name)


def _commands():
    yield "dreidel-odds", [*main.commands, *_options(main)]
    for name, command in main.commands.items():
        command.make_context(name, [])  # a question's options are made only now
        yield f"dreidel-odds {name}", _options(command)


def _options(command):
    return [word for each in command.params for word in (*each.opts, each.envvar) if word]


def _function(name, function):
    """The stub is written from this signature, so it holds the stub's types too."""
    signature = inspect.signature(function)
    keywords = signature.parameters.values()
    taken = [f"{each.name}={kind}" for each in keywords for kind in _kinds(each.annotation)]
    required = ",".join(sorted(each.name for each in keywords if each.default is each.empty))
    yield f"{name}(…)", [*taken, f"requires({required})"]

    answer_type = signature.return_annotation
    yield from _attributes(f"{name}()", answer_type, {})
    yield f"{name}() methods", [each for each in dir(answer_type) if each.startswith("to_")]
    if hasattr(answer_type, "to_rows"):
        yield f"{name}().to_rows()", function(**SMALL_REQUESTS[name]).to_rows()[0]


def _kinds(hint):
    """Each kind of value that a type allows, as a word."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return list(map(repr, arguments))
    inner = [kind for argument in arguments for kind in _kinds(argument)]
    if origin in (Union, UnionType):
        return inner
    return [f"{origin.__name__}[{kind}]" for kind in inner] if origin else [hint.__name__]


def _attributes(path, hint, bound):
    """By the path that leads to them, since the classes' own names and modules are not public."""
    if isinstance(hint, TypeVar):
        hint = bound[hint]
    for argument in get_args(hint):
        yield from _attributes(path, argument, bound)
    if is_dataclass(hint) or hasattr(hint, "_fields"):
        for base in getattr(hint, "__orig_bases__", ()):
            variables = getattr(get_origin(base), "__parameters__", ())
            bound = bound | dict(zip(variables, get_args(base), strict=False))
        hints = {name: each for name, each in get_type_hints(hint).items() if name[0] != "_"}
        yield path, hints
        for name, each in hints.items():
            yield from _attributes(f"{path}.{name}", each, bound)
