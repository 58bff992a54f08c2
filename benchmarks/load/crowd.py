"""A crowd of visitors to the page, each with a new game, who read it from top to bottom."""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import requests

from benchmarks.harness import CORES, heading, row
from benchmarks.load.clients import is_busy
from benchmarks.visits import GAMES, record_visit

SECONDS, SIZES = 30, (2, 8, 32)


class Visit(NamedTuple):
    seconds_to_headline: float
    was_whole: bool


def visit(http, url, questions, chance):
    """A visitor who is told that the service is busy waits as asked, and then leaves."""
    started, seconds = time.monotonic(), []
    pace = {"seconds_per_spin": round(chance.uniform(7.5, 8.5), 6)}
    for path, fields in questions:
        response = http.get(url + path, params=fields | pace, timeout=60)
        seconds.append(time.monotonic() - started)
        if is_busy(response):
            time.sleep(int(response.headers["Retry-After"]))
            return Visit(seconds[0], False)
        assert response.ok, (path, response.text[:500])
    return Visit(seconds[0], True)


def keep_visiting(url, pages, stop_at, seed):
    chance, visits = random.Random(seed), []
    with requests.Session() as http:
        while time.monotonic() < stop_at:
            visits.append(visit(http, url, chance.choice(pages), chance))
    return visits


def send_crowds(service):
    pages = [record_visit(service, rules) for rules in GAMES.values()]
    heading(
        "visitors at once", "whole visits a minute, a core", "turned away", "headline, median s"
    )
    for size in SIZES:
        started = time.monotonic()
        with ThreadPoolExecutor(size) as pool:
            crowd = [
                pool.submit(keep_visiting, service.url, pages, started + SECONDS, f"{size}-{n}")
                for n in range(size)
            ]
        minutes = (time.monotonic() - started) / 60
        visits = [each for visitor in crowd for each in visitor.result()]
        whole = sum(each.was_whole for each in visits)
        headline = statistics.median(each.seconds_to_headline for each in visits)
        rate = f"{whole / minutes / len(CORES):.0f}"
        row(size, rate, f"{1 - whole / len(visits):.0%}", f"{headline:.2f}")
        assert whole, "the crowd kept everyone from finishing"
