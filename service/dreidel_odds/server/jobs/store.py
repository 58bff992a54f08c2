"""Where job records live."""

import threading
import time
from collections.abc import Callable
from typing import Any, Protocol

from redis.client import Pipeline

from dreidel_odds.server.jobs.record import Job, decode, encode
from dreidel_odds.server.redis_link import PREFIX, RedisLink

Change = Callable[[Job | None], Job | None]
"""Gives a record's new state, or None to leave it. It may be called more than once."""

_ACTIVE, _FINISHED = f"{PREFIX}:jobs:active", f"{PREFIX}:jobs:finished"


class JobStore(Protocol):
    def now(self) -> float: ...

    def get(self, job_id: str) -> Job | None: ...

    def update(self, job_id: str, change: Change) -> Job | None:
        """Apply a change atomically, `active_ids` included. Returns what it wrote, if anything."""

    def active_ids(self) -> list[str]: ...

    def count_finished(self) -> int: ...

    def drop_expired(self) -> None: ...


class MemoryJobStore:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._lock = threading.RLock()

    def now(self) -> float:
        return time.time()

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def update(self, job_id: str, change: Change) -> Job | None:
        with self._lock:
            if job := change(self.get(job_id)):
                self._jobs[job_id] = job
            return job

    def active_ids(self) -> list[str]:
        with self._lock:
            return [job.id for job in self._jobs.values() if job.is_active]

    def count_finished(self) -> int:
        with self._lock:
            return len(self._jobs) - len(self.active_ids())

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
            stored = client.get(_key(job_id))
        return decode(stored) if isinstance(stored, bytes) else None

    def update(self, job_id: str, change: Change) -> Job | None:
        def attempt(transaction: Pipeline) -> Any:
            old = self.get(job_id)
            job = change(old)
            transaction.multi()
            if job:
                transaction.set(_key(job_id), encode(job))
            if job and job.is_active:
                transaction.sadd(_ACTIVE, job_id)
                transaction.zrem(_FINISHED, job_id)
            elif job:
                transaction.srem(_ACTIVE, job_id)
                transaction.zadd(_FINISHED, {job_id: job.expires_at})
            elif not old:  # deleted by hand, or unreadable: it must not hold a place in the queue
                transaction.srem(_ACTIVE, job_id)
            return job

        with self._link.use() as client:
            written: Any = client.transaction(
                attempt, _key(job_id), _ACTIVE, value_from_callable=True
            )
        return written if isinstance(written, Job) else None

    def active_ids(self) -> list[str]:
        with self._link.use() as client:
            return [_text(job_id) for job_id in client.smembers(_ACTIVE)]

    def count_finished(self) -> int:
        with self._link.use() as client:
            return client.zcard(_FINISHED)

    def drop_expired(self) -> None:
        def attempt(transaction: Pipeline) -> None:
            expired = client.zrangebyscore(_FINISHED, 0, self.now())
            transaction.multi()
            for job_id in map(_text, expired):
                transaction.delete(_key(job_id))
                transaction.zrem(_FINISHED, job_id)

        with self._link.use() as client:
            client.transaction(attempt, _FINISHED)


def _key(job_id: str) -> str:
    return f"{PREFIX}:job:{job_id}"


def _text(member: object) -> str:
    return member.decode() if isinstance(member, bytes) else str(member)
