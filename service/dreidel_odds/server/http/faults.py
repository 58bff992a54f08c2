"""Turns whatever a request raises into a response."""

import logging

from flask import Flask, Response
from gunicorn.http import errors as gunicorn

from dreidel_odds.errors import Busy, MalformedBody
from dreidel_odds.server.http.client import ClientGone
from dreidel_odds.server.http.responses import problem_response

_HANG_UPS = (ClientGone, gunicorn.NoMoreData, ConnectionResetError)  # the last two, in mid-body
_BAD_CHUNKS = (
    gunicorn.InvalidChunkSize,
    gunicorn.InvalidChunkExtension,
    gunicorn.ChunkMissingTerminator,
    gunicorn.ParseException,
)

log = logging.getLogger(__name__)


def handle_faults(app: Flask) -> None:
    app.register_error_handler(Exception, _response_to)


def _response_to(error: Exception) -> Response:
    if isinstance(error, _HANG_UPS):  # nginx's status, so that the log shows no fault of ours
        return Response(status="499 Client Closed Request", headers={"Cache-Control": "no-store"})
    if isinstance(error, _BAD_CHUNKS):
        return problem_response(MalformedBody("The body's chunked encoding is broken."))
    if isinstance(error, MemoryError):
        detail = "The service has less memory free than DREIDEL_MEMORY_MB allows a request."
        log.error(detail, exc_info=error)
        return problem_response(Busy(detail, retry_after=10))
    return problem_response(error)
