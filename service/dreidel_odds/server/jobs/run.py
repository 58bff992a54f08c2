"""One attempt at a job, as a worker makes it."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dreidel_odds.errors import Problem
from dreidel_odds.server.jobs.record import Job, Json
from dreidel_odds.server.jobs.store import JobStore
from dreidel_odds.server.problems import problem_document
from dreidel_odds.server.redis_link import RedisUnavailable

Work = Callable[[Json, Callable[[float], None]], Json]
"""Answers a request, reporting the share done as it goes."""

_REPORT_SECONDS = 0.25
_SAVE_TRIES = 60

log = logging.getLogger(__name__)


class _Superseded(Exception):
    """The job was cancelled, or given to another worker."""


class _Attempt:
    def __init__(self, store: JobStore, lifetime: int, job_id: str, ticket: str) -> None:
        self._store, self._lifetime, self._job_id, self._ticket = store, lifetime, job_id, ticket
        self._reported_at = self._progress = 0.0

    def write(self, **changes: Any) -> Job:
        """Also the heartbeat, and how a cancellation is noticed."""
        now = self._store.now()

        def if_ours(job: Job | None) -> Job | None:
            if not (job and job.is_active and job.ticket == self._ticket):
                return None
            return replace(job, seen_at=now, expires_at=now + self._lifetime, **changes)

        if job := self._store.update(self._job_id, if_ours):
            return job
        raise _Superseded

    def report(self, progress: float) -> None:
        self._progress = max(self._progress, progress)  # a change of engine counts from 0 again
        if time.monotonic() - self._reported_at >= _REPORT_SECONDS:
            self._reported_at = time.monotonic()
            with suppress(RedisUnavailable):  # keep working: it may be back in time
                self.write(progress=round(self._progress, 3))

    def finish(self, **changes: Any) -> None:
        for _ in range(_SAVE_TRIES):
            with suppress(RedisUnavailable):
                self.write(**changes)
                return
            time.sleep(1)


def run(store: JobStore, lifetime: int, work: Work, job_id: str, ticket: str) -> None:
    attempt = _Attempt(store, lifetime, job_id, ticket)
    with suppress(_Superseded):
        job = attempt.write(status="running")
        try:
            result = work(job.request, attempt.report)
        except _Superseded:
            raise
        except Problem as problem:
            attempt.finish(status="failed", problem=problem_document(problem))
        except Exception:
            log.exception("Job %s failed", job_id)
            attempt.finish(status="failed", problem=problem_document(Problem("The job failed.")))
        else:
            attempt.finish(status="done", progress=1.0, result=result)
