"""Cache hits through gunicorn and Redis, against a bare Flask route that returns the same bytes."""

import re
import subprocess
import sys
from pathlib import Path

import requests
from flask import Flask, Response

from benchmarks import harness
from benchmarks.harness import CORES, TRIALS, heading, row
from dreidel_odds.server.serve import Server, gunicorn_options
from dreidel_odds.server.settings import Settings
from tests.support.processes import Process, RedisServer, free_port, wait_until

PATH = "/v1/odds?players=4&pieces=10"


def serve_bare(body_file, address):
    """Under the service's own gunicorn options, so that only the work per request differs."""
    app, body = Flask(__name__), Path(body_file).read_bytes()
    app.get("/v1/odds")(lambda: Response(body, mimetype="application/json"))
    Server(app, gunicorn_options(Settings(redis_url="redis://", cpus=len(CORES)), address)).run()


def requests_a_second(url):
    report = subprocess.check_output(["wrk", "-t1", "-c16", "-d4s", url + PATH], text=True)
    assert "Non-2xx" not in report, report
    return float(re.search(r"Requests/sec:\s+(\S+)", report)[1])


def compare(folder):
    address, body_file = f"127.0.0.1:{free_port()}", folder / "body.json"
    with RedisServer(folder) as redis, harness.serving(len(CORES), REDIS_URL=redis.url) as service:
        body_file.write_bytes(body := service.get(PATH).content)
        command = [sys.executable, "-m", "benchmarks.cache_hits", body_file, address]
        with Process(command, folder / "bare.log"):
            urls = (f"http://{address}", service.url)
            wait_until(lambda: requests.get(urls[0] + PATH, timeout=5).content == body)
            runs = [list(map(requests_a_second, urls)) for _ in range(TRIALS)]
        assert service.metric('dreidel_cache_lookups_total{result="miss"}') == 2  # with the warm-up
    bare, ours = map(max, zip(*runs, strict=True))
    heading(f"an answer of {len(body):,} bytes", "requests a second", "share")
    row("a bare Flask route", f"{bare:,.0f}", 1)
    row("a cache hit in Redis", f"{ours:,.0f}", f"{ours / bare:.2f}")


if __name__ == "__main__":
    if sys.argv[1:]:
        serve_bare(*sys.argv[1:])
    else:
        harness.describe_machine()
        with harness.scratch_folder() as scratch:
            compare(scratch)
