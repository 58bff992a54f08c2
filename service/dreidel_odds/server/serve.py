"""The service under gunicorn."""

import logging
import math
import os
import resource
import shutil
import time
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from dreidel_odds.runtime.interpreter import long_lived_imports
from dreidel_odds.server.connections import CONNECTIONS, THREADS, ImpatientWorker
from dreidel_odds.server.heap import share_one_heap
from dreidel_odds.server.run_folder import make_run_folder, reserve_metric_files
from dreidel_odds.server.settings import Settings

log = logging.getLogger(__name__)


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
    folder = make_run_folder(settings.sizing.processes)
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
                reserve_metric_files(folder)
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
