"""Clients that stall, linger or idle hold up no one else."""

import sys
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection

import psutil
import pytest

from dreidel_odds.server.serve import RECEIVE_SECONDS
from tests.support.processes import COMMAND, Service, wait_until
from tests.support.stalling import HALF_SENT, POST, count_closed

pytestmark = pytest.mark.slow

KEEP_ALIVE_SECONDS = 8
LINGERING_FOR_AN_HOUR = """
from functools import partial
from gunicorn import util
from dreidel_odds.cli import main

util.close_graceful = partial(util.close_graceful, timeout=3600)
main()
"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """One process, under the usual limit on open files."""
    limited = ("sh", "-c", 'ulimit -S -n 1024 && exec "$0" "$@"', COMMAND)
    folder = tmp_path_factory.mktemp("service")
    with Service(folder, limited, DREIDEL_KEEP_ALIVE_SECONDS=KEEP_ALIVE_SECONDS) as running:
        yield running


def test_500_half_sent_requests_hold_up_no_one_and_are_dropped(service):
    (process,) = service.children()
    with ExitStack() as stack:
        stalled = [stack.enter_context(service.connect(start)) for start in HALF_SENT * 100]
        trickling = stack.enter_context(service.connect(b"GET /healthz HTTP/1.1\r\nHost: "))
        assert service.get("/healthz").ok
        assert service.get("/v1/odds?players=2").ok
        assert not count_closed(stalled), "we were served only once they had gone"

        def all_are_dropped():
            with suppress(OSError):
                trickling.send(b"x")
            return count_closed([*stalled, trickling]) == 501

        wait_until(all_are_dropped, RECEIVE_SECONDS + 15)
        assert all(connection.recv(99) == b"" for connection in stalled)
    assert service.get("/healthz").ok
    assert service.children() == [process]
    assert [line for line in service.log_lines() if line["level"] != "info"] == []


def test_the_threads_of_a_rush_end_after_it(service):
    def threads():
        return sum(psutil.Process(pid).num_threads() for pid in service.children())

    with ExitStack() as stack:
        for _ in range(300):
            stack.enter_context(service.connect(HALF_SENT[0]))
        wait_until(lambda: threads() > 200)
    wait_until(lambda: threads() < 20)
    assert service.get("/healthz").ok


def test_clients_that_are_slow_to_close_hold_up_no_one(start_service):
    """Were the one process to wait for a client to close, the next would get no answer at all."""
    service = start_service(command=(sys.executable, "-c", LINGERING_FOR_AN_HOUR), DREIDEL_CPUS=1)
    with ExitStack() as stack:
        for _ in range(40):
            request = b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"
            lingering = stack.enter_context(service.connect(request))
            assert b"".join(iter(lambda: lingering.recv(999), b"")).endswith(b'"ok"}\n')  # noqa: B023


def test_an_idle_connection_is_kept_as_long_as_the_setting_says(service):
    connection = HTTPConnection("127.0.0.1", service.port, timeout=30)
    for pause in (0, 3):  # past gunicorn's own 2 s
        time.sleep(pause)
        connection.request("GET", "/healthz")
        assert connection.getresponse().read()
    assert connection.sock.recv(1) == b""


def test_a_broken_chunk_is_the_client_s_fault(service):
    with service.connect(POST + b"Transfer-Encoding: chunked\r\n\r\nlatkes\r\n") as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 400")
