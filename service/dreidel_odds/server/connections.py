"""Gunicorn's threaded worker, made so that a slow client holds up only its own thread, briefly."""

import socket
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from gunicorn.http import get_parser
from gunicorn.http.unreader import SocketUnreader
from gunicorn.workers.gthread import TConn, ThreadWorker

from dreidel_odds.server.http.client import is_readable

THREADS = 1000
"""In one process, at most. One starts only when all the others are busy."""
CONNECTIONS = 2 * THREADS
RECEIVE_SECONDS = 8
"""For a whole request, so that trickling gains nothing."""
_SEND_SECONDS = 30


class _TimedReader(SocketUnreader):  # type: ignore[misc]
    due = 0.0

    def chunk(self, size_hint: int | None = None) -> Any:
        if is_readable(self.sock, self.due - time.monotonic()):
            return super().chunk(size_hint)
        self.sock.shutdown(socket.SHUT_RDWR)
        return b""


class ImpatientWorker(ThreadWorker):  # type: ignore[misc]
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
