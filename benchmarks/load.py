"""A minute of mixed traffic from 64 connections on loopback, with Redis killed midway.

It fails on a wrong answer, on any 5xx but the stated 503, or if memory grows.
"""

import json
import random
import resource
import statistics
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests

from benchmarks import harness
from benchmarks.harness import CORES, heading, megabytes, row
from tests.support.processes import RedisServer, wait_until

SECONDS, CONNECTIONS = 60, 64
REDIS_DOWN = range(25, 35)
MEMORY_CAP = 4 * 2**30  # of each process's data, its 128 thread stacks included
MOST_GROWTH = 1.1

MIX = {"popular": 80, "new": 10, "over budget": 5, "malformed": 5}
REFERENCE = json.loads((Path(__file__).parents[1] / "tests/support/reference.json").read_text())
GAMES = [
    case
    for case in REFERENCE
    if "mean" in case["expect"]
    and case["tolerance"] <= 1e-6
    and case["request"].get("players", len(case["request"].get("stacks", range(4)))) < 4
    and "time_limit_minutes" not in case["request"]
]


def is_right(odds, case):
    mean, truth = odds["length"]["spins"]["mean"], case["expect"]["mean"]
    return abs(mean["value"] - truth) <= mean["margin"] + case["tolerance"] * max(truth, 1)


def send_one(http, url, kind, chance):
    """The response, and whether it is one that this kind of request may get."""
    case = chance.choice(GAMES)
    novelty = {"seconds_per_spin": round(chance.uniform(1, 600), 6)}
    body = {
        "popular": json.dumps(case["request"]),
        "new": json.dumps(case["request"] | novelty),
        "over budget": json.dumps({"players": 9, "method": "exact"} | novelty),
        "malformed": chance.choice(['{"players": ', "[" * 5000, '{"player": 2}', " " * 70_000]),
    }[kind]
    response = http.post(f"{url}/v1/odds", data=body, timeout=60)
    answer = response.json()
    if response.status_code == 503:
        return response, answer["code"] == "busy" and "Retry-After" in response.headers
    if kind == "over budget":
        return response, answer.get("code") == "over_budget"
    if kind == "malformed":
        return response, response.status_code in (400, 413, 422)
    return response, response.ok and is_right(answer, case)


def keep_asking(url, seed, stop_at):
    chance, outcomes = random.Random(seed), []
    with requests.Session() as http:
        while (started := time.monotonic()) < stop_at:
            (kind,) = chance.choices(list(MIX), list(MIX.values()))
            response, is_allowed = send_one(http, url, kind, chance)
            assert is_allowed, (kind, response.status_code, response.text[:500])
            outcomes.append((kind, response.status_code, time.monotonic() - started))
    return outcomes


def run(service, redis):
    wait_until(lambda: len(service.children()) == len(CORES))
    processes, memory = service.children(), []
    for pid in processes:
        resource.prlimit(pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    started = time.monotonic()
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        clients = [
            pool.submit(keep_asking, service.url, seed, started + SECONDS)
            for seed in range(CONNECTIONS)
        ]
        for second in range(SECONDS):
            time.sleep(max(0, started + second - time.monotonic()))
            memory.append(sum(map(megabytes, processes)))
            if second == REDIS_DOWN.start:
                redis.kill()
            if second == REDIS_DOWN.stop:
                redis.start()
    report([outcome for client in clients for outcome in client.result()])

    early, late = statistics.median(memory[10:25]), statistics.median(memory[45:])
    print(f"\nMemory: {early:.0f} MB early, {late:.0f} MB late, {max(memory):.0f} MB at most")
    assert late < early * MOST_GROWTH
    assert service.children() == processes, "a process died"
    assert redis.cache_keys(), "caching did not resume"


def report(outcomes):
    statuses, seconds = defaultdict(Counter), defaultdict(list)
    for kind, status, took in outcomes:
        statuses[kind][status] += 1
        seconds[kind].append(took)
    heading("requests", "statuses", "median ms", "99th percentile ms")
    for kind in MIX:
        counts = ", ".join(f"{status}: {n:,}" for status, n in sorted(statuses[kind].items()))
        cuts = statistics.quantiles(seconds[kind], n=100)
        row(kind, counts, f"{1000 * cuts[49]:,.0f}", f"{1000 * cuts[98]:,.0f}")


if __name__ == "__main__":
    harness.describe_machine()
    with (
        harness.scratch_folder() as folder,
        RedisServer(folder) as redis_server,
        harness.serving(len(CORES), REDIS_URL=redis_server.url) as running,
    ):
        run(running, redis_server)
