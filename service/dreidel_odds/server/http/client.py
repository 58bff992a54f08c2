"""Who is asking, and whether they still listen."""

import ipaddress
import select
import socket
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import request
from werkzeug.http import parse_dict_header


class ClientGone(Exception):
    """No one is left to hear the answer."""


@dataclass(frozen=True, eq=False)
class Client:
    address: str
    """What limits and shares are counted by."""
    connection: socket.socket | None = None
    is_in_background: bool = False
    """Whether it could do without the answer, as it says by RFC 9218's lowest urgency."""

    def is_listening(self) -> bool:
        if self.connection is None:
            return True
        with suppress(OSError, ValueError):  # reset, or closed
            return not is_readable(self.connection, 0) or bool(
                self.connection.recv(1, socket.MSG_PEEK)
            )
        return False


def current_client() -> Client:
    return Client(
        _address(request.remote_addr or "?"),
        request.environ.get("gunicorn.socket"),
        parse_dict_header(request.headers.get("Priority", "")).get("u") == "7",
    )


def is_readable(connection: socket.socket, within_seconds: float) -> bool:
    poller = select.poll()
    poller.register(connection, select.POLLIN)
    return bool(poller.poll(max(0, within_seconds) * 1000))


def _address(seen: str) -> str:
    """Some proxies add the port, which is new for each connection. An IPv6 customer holds a /64."""
    with suppress(ValueError):
        is_bare = seen.count(":") > 1 and not seen.startswith("[")
        ip = ipaddress.ip_address(seen if is_bare else urlsplit(f"//{seen}").hostname or "")
        if isinstance(ip, ipaddress.IPv6Address):
            return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
        return str(ip)
    return seen[:64]
