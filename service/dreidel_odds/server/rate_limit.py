"""A limit on the computations that one client may start."""

import ipaddress
import math
import time
from contextlib import suppress

from limits import RateLimitItem
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from dreidel_odds.errors import RateLimited
from dreidel_odds.server.redis_link import PREFIX, RedisLink, RedisUnavailable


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

    def check(self, address: str, *, count: bool) -> None:
        """Raises RateLimited if this client has none left; otherwise uses one up, if asked to."""
        if self._link and self._shared and self._limit:
            with suppress(RedisUnavailable), self._link.use():
                _check(self._shared, self._limit, _client(address), count)
                return
        if self._limit:
            _check(self._local, self._limit, _client(address), count)


def _check(limiter: FixedWindowRateLimiter, limit: RateLimitItem, client: str, count: bool) -> None:
    if not (limiter.hit if count else limiter.test)(limit, client):
        wait = limiter.get_window_stats(limit, client).reset_time - time.time()
        raise RateLimited(
            f"A client may start {limit} computations. Cached answers do not count.",
            retry_after=max(1, math.ceil(wait)),
        )


def _client(address: str) -> str:
    """One IPv6 customer holds a whole /64."""
    with suppress(ValueError):
        ip = ipaddress.IPv6Address(address)
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
    return address
