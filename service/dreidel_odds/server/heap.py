"""Keeps glibc's allocator from hoarding what solves have freed. Elsewhere it does nothing."""

import ctypes
import platform
import time
from collections.abc import Iterator
from contextlib import contextmanager

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8  # from malloc.h
_BRIEF_SECONDS = 0.1


def share_one_heap() -> None:
    """With a heap for each thread, twelve classic games in a row take 550 MB in place of 230."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)


@contextmanager
def giving_back_memory() -> Iterator[None]:
    """Solves that run at once leave holes, by which a busy process would keep growing.

    Brief work leaves few, and the next such would spend much of its time getting them back.
    """
    began = time.monotonic()
    try:
        yield
    finally:
        if time.monotonic() - began > _BRIEF_SECONDS:
            give_back_memory()
