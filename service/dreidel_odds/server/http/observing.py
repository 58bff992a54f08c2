"""Gives each request an id, a log line and a count."""

import logging
import random
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from dreidel_odds.server.http.metrics import Metrics
from dreidel_odds.server.logs import request_id

ROUTE = "dreidel_odds.route"
"""Where in the WSGI environment the route's pattern is noted."""
_SANE_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_KNOWN_METHODS = {"GET", "HEAD", "POST", "DELETE", "OPTIONS"}

log = logging.getLogger("dreidel_odds.requests")


def note_route() -> None:
    if request.url_rule:
        request.environ[ROUTE] = request.url_rule.rule


def observed(app: WSGIApplication, metrics: Metrics) -> WSGIApplication:
    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started, given = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID", "")
        its_id = given if _SANE_ID.fullmatch(given) else random.randbytes(8).hex()
        request_id.set(its_id)

        def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            seconds = time.perf_counter() - started
            _record(metrics, environ, int(status[:3]), dict(headers).get("Cache-Status"), seconds)
            added = [("X-Request-ID", its_id), ("X-Content-Type-Options", "nosniff")]
            return start_response(status, headers + added, *rest)

        return app(environ, start)

    return serve


def _record(
    metrics: Metrics, environ: WSGIEnvironment, status: int, cache: str | None, seconds: float
) -> None:
    method = environ["REQUEST_METHOD"]
    # Labels come from fixed sets, or a client could grow the metrics without end.
    known_method = method if method in _KNOWN_METHODS else "other"
    metrics.count_request(environ.get(ROUTE, "unmatched"), known_method, status, seconds)
    fields = {
        "method": method,
        "path": environ.get("PATH_INFO"),
        "query": environ.get("QUERY_STRING"),
        "status": status,
        "milliseconds": round(seconds * 1000, 2),
        "cache": cache,
        "client": environ.get("REMOTE_ADDR"),
    }
    log.info("request", extra={"fields": fields})
