"""Where machine code is kept between starts.

numba's own cache misses an edit to a helper in another file, ignores a folder that it cannot write
to, and runs a damaged file. Here each file is named for all that went into it, and has a checksum.
"""

import dis
import hashlib
import inspect
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import caching, compiler, serialize

from dreidel_odds.release import source_digest

_CHECKSUM_BYTES = hashlib.sha256().digest_size


@cache
def cache_folder() -> Path:
    """Each version of the compiler, and of our use of it, has a folder of its own."""
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
    tools = (source_digest("jit/*.py"), sys.version, numba.__version__, np.__version__)
    return user_cache / "dreidel-odds" / _digest(tools)


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """Whatever cannot be read is compiled again, and whatever cannot be written is not kept."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(OSError):
            stored = self._path(signature, context.codegen()).read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == hashlib.sha256(code).digest():
                return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        path, code = self._path(signature, compiled.codegen), serialize.dumps(compiled._reduce())
        draft = path.with_suffix(f".{uuid.uuid4().hex}")  # another process may be writing it too
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(code).digest() + code)
            draft.replace(path)

    def _path(self, signature: Any, codegen: Any) -> Path:
        inputs = (_fingerprint(self._function), _describe(tuple(signature)), codegen.magic_tuple())
        return cache_folder() / f"{self._function.__name__}-{_digest(inputs)}.kernel"


@cache
def _fingerprint(function: Callable[..., Any]) -> str:
    """It changes with a kernel's code and all that the code reads, but not with a comment."""
    code = function.__code__
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    read = {name: function.__globals__.get(name) for name in names}
    read |= inspect.getclosurevars(function).nonlocals
    for name, value in list(read.items()):
        if isinstance(value, ModuleType) and value.__name__.startswith("dreidel_odds"):
            read |= {f"{name}.{each}": getattr(value, each, None) for each in code.co_names}
    constants = [each for each in code.co_consts if each is not function.__doc__]
    body = (code.co_code, code.co_names, constants, function.__defaults__)
    return _digest((function.__module__, function.__qualname__, body, _describe((*read.items(),))))


def _describe(value: Any) -> Any:
    """In terms that are the same in every process."""
    if isinstance(value, numba.core.dispatcher.Dispatcher):
        return _fingerprint(value.py_func), value.targetoptions
    if isinstance(value, numba.types.BaseNamedTuple):
        return _describe(value.instance_class), _describe(tuple(value.types))
    if isinstance(value, type):
        return value.__module__, value.__name__, getattr(value, "_fields", ())
    if isinstance(value, tuple):
        return tuple(map(_describe, value))
    return value.__name__ if isinstance(value, ModuleType) else repr(value)


def _digest(value: Any) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
