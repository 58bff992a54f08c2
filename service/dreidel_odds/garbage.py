"""Keeps the garbage collector away from what is loaded once and then kept."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def long_lived_imports() -> Iterator[None]:
    """A search of the libraries' objects for garbage copies 34 MB into each forked process."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
