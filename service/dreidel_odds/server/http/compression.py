"""gzip, for clients that take it."""

import gzip
import threading

from cachetools import LRUCache, cached
from flask import Flask, Response, request

_LEAST_BYTES = 1024
_KEPT_BYTES = 8 * 2**20
_COMPRESSED_ALREADY = ("image/png", "font/woff2")


def offer_gzip(app: Flask) -> None:
    app.before_request(_ignore_range_under_gzip)
    app.after_request(_compress)


def _ignore_range_under_gzip() -> None:
    """A range of the plain file would be joined to the gzipped bytes that the client has."""
    # If-Range says that it resumes, and its validator cannot show which bytes it began with.
    if request.accept_encodings["gzip"] or "If-Range" in request.headers:
        request.environ.pop("HTTP_RANGE", None)


def _compress(response: Response) -> Response:
    if response.status_code not in (200, 202, 206, 304) or response.mimetype in _COMPRESSED_ALREADY:
        return response
    response.vary.add("Accept-Encoding")
    if not request.accept_encodings["gzip"]:
        return response
    if tag := response.get_etag()[0]:
        response.set_etag(tag, weak=True)  # the same answer, but not the same bytes
    if response.status_code != 304 and (response.content_length or 0) >= _LEAST_BYTES:
        response.direct_passthrough = False  # so that a file can be read
        _, packed = _gzipped(response.get_data())
        response.set_data(packed)
        response.content_encoding = "gzip"
        del response.accept_ranges
    return response


@cached(LRUCache(_KEPT_BYTES, getsizeof=lambda both: sum(map(len, both))), lock=threading.Lock())
def _gzipped(body: bytes) -> tuple[bytes, bytes]:
    """Both forms, since the cache holds both and must weigh them."""
    return body, gzip.compress(body, compresslevel=6, mtime=0)
