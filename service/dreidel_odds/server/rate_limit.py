"""A limit on the computations that one client may start."""

import math
import time
from contextlib import suppress

from limits import RateLimitItem
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from dreidel_odds.errors import RateLimited
from dreidel_odds.server.redis_link import PREFIX, RedisLink, RedisUnavailable

_PARTS = 10
"""Counters are whole numbers, so they count tenths of a computation."""


class RateLimit:
    """Counts in Redis, for all machines at once, and in this process when that fails."""

    def __init__(self, limit: RateLimitItem | None, link: RedisLink | None) -> None:
        self._limit, self._link = limit, link
        self._local = FixedWindowRateLimiter(MemoryStorage())
        self._shared = link and FixedWindowRateLimiter(
            RedisStorage(
                "redis://", connection_pool=link.client.connection_pool, key_prefix=f"{PREFIX}:rate"
            )
        )

    def check(self, address: str, *, count: bool, weight: float = 1) -> None:
        """Raises RateLimited if this client has too little left; otherwise uses it, if asked to.

        `weight` is the part of a computation that the work counts for.
        """
        if self._link and self._shared and self._limit:
            with suppress(RedisUnavailable), self._link.use():
                _check(self._shared, self._limit, address, count, weight)
                return
        if self._limit:
            _check(self._local, self._limit, address, count, weight)


def _check(
    limiter: FixedWindowRateLimiter, limit: RateLimitItem, address: str, count: bool, weight: float
) -> None:
    in_parts = type(limit)(limit.amount * _PARTS, limit.multiples)
    cost = max(1, round(weight * _PARTS))
    if not (limiter.hit if count else limiter.test)(in_parts, address, cost=cost):
        wait = limiter.get_window_stats(in_parts, address).reset_time - time.time()
        raise RateLimited(
            f"A client may start {_in_words(limit)}. Cached answers do not count. "
            "Whoever runs the service can raise this with DREIDEL_RATE_LIMIT.",
            retry_after=max(1, math.ceil(wait)),
        )


def _in_words(limit: RateLimitItem) -> str:
    computations = "1 computation" if limit.amount == 1 else f"{limit.amount:,} computations"
    unit = limit.GRANULARITY.name
    period = unit if limit.multiples == 1 else f"{limit.multiples} {unit}s"
    return f"{computations} every {period}"
