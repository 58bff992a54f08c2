"""Keeps glibc's allocator from hoarding what solves have freed. Elsewhere it does nothing."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8  # from malloc.h
_WORTH_GIVING_BACK = 16 * 2**20  # bytes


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

    Small work leaves few, and the next such would only have to get them back.
    """
    process = psutil.Process()
    before = process.memory_info().rss
    try:
        yield
    finally:
        if process.memory_info().rss - before > _WORTH_GIVING_BACK:
            give_back_memory()
