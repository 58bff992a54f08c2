"""The clients of the load run. Each asserts what it may get, and stops at `stop_at`."""

import json
import random
import time
from collections import Counter
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import requests

from tests.support.processes import wait_until
from tests.support.stalling import HALF_SENT, count_closed

MIX = {"popular": 80, "new": 10, "over budget": 5, "malformed": 5}
OVER_BUDGET = {"players": 9, "method": "exact"}
STALLED = 500
REFERENCE = json.loads((Path(__file__).parents[2] / "tests/support/reference.json").read_text())
GAMES = [
    case
    for case in REFERENCE
    if "mean" in case["expect"]
    and case["tolerance"] <= 1e-6
    and case["request"].get("players", len(case["request"].get("stacks", range(4)))) < 4
    and not any(name.endswith("_minutes") for name in case["request"])  # they go by the pace
]
_SEEDS = count(1)


def is_right(odds, case):
    mean, truth = odds["length"]["spins"]["mean"], case["expect"]["mean"]
    return abs(mean["value"] - truth) <= mean["margin"] + case["tolerance"] * max(truth, 1)


def is_busy(response):
    told_to_wait = response.status_code == 503 and "Retry-After" in response.headers
    return told_to_wait and response.json()["code"] == "busy"


def novelty(chance):
    """A new cache key for the same spins."""
    return {"seconds_per_spin": round(chance.uniform(1, 600), 6)}


def ask(http, url, kind, chance):
    """The response, and whether it is one that this kind of request may get."""
    case = chance.choice(GAMES)
    body = {
        "popular": json.dumps(case["request"]),
        "new": json.dumps(case["request"] | novelty(chance)),
        "over budget": json.dumps(OVER_BUDGET | novelty(chance)),
        "malformed": chance.choice(['{"players": ', "[" * 5000, '{"player": 2}', " " * 70_000]),
    }[kind]
    response = http.post(f"{url}/v1/odds", data=body, timeout=60)
    if is_busy(response):
        return response, True
    if kind == "over budget":
        return response, response.json().get("code") == "over_budget"
    if kind == "malformed":
        return response, response.status_code in (400, 413, 422)
    return response, response.ok and is_right(response.json(), case)


def ask_everything(service):
    """So that the run starts warm."""
    for case in GAMES:
        service.post("/v1/odds", json=case["request"])


def keep_asking(service, stop_at):
    """The kind, status and seconds of each request."""
    chance, outcomes = random.Random(next(_SEEDS)), []
    with requests.Session() as http:
        while (started := time.monotonic()) < stop_at:
            (kind,) = chance.choices(list(MIX), list(MIX.values()))
            response, is_allowed = ask(http, service.url, kind, chance)
            assert is_allowed, (kind, response.status_code, response.text[:500])
            outcomes.append((kind, response.status_code, time.monotonic() - started))
    return outcomes


def keep_lingering(service, stop_at):
    """Asks for /healthz with `Connection: close`, and then never closes."""
    request, outcomes = b"GET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n", []
    with ExitStack() as stack:
        while (started := time.monotonic()) < stop_at:
            status = stack.enter_context(service.connect(request)).recv(999).split()[1]
            assert status == b"200", status
            outcomes.append(("`/healthz`, never closing", 200, time.monotonic() - started))
            time.sleep(0.25)
    return outcomes


def keep_stalling(service, stop_at):
    """Holds half-sent requests open, in waves. The seconds that each wave lasted."""
    waves = []
    while time.monotonic() < stop_at:
        with ExitStack() as stack:
            starts = (HALF_SENT[number % len(HALF_SENT)] for number in range(STALLED))
            stalled = [stack.enter_context(service.connect(start)) for start in starts]
            started = time.monotonic()
            wait_until(lambda: count_closed(stalled) == STALLED)  # noqa: B023
            waves.append(time.monotonic() - started)
    return waves


def keep_submitting(service, stop_at):
    """Two new jobs a second. Every one that is accepted must end with the right answer."""
    chance, accepted, statuses = random.Random(next(_SEEDS)), {}, Counter()
    while time.monotonic() < stop_at:
        case = chance.choice(GAMES)
        response = service.post("/v1/jobs", json=case["request"] | novelty(chance))
        statuses[response.status_code] += 1
        if not is_busy(response):
            accepted[response.headers["Location"]] = case
        time.sleep(0.5)
    for location, case in accepted.items():
        job = wait_until_ended(service, location)
        assert job.get("status") == "done", job
        assert is_right(job["result"], case), job
    return statuses


def wait_until_ended(service, location):
    def ended():
        response = service.get(location)
        is_under_way = is_busy(response) or response.json()["status"] in ("queued", "running")
        return not is_under_way and response.json()

    return wait_until(ended, 120)
