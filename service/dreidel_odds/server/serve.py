"""The service under gunicorn."""

import ctypes
import logging
import math
import os
import platform
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from dreidel_odds.server.cache.answers import MAX_WAITING
from dreidel_odds.server.settings import Settings
from dreidel_odds.server.startup import long_lived_imports

_THREADS_KEPT_FOR_HITS = 28
_M_ARENA_MAX = -8  # from glibc's malloc.h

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
        # Without Redis, the cache and the jobs live in one process.
        "workers": settings.cpus if settings.redis_url else 1,
        "worker_class": "gthread",
        "threads": MAX_WAITING + _THREADS_KEPT_FOR_HITS,
        "graceful_timeout": math.ceil(settings.deadline_seconds) + 5,
        "limit_request_line": 8190,
        "control_socket_disable": True,  # it wants a home folder
        "logger_class": _SharedLogger,
    }


def _share_one_heap() -> None:
    """glibc spreads threads over many heaps, each of which keeps what its largest solve freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def serve(settings: Settings, host: str, port: int) -> None:
    """Warm the engines, then fork the processes, which share the compiled code."""
    started, master = time.monotonic(), os.getpid()
    log.info("Loading the kernels; the first start compiles them, which takes about half a minute")
    _share_one_heap()
    # A fresh folder, or counters would survive a restart. prometheus_client reads it on import.
    folder = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="dreidel-odds-")
    try:
        with long_lived_imports():
            from prometheus_client.multiprocess import mark_process_dead

            from dreidel_odds.server.app import create_app
            from dreidel_odds.server.services import EXTENSION

        app = create_app(settings, Path(folder))
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

        def when_ready(_: Any) -> None:
            seconds = time.monotonic() - started
            log.info("Kernels compiled and warm after %.1f s; ready at http://%s", seconds, address)

        def worker_exit(server: Any, worker: Any) -> None:
            if not settings.redis_url:  # a job's thread would hold up the exit
                app.extensions[EXTENSION].jobs.cancel_all()

        hooks = {
            "when_ready": when_ready,
            "worker_exit": worker_exit,
            "child_exit": lambda server, worker: mark_process_dead(worker.pid),  # type: ignore[no-untyped-call]
        }
        Server(app, gunicorn_options(settings, address) | hooks).run()
    finally:
        if os.getpid() == master:  # forked processes leave through here too
            shutil.rmtree(folder, ignore_errors=True)
