"""Two minutes of mixed traffic, slow clients and jobs on loopback, while Redis and a worker fail.

It fails on a wrong answer, a lost job, any 5xx but the stated 503, a stalled request that is kept
too long, or if memory grows. Then come crowds of visitors to the page.
"""

import resource
import statistics
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor

from benchmarks import harness
from benchmarks.harness import CORES, heading, megabytes, row
from benchmarks.load import clients, crowd
from dreidel_odds.server.serve import TIDY_SECONDS
from tests.support.processes import RedisPair, Worker, wait_until

SECONDS, CONNECTIONS = 60, 64
SETTINGS = {"DREIDEL_CLIENT_SHARE": 1, "DREIDEL_TRUSTED_PROXIES": 1}
MEMORY_CAP = 12 * 2**30  # of each process's data, where 1,000 untouched thread stacks are 8 GB
MOST_GROWTH, LONGEST_STALL_SECONDS = 1.1, 15


def faults(redis, worker):
    """What goes wrong at which second."""
    return {
        12: redis.demote,
        16: redis.point_at_primary,
        28: worker.process.terminate,
        40: lambda: redis.primary.kill(),  # by then the other server
        48: lambda: redis.primary.start(),
    }


def run(service, redis, worker):
    """One minute, with every fault. Returns the megabytes that are held once all is quiet."""
    processes, memory, schedule = service.children(), [], faults(redis, worker)
    started = time.monotonic()
    with ThreadPoolExecutor(CONNECTIONS + 3) as pool:

        def start(client, *arguments):
            return pool.submit(client, service, started + SECONDS, *arguments)

        askers = [start(clients.keep_asking) for _ in range(CONNECTIONS)]
        askers.append(start(clients.keep_lingering))
        staller, submitter = start(clients.keep_stalling), start(clients.keep_submitting)
        for second in range(SECONDS):
            time.sleep(max(0, started + second - time.monotonic()))
            memory.append(sum(map(megabytes, processes)))
            if fault := schedule.get(second):
                fault()

    report([outcome for asker in askers for outcome in asker.result()])
    waves, jobs = staller.result(), submitter.result()
    print(f"\nStalled: {len(waves)} waves of {clients.STALLED}, gone within {max(waves):.1f} s")
    print(f"Jobs: {jobs[202]} accepted, all done and right; {jobs[503]} refused as busy")
    time.sleep(2 * TIDY_SECONDS + 2)
    at_rest = sum(map(megabytes, processes))
    print(f"Memory: {max(memory):.0f} MB at most, and {at_rest:.0f} MB afterwards")
    assert jobs[202] > 0
    assert service.children() == processes, "a process died"
    assert "read only replica" in service.log, "the failover went unnoticed"
    assert service.get("/readyz").json()["cache"] == "redis"
    assert max(waves) < LONGEST_STALL_SECONDS
    return at_rest


def run_twice(service, redis, folder):
    """The first minute fills each process's caches. A leak shows in the next."""
    wait_until(lambda: len(service.children()) == len(CORES))
    for pid in service.children():
        resource.prlimit(pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    clients.ask_everything(service)
    held = []
    for _ in range(2):
        with Worker(folder, redis.url) as worker:
            held.append(run(service, redis, worker.wait_until_listening()))
    assert held[1] < held[0] * MOST_GROWTH


def report(outcomes):
    statuses, seconds = defaultdict(Counter), defaultdict(list)
    for kind, status, took in outcomes:
        statuses[kind][status] += 1
        seconds[kind].append(took)
    heading("requests", "statuses", "median ms", "99th percentile ms")
    for kind in sorted(statuses, key=lambda kind: -statuses[kind].total()):
        counts = ", ".join(f"{status}: {n:,}" for status, n in sorted(statuses[kind].items()))
        cuts = statistics.quantiles(seconds[kind], n=100, method="inclusive")
        row(kind, counts, f"{1000 * cuts[49]:,.0f}", f"{1000 * cuts[98]:,.0f}")


def main():
    harness.describe_machine()
    with (
        harness.scratch_folder() as folder,
        RedisPair("--appendonly", "yes", "--appendfsync", "always") as redis,
        Worker(folder, redis.url) as survivor,
        harness.serving(len(CORES), REDIS_URL=redis.url, **SETTINGS) as service,
    ):
        survivor.wait_until_listening()
        run_twice(service, redis, folder)
        crowd.check_crowds(service)


if __name__ == "__main__":
    main()
