"""Whoever looks at a job checks on it, so none can hang, even with every worker dead.

Silence alone proves nothing, since Redis may have been away. So a silent job is first marked as
missed, and is given up only if it stays so while Redis is there to hear from it.
"""

from dataclasses import replace

from dreidel_odds.errors import WorkerLost
from dreidel_odds.server.jobs.queues import JobQueue
from dreidel_odds.server.jobs.record import Job, new_ticket
from dreidel_odds.server.jobs.store import JobStore
from dreidel_odds.server.problems import problem_document

MISSED_AFTER_SECONDS = 15
LOST_AFTER_SECONDS = 15
"""From when a running job was missed."""
STRANDED_AFTER_SECONDS = 3600
"""From when a queued job was found with no worker."""
MAX_ATTEMPTS = 2


def rescue(store: JobStore, queue: JobQueue, lifetime: int, job: Job) -> Job:
    """The job as it stands after the check."""
    now = store.now()
    if not job.is_active or now - job.seen_at < MISSED_AFTER_SECONDS:
        return job
    new = _running(job, now) if job.status == "running" else _queued(job, now, queue)
    if new == job:
        return job
    new = replace(new, expires_at=now + lifetime)
    if not store.update(job.id, lambda current: new if current == job else None):
        return store.get(job.id) or job
    if new.status == "failed":
        queue.withdraw(job)
    elif new.ticket != job.ticket:  # only its maker pushes a ticket, so none is pushed twice
        queue.push(new, at_front=True)
    return new


def _running(job: Job, now: float) -> Job:
    if job.missed_at is None:
        return replace(job, missed_at=now)
    if now - job.missed_at < LOST_AFTER_SECONDS:
        return job
    if job.attempts < MAX_ATTEMPTS:
        job = replace(job, status="queued", attempts=job.attempts + 1, progress=0)
        return replace(job, ticket=new_ticket(), seen_at=now, missed_at=None)
    return _failed(job, f"The job's worker died {job.attempts} times, perhaps for lack of memory.")


def _queued(job: Job, now: float, queue: JobQueue) -> Job:
    if queue.has_workers():
        ticket = job.ticket if queue.holds(job) else new_ticket()
        return replace(job, ticket=ticket, seen_at=now, missed_at=None)
    if job.missed_at is None or now - job.missed_at < STRANDED_AFTER_SECONDS:
        return replace(job, seen_at=now, missed_at=job.missed_at or now)
    return _failed(job, f"No worker came for the job in {STRANDED_AFTER_SECONDS // 60} minutes.")


def _failed(job: Job, reason: str) -> Job:
    problem = WorkerLost(f"{reason} It can be submitted again.")
    return replace(job, status="failed", problem=problem_document(problem))
