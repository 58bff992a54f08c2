"""Clients that begin a request and never finish it."""

import select

POST = b"POST /v1/odds HTTP/1.1\r\nHost: x\r\n"
HALF_SENT = [
    b"",
    b"GET /healthz HT",
    b"GET /healthz HTTP/1.1\r\nHost: x\r\n",
    POST + b'Content-Length: 50\r\n\r\n{"players"',
    POST + b'Transfer-Encoding: chunked\r\n\r\n20\r\n{"players"',
]


def count_closed(connections):
    """Those that the service has answered or dropped."""
    poller = select.poll()
    for connection in connections:
        poller.register(connection, select.POLLIN)
    return len(poller.poll(0))
