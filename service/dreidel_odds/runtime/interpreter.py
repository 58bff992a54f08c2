"""Two things that Python does by default, and that would slow a server down."""

import functools
import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

Value = TypeVar("Value")


class cached_property(functools.cached_property[Value]):  # noqa: N801, TID251
    """Before Python 3.12, the standard one takes a single lock for all instances of a class."""

    def __init__(self, function: Callable[[Any], Value]) -> None:
        super().__init__(function)
        self.lock = nullcontext()


@contextmanager
def long_lived_imports() -> Iterator[None]:
    """To search the libraries' objects for garbage slows a command's start and exit, and copies
    34 MB into each forked process.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
