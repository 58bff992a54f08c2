"""Prometheus metrics. Under gunicorn the processes write to a folder, which a scrape adds up."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from dreidel_odds.errors import Busy

_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class Metrics:
    def __init__(self, queue_depth: Callable[[], int]) -> None:
        self.is_counting = True
        self._scraped = own = CollectorRegistry()
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            self._scraped = CollectorRegistry()
            MultiProcessCollector(self._scraped)  # type: ignore[no-untyped-call]
        self._scraped.register(_QueueDepth(queue_depth))

        self._requests = Counter(
            "dreidel_requests", "Requests answered.", ["route", "method", "status"], registry=own
        )
        self._latency = Histogram(
            "dreidel_request_seconds", "Time to answer.", ["route"], buckets=_SECONDS, registry=own
        )
        self._lookups = Counter(
            "dreidel_cache_lookups", "Cache hits and misses.", ["result"], registry=own
        )
        self._compute = Histogram(
            "dreidel_compute_seconds",
            "Time spent computing an answer.",
            ["question", "method"],
            buckets=_SECONDS,
            registry=own,
        )
        self._slots = Gauge(
            "dreidel_slots_in_use",
            "Computations running.",
            multiprocess_mode="livesum",
            registry=own,
        )

    def count_request(self, route: str, method: str, status: int, seconds: float) -> None:
        if self.is_counting:
            self._requests.labels(route, method, status).inc()
            self._latency.labels(route).observe(seconds)

    def count_lookup(self, result: str) -> None:
        if self.is_counting:
            self._lookups.labels(result).inc()

    @contextmanager
    def computing(self, question: str) -> Iterator[dict[str, str]]:
        """Times a computation. Set `method` in what this yields, once it is known."""
        labels, started = {"question": question, "method": "refused"}, time.perf_counter()
        if not self.is_counting:
            yield labels
            return
        try:
            with self._slots.track_inprogress():
                yield labels
        finally:
            self._compute.labels(**labels).observe(time.perf_counter() - started)

    def exposition(self) -> bytes:
        return generate_latest(self._scraped)


class _QueueDepth(Collector):
    def __init__(self, read: Callable[[], int]) -> None:
        self._read = read

    def collect(self) -> Iterator[GaugeMetricFamily]:
        with suppress(Busy):  # with Redis down it is unknown, not 0
            yield GaugeMetricFamily("dreidel_queue_depth", "Jobs queued or running.", self._read())
