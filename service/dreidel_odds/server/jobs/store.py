"""Where job records live."""

import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from redis.client import Pipeline

from dreidel_odds.server.jobs.record import UNKNOWN_CLIENT, Job, decode, encode
from dreidel_odds.server.redis_link import PREFIX, RedisLink


class Owners(NamedTuple):
    """The owner of each job that takes up room."""

    active: list[str]
    ended: list[str]


# Both may be called more than once, and must not use the store or the queue.
Change = Callable[[Job | None], Job | None]
"""Gives a record's new state, or None to leave it."""
Admission = Callable[[Job | None, Owners], bool]
"""Says whether a new job may take the place of this record."""

_RECORD = f"{PREFIX}:job:"
_ACTIVE, _FINISHED, _OWNERS = (f"{PREFIX}:jobs:{name}" for name in ("active", "finished", "owners"))
# A script, because Redis 7.0 over its maxmemory refuses even DEL in a transaction.
_DROP_EXPIRED = """
for _, id in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], 0, ARGV[1])) do
    redis.call('DEL', ARGV[2] .. id)
    redis.call('ZREM', KEYS[1], id)
    redis.call('HDEL', KEYS[2], id)
end
"""


class JobStore(Protocol):
    def now(self) -> float: ...

    def get(self, job_id: str) -> Job | None: ...

    def add(self, job: Job, admit: Admission) -> bool:
        """Write a job if it is admitted, with no other added in between."""

    def update(self, job_id: str, change: Change) -> Job | None:
        """Apply a change atomically, `active_ids` included. Returns what it wrote, if anything."""

    def active_ids(self) -> list[str]: ...

    def drop_expired(self) -> None: ...


class MemoryJobStore:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    def now(self) -> float:
        return time.time()

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def add(self, job: Job, admit: Admission) -> bool:
        with self._lock:
            owners = Owners(
                [each.owner for each in self._jobs.values() if each.is_active],
                [each.owner for each in self._jobs.values() if not each.is_active],
            )
            if is_admitted := admit(self.get(job.id), owners):
                self._jobs[job.id] = job
            return is_admitted

    def update(self, job_id: str, change: Change) -> Job | None:
        with self._lock:
            if job := change(self.get(job_id)):
                self._jobs[job_id] = job
            return job

    def active_ids(self) -> list[str]:
        with self._lock:
            return [job.id for job in self._jobs.values() if job.is_active]

    def drop_expired(self) -> None:
        with self._lock:
            now = self.now()
            self._jobs = {
                job.id: job for job in self._jobs.values() if job.is_active or job.expires_at > now
            }


class RedisJobStore:
    """Records have no Redis lifetime, which would let `volatile-lru` evict them with the cache."""

    def __init__(self, link: RedisLink) -> None:
        self._link = link

    def now(self) -> float:
        """Redis's clock, so that machines need not agree on the time."""
        with self._link.use() as client:
            seconds, microseconds = client.time()
        return seconds + microseconds / 1e6

    def get(self, job_id: str) -> Job | None:
        with self._link.use() as client:
            return decode(client.get(_RECORD + job_id))

    def add(self, job: Job, admit: Admission) -> bool:
        def attempt(transaction: Pipeline) -> Any:
            old = decode(transaction.get(_RECORD + job.id))
            if is_admitted := admit(old, _owners(transaction)):
                _write(transaction, job)
            return is_admitted

        return bool(self._transact(attempt, _RECORD + job.id, _ACTIVE))

    def update(self, job_id: str, change: Change) -> Job | None:
        def attempt(transaction: Pipeline) -> Any:
            old = decode(transaction.get(_RECORD + job_id))
            if job := change(old):
                _write(transaction, job)
            elif not old:  # deleted by hand, or unreadable: it must not hold a place in the queue
                transaction.multi()
                transaction.srem(_ACTIVE, job_id)
            return job

        written: Job | None = self._transact(attempt, _RECORD + job_id)
        return written

    def active_ids(self) -> list[str]:
        with self._link.use() as client:
            job_ids: Any = client.smembers(_ACTIVE)
        return [job_id.decode() for job_id in job_ids]

    def drop_expired(self) -> None:
        now = self.now()
        with self._link.use() as client:
            client.eval(_DROP_EXPIRED, 2, _FINISHED, _OWNERS, now, _RECORD)

    def _transact(self, attempt: Callable[[Pipeline], Any], *watched: str) -> Any:
        with self._link.use() as client:
            return client.transaction(attempt, *watched, value_from_callable=True)


def _owners(transaction: Any) -> Owners:
    owner_of = transaction.hgetall(_OWNERS)
    return Owners._make(
        [owner_of[job_id].decode() if job_id in owner_of else UNKNOWN_CLIENT for job_id in job_ids]
        for job_ids in (transaction.smembers(_ACTIVE), transaction.zrange(_FINISHED, 0, -1))
    )


def _write(transaction: Pipeline, job: Job) -> None:
    transaction.multi()
    transaction.set(_RECORD + job.id, encode(job))
    transaction.hset(_OWNERS, job.id, job.owner)
    if job.is_active:
        transaction.sadd(_ACTIVE, job.id)
        transaction.zrem(_FINISHED, job.id)
    else:
        transaction.srem(_ACTIVE, job.id)
        transaction.zadd(_FINISHED, {job.id: job.expires_at})
