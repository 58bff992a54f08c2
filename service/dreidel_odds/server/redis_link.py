"""The way to Redis, for callers that must not hang when it does."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from dreidel_odds.errors import Busy

PREFIX = "dreidel-odds"
_TIMEOUT_SECONDS = 0.5
_PROBE_SECONDS = 0.5

log = logging.getLogger(__name__)


class RedisUnavailable(Busy):
    """Redis is down or refused a command. Only jobs let this reach a client."""

    def __init__(self) -> None:
        super().__init__("The job store is unavailable for now.", retry_after=5)


class RedisLink:
    """A circuit breaker: after one timeout, no caller waits until a probe finds Redis back."""

    def __init__(self, url: str) -> None:
        self.client = redis.Redis.from_url(
            url,
            socket_timeout=_TIMEOUT_SECONDS,
            socket_connect_timeout=_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),  # the default's retries turn one timeout into a minute
            max_connections=1024,  # more than there are threads
        )
        self._down = threading.Lock()  # held by the probe

    @contextmanager
    def use(self) -> Iterator[redis.Redis]:
        """Turns every Redis error in the block into RedisUnavailable."""
        if self._down.locked():
            raise RedisUnavailable
        try:
            yield self.client
        except redis.RedisError as error:
            if isinstance(
                error, redis.ConnectionError | redis.TimeoutError | redis.InvalidResponse
            ):
                self._trip(error)
            raise RedisUnavailable from None

    def is_up(self) -> bool:
        with suppress(RedisUnavailable), self.use() as client:
            return bool(client.ping())
        return False

    def _trip(self, error: redis.RedisError) -> None:
        if self._down.acquire(blocking=False):
            log.warning("Redis is down (%s); caching in memory meanwhile", type(error).__name__)
            threading.Thread(target=self._probe, daemon=True).start()

    def _probe(self) -> None:
        while True:
            time.sleep(_PROBE_SECONDS)
            with suppress(redis.RedisError):
                self.client.ping()
                log.info("Redis is back")
                self._down.release()
                return
