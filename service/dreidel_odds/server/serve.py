"""The service under gunicorn."""

import logging
import math
import os
import resource
import shutil
import socket
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.http import get_parser
from gunicorn.http.unreader import SocketUnreader
from gunicorn.workers.gthread import TConn, ThreadWorker

from dreidel_odds.runtime.capacity import BadSettings
from dreidel_odds.runtime.interpreter import long_lived_imports
from dreidel_odds.server.heap import give_back_memory, share_one_heap
from dreidel_odds.server.http.client import is_readable
from dreidel_odds.server.settings import Settings

THREADS = 1000
"""In one pool, at most. One starts only when all the others are busy."""
CONNECTIONS = 2 * THREADS
RECEIVE_SECONDS = 8
"""For a whole request, so that trickling gains nothing."""
_SEND_SECONDS = 30
TIDY_SECONDS = 5
_BUSY_IN_A_LULL = 100

_METRIC_FILES = ("counter", "histogram", "gauge_livesum")  # as prometheus_client names them
_METRIC_FILE_BYTES = 2**18  # more than all the series that there can be
_PLACES: list[Callable[[], str]] = [tempfile.gettempdir, lambda: "/dev/shm"]
"""A container with a read-only root has only the second."""

log = logging.getLogger(__name__)


class _TimedReader(SocketUnreader):  # type: ignore[misc]
    due = 0.0

    def chunk(self, size_hint: int | None = None) -> Any:
        if is_readable(self.sock, self.due - time.monotonic()):
            return super().chunk(size_hint)
        self.sock.shutdown(socket.SHUT_RDWR)
        return b""


class ImpatientWorker(ThreadWorker):  # type: ignore[misc]
    """Gunicorn's threaded worker, in which a slow client holds up only its own thread, briefly."""

    tpool: ThreadPoolExecutor
    _tidy_at = 0.0

    def notify(self) -> None:
        """Gunicorn calls this at least once a second, on the thread that hands out requests.

        A pool keeps all the threads of its busiest moment and uses them in turn, so that each
        one's stack and cache of memory keep growing. In a lull it is replaced.
        """
        super().notify()
        if time.monotonic() < self._tidy_at:
            return
        self._tidy_at = time.monotonic() + TIDY_SECONDS
        if self.nr_conns - len(self.keepalived_conns) - len(self.pending_conns) <= _BUSY_IN_A_LULL:
            self.tpool.shutdown(wait=False)  # which lets its requests finish
            self.tpool = self.get_thread_pool()
        give_back_memory()

    def handle(self, conn: TConn) -> bool:
        """Serves one request, on a thread of the pool, and says whether to keep the connection."""
        if conn.parser is None:
            conn.parser = get_parser(self.cfg, conn.sock, conn.client)
            conn.parser.unreader = _TimedReader(conn.sock)
            conn.data_ready = True  # or a silent client is kept as long as an idle one
        conn.parser.unreader.due = time.monotonic() + RECEIVE_SECONDS
        if super().handle(conn):
            return True
        conn.close(graceful=True)  # it waits for the client, which gunicorn does on its main loop
        return False

    def handle_request(self, req: Any, conn: TConn) -> bool:
        conn.sock.settimeout(_SEND_SECONDS)
        with suppress(TimeoutError):
            return bool(super().handle_request(req, conn))
        return False

    def finish_request(self, conn: TConn, fs: Future[bool]) -> None:
        if conn.sock.fileno() < 0:
            self.nr_conns -= 1
        else:
            super().finish_request(conn, fs)


class _SharedLogger(Logger):  # type: ignore[misc]
    """Sends gunicorn's own lines through our handler."""

    def setup(self, cfg: Any) -> None:
        self.error_log.propagate = True


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self._app, self._options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app


def gunicorn_options(settings: Settings, address: str) -> dict[str, Any]:
    return {
        "bind": address,
        "workers": settings.sizing.processes,
        "worker_class": ImpatientWorker,
        "threads": THREADS,
        "worker_connections": CONNECTIONS,
        "keepalive": settings.keep_alive_seconds,
        "graceful_timeout": math.ceil(settings.deadline_seconds) + 5,
        "limit_request_line": 8190,
        # The app follows SCRIPT_NAME itself. gunicorn would answer another path with a 500,
        # and take a prefix from a header that a proxy on this machine had passed on.
        "raw_env": ["SCRIPT_NAME="],
        "forwarder_headers": "",
        "control_socket_disable": True,  # it wants a home folder
        "logger_class": _SharedLogger,
    }


def _allow_enough_files() -> None:
    """The usual soft limit of 1,024 is fewer than the connections."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def serve(settings: Settings, host: str, port: int) -> None:
    """Warm the engines, then fork the processes, which share the compiled code.

    Raises BadSettings if there is nowhere to write.
    """
    started, master = time.monotonic(), os.getpid()
    folder = _make_run_folder(settings.sizing.processes)
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)  # prometheus_client reads it on import
    log.info("Loading the kernels; the first start compiles them")
    share_one_heap()
    _allow_enough_files()
    try:
        with long_lived_imports():
            from prometheus_client.multiprocess import mark_process_dead

            from dreidel_odds.server.app import create_app
            from dreidel_odds.server.services import EXTENSION

        app = create_app(settings, folder)
        shared = app.extensions[EXTENSION]
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

        def when_ready(_: Any) -> None:
            seconds = time.monotonic() - started
            message = "Kernels compiled and warm after %.1f s; ready at http://%s"
            log.info(message, seconds, address, extra={"fields": settings.sizing._asdict()})

        def post_fork(server: Any, worker: Any) -> None:
            try:
                _reserve_metric_files(folder)
            except OSError as error:
                log.warning("This process is left out of the metrics (%s)", error)
                shared.metrics.is_counting = False

        def worker_exit(server: Any, worker: Any) -> None:
            if not settings.redis_url:  # a job's thread would hold up the exit
                shared.jobs.cancel_all()

        options = {
            "worker_tmp_dir": str(folder.parent),
            "when_ready": when_ready,
            "post_fork": post_fork,
            "worker_exit": worker_exit,
            "child_exit": lambda server, worker: mark_process_dead(worker.pid),  # type: ignore[no-untyped-call]
        }
        Server(app, gunicorn_options(settings, address) | options).run()
    finally:
        if os.getpid() == master:  # forked processes leave through here too
            shutil.rmtree(folder, ignore_errors=True)


def _make_run_folder(processes: int) -> Path:
    """For the slots and metrics that processes share. It is fresh, so no counter outlives a run."""
    needed = (processes + 1) * len(_METRIC_FILES) * _METRIC_FILE_BYTES
    for place in _PLACES:
        with suppress(OSError):
            if shutil.disk_usage(place()).free >= needed:
                folder = Path(tempfile.mkdtemp(prefix="dreidel-odds-", dir=place()))
                _reserve_metric_files(folder)
                return folder
    raise BadSettings(f"TMPDIR: Must be a writable folder with {needed / 1e6:.1f} MB free.")


def _reserve_metric_files(folder: Path) -> None:
    """For this process. The library maps sparse files, which a full disk turns into SIGBUS."""
    paths = [folder / f"{kind}_{os.getpid()}.db" for kind in _METRIC_FILES]
    folder.mkdir(mode=0o700, exist_ok=True)  # a cleaner of /tmp may have been by
    for path in paths:
        if not path.exists():  # a pid can come round again
            blank = path.with_suffix(".blank")  # so that a scrape never meets part of a file
            blank.write_bytes(bytes(_METRIC_FILE_BYTES))
            blank.rename(path)
