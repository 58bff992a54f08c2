"""Keeps the garbage collector away from what is loaded once and then kept."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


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
