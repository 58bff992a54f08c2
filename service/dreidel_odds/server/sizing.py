"""Shares out a memory limit. Sizes are in MB, as measured on Linux."""

from typing import NamedTuple

_LIBRARIES = 170
"""With the kernels. Forked processes share them."""
_PROCESS = 130
"""A process's threads, its caches of answers, and what the engines keep."""
_ORDINARY_SOLVE = 180
"""The classic game for 4 players with 10 pieces, exactly."""
_LEAST, _MOST_FOR_A_REQUEST, _MOST_FOR_A_JOB = 16, 512, 4096
_SLOT_WAIT_SECONDS, _SCARCE_SLOT_WAIT_SECONDS = 2, 15


class Sizing(NamedTuple):
    processes: int
    slots: int
    slot_wait_seconds: float
    memory_mb: int
    job_memory_mb: int


def size_within(
    limit: float, cpus: int, has_redis: bool, memory_mb: int, job_memory_mb: int
) -> Sizing:
    """Where memory is short, fewer requests compute at once, before any gets too little.

    A size of 0 is ours to choose.
    """
    limit = min(limit, 2**40) - _LIBRARIES
    solve = memory_mb or _ORDINARY_SOLVE
    # Without Redis, the cache and the jobs live in one process.
    processes = _clamp(limit / (_PROCESS + solve), 1, cpus if has_redis else 1)
    room = limit - processes * _PROCESS
    if has_redis:  # a worker has a limit of its own
        job_memory_mb = job_memory_mb or _clamp(limit - _PROCESS, _LEAST, _MOST_FOR_A_JOB)
    else:
        job_memory_mb = job_memory_mb or _clamp(
            min(room / 2, room - solve), _LEAST, _MOST_FOR_A_JOB
        )
        room -= job_memory_mb
    # One slot more than cores, so that a quick question need not wait behind a slow one.
    slots = _clamp(room / solve, 1, cpus + 1)
    wait = _SLOT_WAIT_SECONDS if slots > cpus else _SCARCE_SLOT_WAIT_SECONDS
    memory_mb = memory_mb or _clamp(room / slots, _LEAST, _MOST_FOR_A_REQUEST)
    return Sizing(processes, slots, wait, memory_mb, job_memory_mb)


def _clamp(value: float, least: int, most: int) -> int:
    return max(least, min(int(value), most))
