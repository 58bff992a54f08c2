"""A crowd of visitors to the page, each with a new game, who read it from top to bottom.

The service must trust one proxy, since that is how each visitor gets an address of their own.
"""

import random
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from ipaddress import IPv4Address

import requests

from benchmarks.harness import heading, row
from benchmarks.load.clients import is_busy
from benchmarks.visits import GAMES, record_visit

SETTLING_SECONDS, SECONDS, SIZES = 10, 60, (2, 32)
RETRIES = 10  # for each question, as the page has it
LEAST_SHARE, SLOWEST_HEADLINE = 0.8, 2


@dataclass
class Visit:
    requests: int = 0
    seconds_to_headline: float | None = None
    """For the request that was let in."""
    finished: float = 0
    """When it had its last answer, if it did."""


def visit(http, url, questions, chance, closing):
    """With no pause, but for waiting as long as a busy service says."""
    pace, seen = {"seconds_per_spin": round(chance.uniform(7.5, 8.5), 6)}, Visit()
    http.headers["X-Forwarded-For"] = str(IPv4Address("10.0.0.0") + chance.randrange(2**24))
    for path, fields in questions:
        for _ in range(1 + RETRIES):
            started, seen.requests = time.monotonic(), seen.requests + 1
            response = http.get(url + path, params=fields | pace, timeout=60)
            if not is_busy(response) or closing.wait(int(response.headers["Retry-After"])):
                break
        if is_busy(response) or closing.is_set():
            return seen
        assert response.ok, (path, response.text[:500])
        seen.seconds_to_headline = seen.seconds_to_headline or time.monotonic() - started
    seen.finished = time.monotonic()
    return seen


def keep_visiting(url, pages, closing, seed):
    chance, visits = random.Random(seed), []
    while not closing.is_set():
        with requests.Session() as http:
            visits.append(visit(http, url, pages[len(visits) % len(pages)], chance, closing))
    return visits


def send_crowd(service, pages, size):
    """All the visits, and how many were finished in the time that counts.

    That begins with visits under way, since it also ends with some.
    """
    closing, counted_from = threading.Event(), time.monotonic() + SETTLING_SECONDS
    with ThreadPoolExecutor(size) as pool:
        crowd = [
            pool.submit(keep_visiting, service.url, pages[:: (-1) ** n], closing, f"{size}-{n}")
            for n in range(size)
        ]
        time.sleep(SETTLING_SECONDS + SECONDS)
        closing.set()
    visits = [each for visitor in crowd for each in visitor.result()]
    return visits, sum(each.finished > counted_from for each in visits)


def send_crowds(service):
    """The largest crowd's whole visits as a share of the smallest's, and its slowest headline."""
    pages, rates = [record_visit(service, rules) for rules in GAMES.values()], []
    columns = "whole visits a minute", "requests for each", "headline, median s", "slowest"
    heading("visitors at once", *columns)
    for size in SIZES:
        visits, counted = send_crowd(service, pages, size)
        whole = sum(each.finished > 0 for each in visits)
        asked = sum(each.requests for each in visits) / max(whole, 1)
        headlines = [each.seconds_to_headline for each in visits if each.seconds_to_headline]
        rates.append(counted * 60 / SECONDS)
        seconds = f"{statistics.median(headlines):.2f}", f"{max(headlines):.2f}"
        row(size, f"{rates[-1]:.0f}", f"{asked:.1f}", *seconds)
    return rates[-1] / rates[0], max(headlines)


def check_crowds(service):
    share, slowest_headline = send_crowds(service)
    assert share >= LEAST_SHARE
    assert slowest_headline <= SLOWEST_HEADLINE
