"""Real Redis servers, services and workers on loopback, for tests and benchmarks."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import redis
import requests

COMMAND = str(Path(sys.executable).with_name("dreidel-odds"))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    """The first true value of a condition."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError, redis.ConnectionError):
            if value := condition():
                return value
        time.sleep(0.03)
    raise TimeoutError(f"Still false after {seconds} s")


def environment(**settings):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name != "REDIS_URL" and not name.startswith("DREIDEL_")
    }
    return inherited | {name: str(value) for name, value in settings.items()}


class Process:
    def __init__(self, command, log_path, **settings):
        self._command, self._log_path, self._settings = command, log_path, settings
        self.start()

    def start(self):
        with self._log_path.open("a") as log:
            self.process = subprocess.Popen(
                self._command, stdout=log, stderr=log, env=environment(**self._settings)
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return self._log_path.read_text()

    def log_lines(self):
        return [json.loads(line) for line in self.log.splitlines()]

    def children(self):
        listing = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True)
        return [int(pid) for pid in listing.stdout.split()]

    def kill_children(self):
        for pid in self.children():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def kill(self):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGSTOP)  # so that it replaces no child
            self.kill_children()
            self.process.kill()
        self.process.wait()


class RedisServer(Process):
    def __init__(self, folder, *options, password=None):
        port = free_port()
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url)
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        command += ["--dir", str(folder), "--requirepass", password or "", *options]
        super().__init__(command, folder / f"redis-{port}.log")

    def start(self):
        super().start()
        wait_until(self.client.ping)

    def cache_keys(self):
        return self.client.keys("dreidel-odds:cache:*")


class Service(Process):
    def __init__(self, folder, command=COMMAND, **settings):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self._prefix = settings.get("SCRIPT_NAME", "")
        arguments = [command, "serve", "--port", str(port)]
        super().__init__(arguments, folder / f"service-{port}.log", TMPDIR=folder, **settings)

    def start(self):
        super().start()
        wait_until(lambda: self.process.poll() is not None or self.get("/readyz").ok, 180)
        assert self.process.poll() is None, self.log

    def request(self, method, path, **options):
        return requests.request(method, self.url + self._prefix + path, timeout=60, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, **options):
        return self.request("POST", path, **options)

    def metric(self, series):
        lines = self.get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(series))


class Worker(Process):
    def __init__(self, folder, redis_url, **settings):
        log_path = folder / f"worker-{time.monotonic_ns()}.log"
        super().__init__([COMMAND, "worker"], log_path, REDIS_URL=redis_url, **settings)

    def wait_until_listening(self):
        wait_until(lambda: "cleaning registries" in self.log, 180)
        time.sleep(0.2)  # its first heartbeat follows that line
        return self
