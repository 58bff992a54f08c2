"""A job worker on RQ. It forks for each job, so the kernels are warm and the memory comes back."""

import logging
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any

import redis
import rq
from rq.serializers import JSONSerializer

from dreidel_odds.engines.warm_up import warm_up
from dreidel_odds.errors import Busy
from dreidel_odds.server.jobs.answering import answer_job
from dreidel_odds.server.jobs.lifecycle import Jobs
from dreidel_odds.server.jobs.queues import RqQueue, open_queue
from dreidel_odds.server.jobs.run import run
from dreidel_odds.server.jobs.store import RedisJobStore
from dreidel_odds.server.redis_link import RedisLink
from dreidel_odds.server.settings import Settings

BEAT_SECONDS = 3
_RQ_TTL_MARGIN = 15  # RQ waits on its queue for worker_ttl less this

log = logging.getLogger(__name__)


def run_job(job_id: str, ticket: str) -> None:
    """What RQ calls, in the forked process."""
    settings = Settings.from_environment()
    assert settings.redis_url is not None
    store = RedisJobStore(RedisLink(settings.redis_url))
    run(store, settings.job_seconds, partial(answer_job, settings), job_id, ticket)


class _Worker(rq.Worker):
    max_connection_wait_time = BEAT_SECONDS
    was_told_to_stop = False

    def __init__(self, redis_url: str, queue: RqQueue, jobs: Jobs) -> None:
        self._presence, self._jobs = queue, jobs
        # It blocks on the queue, so it needs a longer timeout than the service has.
        connection = redis.Redis.from_url(redis_url, socket_timeout=15, socket_connect_timeout=2)
        super().__init__(
            [open_queue(connection)],
            connection=connection,
            serializer=JSONSerializer,
            worker_ttl=BEAT_SECONDS + _RQ_TTL_MARGIN,
            job_monitoring_interval=BEAT_SECONDS,
            log_job_description=False,
        )

    def heartbeat(self, *args: Any, **kwargs: Any) -> None:
        super().heartbeat(*args, **kwargs)
        if not self.is_horse:
            with suppress(Busy):
                self._presence.report_alive(self.name)
                self._jobs.tidy()

    def maintain_heartbeats(self, *args: Any, **kwargs: Any) -> None:
        with suppress(redis.RedisError):  # RQ would walk away from the job's process
            super().maintain_heartbeats(*args, **kwargs)

    def subscribe(self) -> None:
        """We send no RQ commands, and the thread that awaits them can delay the exit a minute."""

    def set_shutdown_requested_date(self) -> None:
        """RQ writes this from its signal handler, where a Redis error would cut the job short."""

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        self.was_told_to_stop = True
        super().request_stop(signum, frame)  # type: ignore[no-untyped-call]

    def teardown(self) -> None:
        if not self.is_horse:
            with suppress(Busy):
                self._presence.report_gone(self.name)
        super().teardown()  # type: ignore[no-untyped-call]


def _exit_on_stop_signals() -> None:
    """For whenever RQ is not working: it leaves its own handlers behind."""
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: sys.exit())


def work(settings: Settings, redis_url: str) -> None:
    """Take jobs until told to stop. RQ gives up when Redis fails at the wrong moment; we do not."""
    _exit_on_stop_signals()
    warm_up()
    log.info("Kernels compiled and warm; ready for jobs")
    link = RedisLink(redis_url)
    queue = RqQueue(link)
    jobs = Jobs(RedisJobStore(link), queue, settings.job_seconds, settings.max_queue)
    while True:
        worker = None
        try:
            worker = _Worker(redis_url, queue, jobs)
            worker.work()
        except redis.RedisError as error:
            log.warning("Redis is unavailable (%s); trying again", type(error).__name__)
        _exit_on_stop_signals()
        if worker and worker.was_told_to_stop:
            return
        time.sleep(1)
