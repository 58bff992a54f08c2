"""What REDIS_URL may hold. redis-py passes any option on, to fail at the first command."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import redis
from marshmallow import ValidationError
from redis.connection import URL_QUERY_ARGUMENT_PARSERS, parse_url

_TEXT_OPTIONS = ("username", "password", "client_name", "lib_name", "lib_version")
_OUR_OPTIONS = (
    "max_connections",
    "retry_on_error",
    "retry_on_timeout",
    "socket_connect_timeout",
    "socket_read_size",
    "socket_timeout",
)
"""How long we wait on Redis, and so when we call it down, rests on these."""


def check_redis_url(url: str) -> None:
    """The messages never quote the URL, which may hold a password."""
    address, _, query = url.partition("?")
    if not _makes_a_connection(address) or "@" in query.partition("=")[0]:
        raise ValidationError("Must be a URL such as redis://localhost:6379/0.")
    for name, value in parse_qsl(query):
        is_known = name in (*URL_QUERY_ARGUMENT_PARSERS, *_TEXT_OPTIONS) or name.startswith("ssl_")
        if not (is_known and _makes_a_connection(f"{address}?{urlencode({name: value})}")):
            hint = " For TLS, begin the URL with rediss://." if name.startswith("ssl") else ""
            raise ValidationError(f"Its option `{name}` cannot be used as given.{hint}")


def overruled_options(url: str) -> list[str]:
    return [name for name, _ in parse_qsl(url.partition("?")[2]) if name in _OUR_OPTIONS]


def client_for(url: str, **options: Any) -> redis.Redis:
    """redis-py lets the URL's options beat those in code, so ours are first taken out of it."""
    address, _, query = url.partition("?")
    theirs = [(name, value) for name, value in parse_qsl(query) if name not in _OUR_OPTIONS]
    return redis.Redis.from_url(f"{address}?{urlencode(theirs)}", **options)


def password_in(url: str) -> str | None:
    """As typed, where it stands before the host."""
    return urlsplit(url).password or parse_url(url).get("password")  # type: ignore[no-untyped-call]


def _makes_a_connection(url: str) -> bool:
    """This opens no socket."""
    try:
        redis.ConnectionPool.from_url(url).make_connection()
    except (ValueError, TypeError, redis.RedisError):
        return False
    return True
