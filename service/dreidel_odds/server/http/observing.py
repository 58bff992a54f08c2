"""Gives each request an id, a log line and a count."""

import logging
import random
import re
import time

from flask import Flask, Response, request

from dreidel_odds.server.http.metrics import Metrics
from dreidel_odds.server.logs import request_id

_SANE_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_KNOWN_METHODS = {"GET", "HEAD", "POST", "DELETE", "OPTIONS"}
_STARTED = "dreidel_odds.started"

log = logging.getLogger("dreidel_odds.requests")


def observe(app: Flask, metrics: Metrics) -> None:
    @app.before_request
    def begin() -> None:
        environ = request.environ
        environ[_STARTED] = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID", "")
        request_id.set(given if _SANE_ID.fullmatch(given) else random.randbytes(8).hex())

    @app.after_request
    def end(response: Response) -> Response:
        environ, rule = request.environ, request.url_rule
        seconds, method = time.perf_counter() - environ[_STARTED], environ["REQUEST_METHOD"]
        response.headers.add("X-Request-ID", request_id.get())
        response.headers.add("X-Content-Type-Options", "nosniff")
        # Labels come from fixed sets, or a client could grow the metrics without end.
        metrics.count_request(
            rule.rule if rule else "unmatched",
            method if method in _KNOWN_METHODS else "other",
            response.status_code,
            seconds,
        )
        fields = {
            "method": method,
            "path": environ.get("PATH_INFO"),
            "query": environ.get("QUERY_STRING"),
            "status": response.status_code,
            "milliseconds": round(seconds * 1000, 2),
            "cache": response.headers.get("Cache-Status"),
            "client": environ.get("REMOTE_ADDR"),
        }
        log.info("request", extra={"fields": fields})
        return response
