"""Serving under a path prefix, which either comes whole or is stripped and named by a proxy."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from dreidel_odds.server.http.responses import problem_response

_PLAIN_PATH = re.compile(r"(/(?!\.\.?(/|$))[\w.~@+=:%-]+)*/?", re.ASCII)
"""No empty or dot segments, and no character that could begin a host, a query or markup."""


def mounted_at(prefix: str, app: WSGIApplication) -> WSGIApplication:
    """Any other path is a 404."""
    elsewhere = problem_response(NotFound(f"This service's paths begin with {prefix}/."))
    return DispatcherMiddleware(elsewhere, {unquote(prefix, "latin-1"): app})


def following_forwarded_prefix(app: WSGIApplication) -> WSGIApplication:
    """A proxy that sets no such header passes on the client's, so it may hold anything."""

    def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        prefix = environ.get("HTTP_X_FORWARDED_PREFIX", "").rpartition(",")[2].strip()
        if prefix and _PLAIN_PATH.fullmatch(prefix):
            environ["SCRIPT_NAME"] = prefix.rstrip("/")

        def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            varies = [value for name, value in headers if name == "Vary"]
            others = [(name, value) for name, value in headers if name != "Vary"]
            vary = ", ".join([*varies, "X-Forwarded-Prefix"])
            return start_response(status, [*others, ("Vary", vary)], *rest)

        return app(environ, start)

    return serve
