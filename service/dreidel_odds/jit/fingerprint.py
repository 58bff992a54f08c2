"""A digest of all that goes into a kernel's machine code, the same in every process."""

import dis
import hashlib
import inspect
from collections.abc import Callable, Iterator
from enum import EnumType
from functools import cache
from types import CodeType, ModuleType
from typing import Any

import numba
import numpy as np


def digest(*values: Any) -> str:
    """That of a kernel changes with its code and all that the code reads, but not its comments."""
    return hashlib.sha256(repr(_describe(values)).encode()).hexdigest()[:16]


def _describe(value: Any) -> Any:
    if isinstance(value, numba.core.dispatcher.Dispatcher):
        return _function_digest(value.py_func), value.targetoptions
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, _describe(value.co_consts)
    if isinstance(value, numba.types.BaseNamedTuple):
        return _describe(value.instance_class), _describe(tuple(value.types))
    if isinstance(value, EnumType):
        return repr(value.__members__)
    if isinstance(value, type):
        fields = getattr(value, "_fields", ()), getattr(value, "_field_defaults", {})
        return value.__module__, value.__name__, fields
    if isinstance(value, tuple):
        return _describe(type(value)), *map(_describe, value)
    if isinstance(value, np.ndarray):  # its repr rounds, and leaves out the middle
        return value.dtype.str, value.shape, value.tobytes()
    return value.__name__ if isinstance(value, ModuleType) else repr(value)


@cache
def _function_digest(function: Callable[..., Any]) -> str:
    code = function.__code__
    read = {name: function.__globals__.get(name) for name in _names(code, "LOAD_GLOBAL")}
    read |= inspect.getclosurevars(function).nonlocals
    for name, value in list(read.items()):
        if isinstance(value, ModuleType) and value.__name__.startswith("dreidel_odds"):
            attributes = _names(code, "LOAD_ATTR", "LOAD_METHOD")
            read |= {f"{name}.{each}": getattr(value, each, None) for each in attributes}
    docstring = function.__doc__
    constants = tuple(None if each is docstring else each for each in code.co_consts)
    parameters = code.co_varnames[: code.co_argcount], function.__defaults__
    body = code.replace(co_consts=constants)
    return digest(function.__module__, function.__qualname__, parameters, body, *read.items())


def _names(code: CodeType, *operations: str) -> Iterator[str]:
    """Those that these operations name, in the code and in any function inside it."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant, *operations)
