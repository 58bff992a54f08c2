"""The way to Redis, for callers that must not hang when it does."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import redis
from cachetools import TTLCache
from redis.backoff import NoBackoff
from redis.exceptions import ClusterDownError, LockError, OutOfMemoryError
from redis.retry import Retry

from dreidel_odds.errors import Busy
from dreidel_odds.server.redis_url import client_for

PREFIX = "dreidel-odds"
MAX_CONNECTIONS = 4
"""For each process. Python keeps no more than these busy."""
_TIMEOUT_SECONDS = 0.5
_PROBE_SECONDS = 0.5
_REPEAT_LOG_SECONDS = 60
_CURED_BY_RECONNECTING = (
    redis.ConnectionError,
    redis.TimeoutError,
    redis.InvalidResponse,
    redis.ReadOnlyError,  # after a failover, open sockets still lead to the old primary
    ClusterDownError,  # or to a replica that has lost its primary
)

log = logging.getLogger(__name__)


class RedisUnavailable(Busy):
    """Redis is down or refused a command. Only jobs let this reach a client."""

    def __init__(self) -> None:
        super().__init__("The job store is unavailable for now.", retry_after=5)


class RedisLink:
    """A circuit breaker: after one fault, no caller waits until a probe finds Redis back."""

    def __init__(self, url: str) -> None:
        self.client = client_for(
            url,
            socket_timeout=_TIMEOUT_SECONDS,
            socket_connect_timeout=_TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),  # the default's retries turn one timeout into a minute
        )
        self._turns = threading.Semaphore(MAX_CONNECTIONS)
        self._down = threading.Lock()  # held by the probe
        self._logged: TTLCache[type, bool] = TTLCache(32, _REPEAT_LOG_SECONDS)
        self._logged_lock = threading.Lock()

    @contextmanager
    def use(self) -> Iterator[redis.Redis]:
        """Turns every Redis error into RedisUnavailable. Blocks must not nest: each is a turn."""
        with self._turns:
            if self._down.locked():
                raise RedisUnavailable
            try:
                yield self.client
            except _CURED_BY_RECONNECTING as error:
                self._trip(error)
                raise RedisUnavailable from None
            except redis.RedisError as error:
                if not isinstance(error, LockError):
                    self._log_now_and_then("Redis refused a command", error)
                raise RedisUnavailable from None

    def takes_writes(self) -> bool:
        """A replica or a full Redis answers PING as if all were well."""
        with suppress(RedisUnavailable), self.use():
            self._write()
            return True
        return False

    def _write(self) -> None:
        self.client.set(f"{PREFIX}:probe", "", ex=1)

    def _log_now_and_then(self, event: str, error: redis.RedisError) -> None:
        with self._logged_lock:
            if type(error) not in self._logged:
                self._logged[type(error)] = True
                log.warning("%s (%s)", event, cause(error))

    def _trip(self, error: redis.RedisError) -> None:
        if self._down.acquire(blocking=False):
            log.warning("Redis is down (%s); caching in memory meanwhile", cause(error))
            threading.Thread(target=self._probe, daemon=True).start()

    def _probe(self) -> None:
        while True:
            time.sleep(_PROBE_SECONDS)
            self.client.connection_pool.disconnect(inuse_connections=False)
            try:
                with suppress(OutOfMemoryError):  # it can be read, and expired jobs dropped
                    self._write()
            except redis.RedisError as error:  # a failover may begin as a mere timeout
                self._log_now_and_then("Redis is still down", error)
            else:
                log.info("Redis is back")
                self._down.release()
                return


def cause(error: redis.RedisError) -> str:
    return f"{type(error).__name__}: {error}"
