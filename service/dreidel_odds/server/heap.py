"""Keeps glibc's allocator from hoarding what solves have freed. Elsewhere it does nothing."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8  # from malloc.h


def share_one_heap() -> None:
    """With a heap for each thread, twelve classic games in a row take 550 MB in place of 230."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back_free_memory() -> None:
    """Solves that run at once leave holes, by which a busy process would keep growing."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
