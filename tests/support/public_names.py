"""Every name that a program or a script may rely on outside HTTP, under what it belongs to."""

import inspect
from dataclasses import is_dataclass
from types import UnionType
from typing import Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import dreidel_odds
from dreidel_odds.cli import main
from dreidel_odds.server.settings import VARIABLES
from tests.support.checks import SMALL_REQUESTS


def public_names():
    found = {"dreidel_odds": dreidel_odds.__all__, **dict(_commands())}
    found["settings"] = [field.data_key for field in VARIABLES.fields.values()]
    found["Problem"] = [name for name in dir(dreidel_odds.Problem("Any.")) if _is_ours(name)]
    for name in dreidel_odds.__all__:
        if inspect.isfunction(function := getattr(dreidel_odds, name)):
            found |= _function(name, function)
    return {owner: sorted(set(names)) for owner, names in found.items()}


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
