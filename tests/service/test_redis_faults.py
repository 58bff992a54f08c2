"""Whatever happens to Redis, an odds request gets the right answer."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.support.checks import mean_spins
from tests.support.processes import wait_until

HIT, MISS = "dreidel-odds; hit", "dreidel-odds; fwd=miss"
SEEDS = count(1)


def ask(service, seed=0):
    """An exact answer ignores its seed, so each seed is a new key for the same figure."""
    response = service.get(f"/v1/odds?players=2&seed={seed}")
    assert response.status_code == 200, response.text
    assert mean_spins(response.json()) == pytest.approx(180.973925361)
    return response.headers["Cache-Status"]


def assert_caching_resumes(service, redis_server):
    before = set(redis_server.cache_keys())
    wait_until(lambda: ask(service, next(SEEDS)) and set(redis_server.cache_keys()) - before)
    wait_until(lambda: service.get("/readyz").json()["cache"] == "redis")


@pytest.fixture
def service(start_service, redis_server):
    return start_service(REDIS_URL=redis_server.url, DREIDEL_RATE_LIMIT="100000/minute")


def test_entries_are_versioned_shared_and_mortal(service, start_service, redis_server):
    assert ask(service) == MISS
    assert ask(start_service(REDIS_URL=redis_server.url)) == HIT
    (key,) = redis_server.cache_keys()
    assert key.startswith(b"dreidel-odds:cache:v1.")
    assert 0 < redis_server.client.ttl(key) <= 7 * 86_400


def test_dead_at_the_start(start_service, redis_server):
    redis_server.kill()
    service = start_service(REDIS_URL=redis_server.url)
    assert ask(service) == MISS
    assert service.get("/readyz").json()["cache"] == "redis_down"
    assert service.get("/metrics").ok
    assert service.post("/v1/jobs", json={}).status_code == 503
    redis_server.start()
    assert_caching_resumes(service, redis_server)


def test_killed_under_load(service, redis_server):
    with ThreadPoolExecutor(8) as pool:
        answers = [pool.submit(ask, service, number % 150) for number in range(600)]
        answers[100].result()
        redis_server.kill()
        assert not answers[-1].done()
        assert all(answer.result() for answer in answers)
    redis_server.start()
    assert_caching_resumes(service, redis_server)


def test_frozen(start_service, redis_server):
    service = start_service(REDIS_URL=redis_server.url, DREIDEL_CPUS=1)
    ask(service)
    redis_server.process.send_signal(signal.SIGSTOP)
    ask(service)
    started = time.monotonic()
    for _ in range(40):
        ask(service)
    assert time.monotonic() - started < 10, "waiting on Redis each time would take 20 s or more"
    assert service.post("/v1/jobs", json={}).status_code == 503
    redis_server.process.send_signal(signal.SIGCONT)
    assert_caching_resumes(service, redis_server)


def test_out_of_memory(service, redis_server):
    ask(service)
    redis_server.client.config_set("maxmemory", 1)
    assert (ask(service), ask(service, seed=1)) == (HIT, MISS)
    assert service.post("/v1/jobs", json={}).status_code == 503
    redis_server.client.config_set("maxmemory", 0)
    assert_caching_resumes(service, redis_server)


def test_a_cut_off_or_foreign_entry_is_a_miss_and_is_replaced(service, redis_server):
    store = redis_server.client
    service.get("/v1/odds?players=3")
    (other_key,) = redis_server.cache_keys()
    ask(service)
    (key,) = set(redis_server.cache_keys()) - {other_key}
    whole = store.get(key)
    for spoiled in (
        whole[:-40],
        whole.replace(b"180.9", b"181.9"),
        store.get(other_key),
        b"{}",
        b"",
    ):
        store.set(key, spoiled)
        assert (ask(service), ask(service)) == (MISS, HIT)
    store.delete(key)
    store.rpush(key, "a list")
    assert (ask(service), ask(service)) == (MISS, HIT)


@pytest.mark.parametrize("is_right", [True, False])
def test_the_password_reaches_no_log_or_response(
    start_redis, start_service, start_worker, is_right
):
    redis_server = start_redis(password="latkes-right")
    url = redis_server.url if is_right else redis_server.url.replace("right", "wrong")
    worker, service = start_worker(url), start_service(REDIS_URL=url)
    wait_until(lambda: "ready for jobs" in worker.log)
    seen = []
    for _ in range(2):
        ask(service)
        seen += [service.get(path).text for path in ("/readyz", "/metrics", "/v1/jobs/x")]
        redis_server.kill()
    wait_until(lambda: "Redis is down" in service.log and "Redis" in worker.log)
    assert "latkes" not in "".join([*seen, service.log, worker.log])
