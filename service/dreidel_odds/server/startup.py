"""Keeps the garbage collector away from what is loaded once and then kept."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def long_lived_imports() -> Iterator[None]:
    """Searching the libraries' objects for garbage slows a start, an exit and every fork."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
