"""The life of a job, the same on every store and queue."""

import hashlib
import json
import uuid
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dreidel_odds.errors import Busy, NotFound, WorkerLost
from dreidel_odds.server.jobs.queues import JobQueue
from dreidel_odds.server.jobs.record import Job, Json
from dreidel_odds.server.jobs.store import JobStore
from dreidel_odds.server.problems import problem_document

LOST_AFTER_SECONDS = 30
MAX_ATTEMPTS = 2
MAX_FINISHED = 5_000


class Jobs:
    def __init__(self, store: JobStore, queue: JobQueue, lifetime: int, max_active: int) -> None:
        self._store, self._queue = store, queue
        self._lifetime, self._max_active = lifetime, max_active

    def submit(self, request: Json, before_starting: Callable[[], None]) -> Job:
        """The job for this request: a new one, unless it is already under way or done."""
        job_id = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:32]
        self.tidy()
        if (existing := self._store.get(job_id)) and _stands(existing):
            return existing
        if not self._queue.has_workers():
            raise Busy("No worker is running to take the job.", retry_after=10)
        before_starting()
        now = self._store.now()
        new = Job(job_id, request, _new_ticket(), seen_at=now, expires_at=now + self._lifetime)

        def start(old: Job | None) -> Job | None:
            if old and _stands(old):
                return None
            if self.count_active() >= self._max_active:
                raise Busy("The job queue is full.", retry_after=30)
            if self._store.count_finished() >= MAX_FINISHED:
                raise Busy("No more results can be kept until some expire.", retry_after=600)
            return new

        if not self._store.update(job_id, start):
            return self.get(job_id)
        self._queue.push(new)
        return new

    def get(self, job_id: str) -> Job:
        job = self._store.get(job_id)
        if job and job.is_active:
            return self._rescue(job_id) or job
        if not job or job.expires_at <= self._store.now():
            raise NotFound("There is no such job. It may have expired.")
        return job

    def cancel(self, job_id: str) -> Job:
        """A job that has already ended stays as it is."""
        expires_at = self._store.now() + self._lifetime

        def cancelled(job: Job | None) -> Job | None:
            if job and job.is_active:
                return replace(job, status="cancelled", expires_at=expires_at)
            return None

        if job := self._store.update(job_id, cancelled):
            self._queue.withdraw(job)
        return job or self.get(job_id)

    def cancel_all(self) -> None:
        for job_id in self._store.active_ids():
            self.cancel(job_id)

    def count_active(self) -> int:
        return len(self._store.active_ids())

    def tidy(self) -> None:
        self._store.drop_expired()
        for job_id in self._store.active_ids():
            self._rescue(job_id)

    def _rescue(self, job_id: str) -> Job | None:
        """Whoever looks at a job checks on it, so none can hang, even with every worker dead."""
        job = self._store.update(job_id, partial(self._checked, self._store.now()))
        if job and job.status == "queued" and not self._queue.holds(job):
            self._queue.push(job)
        elif job and job.status == "failed":
            self._queue.withdraw(job)
        return job

    def _checked(self, now: float, job: Job | None) -> Job | None:
        if not job or not job.is_active or now - job.seen_at < LOST_AFTER_SECONDS:
            return None
        job = replace(job, seen_at=now, expires_at=now + self._lifetime)
        if not self._queue.has_workers():
            reason = "No worker is left to run the job."
        elif job.status == "queued" and self._queue.holds(job):
            return job
        elif job.attempts < MAX_ATTEMPTS:
            attempts = job.attempts + 1
            return replace(
                job, status="queued", ticket=_new_ticket(), attempts=attempts, progress=0
            )
        else:
            reason = f"The job's worker died {job.attempts} times, perhaps for lack of memory."
        problem = WorkerLost(f"{reason} It can be submitted again.")
        return replace(job, status="failed", problem=problem_document(problem))


def _stands(job: Job) -> bool:
    return job.status not in ("failed", "cancelled")


def _new_ticket() -> str:
    return uuid.uuid4().hex
