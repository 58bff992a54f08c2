"""Jobs when their workers, or Redis, go away."""

import json
import signal
import subprocess
import time
import zlib
from itertools import count
from pathlib import Path

import pytest

from dreidel_odds.server.jobs.lifecycle import LOST_AFTER_SECONDS
from dreidel_odds.server.worker import BEAT_SECONDS
from tests.support.checks import require_redis
from tests.support.processes import RedisServer, Service, wait_until

FEW_SECONDS = {"method": "simulate", "games": 3_000_000}
STORED = Path(__file__).with_name("job_format_1.json")


def status_of(service, location):
    return service.get(location).json().get("status")


def fall_silent(redis_server, location):
    """Age a record, in place of waiting for its heartbeat to be missed."""
    key = f"dreidel-odds:job:{location.rsplit('/', 1)[1]}"
    record = json.loads(redis_server.client.get(key))
    record["seen_at"] -= LOST_AFTER_SECONDS
    redis_server.client.set(key, json.dumps(record))


def start_running(service, fields=FEW_SECONDS):
    location = service.post("/v1/jobs", json=fields).headers["Location"]
    wait_until(lambda: status_of(service, location) == "running")
    return location


@pytest.fixture(scope="module")
def durable_redis(tmp_path_factory):
    require_redis()
    options = ("--appendonly", "yes", "--appendfsync", "always")
    with RedisServer(tmp_path_factory.mktemp("redis"), *options) as running:
        yield running


@pytest.fixture
def redis_server(durable_redis):
    """Running and empty, whatever the last test did to it."""
    durable_redis.kill()
    durable_redis.start()
    durable_redis.client.flushall()
    return durable_redis


@pytest.fixture(scope="module")
def shared_service(durable_redis, tmp_path_factory):
    settings = {"REDIS_URL": durable_redis.url, "DREIDEL_CPUS": 1, "DREIDEL_RATE_LIMIT": "off"}
    with Service(tmp_path_factory.mktemp("service"), **settings) as running:
        yield running


@pytest.fixture
def service(shared_service, redis_server):
    wait_until(lambda: shared_service.get("/readyz").json()["cache"] == "redis")
    return shared_service


@pytest.fixture
def worker(start_worker, redis_server):
    return start_worker(redis_server.url).wait_until_listening()


def test_a_killed_worker_s_job_runs_again_within_two_minutes(
    service, worker, start_worker, redis_server
):
    location = start_running(service)
    worker.kill()
    start_worker(redis_server.url)
    wait_until(lambda: status_of(service, location) == "done", seconds=120)


def test_with_no_worker_left_jobs_fail_and_new_ones_are_refused(service, worker, redis_server):
    locations = [start_running(service), service.post("/v1/jobs", json={}).headers["Location"]]
    worker.kill()
    seeds = count()
    wait_until(lambda: time.sleep(1) or not service.post("/v1/jobs", json={"seed": next(seeds)}).ok)
    for location in locations:
        fall_silent(redis_server, location)
        job = service.get(location).json()
        assert (job["status"], job["problem"]["code"]) == ("failed", "worker_lost")


def test_a_job_that_keeps_killing_its_process_fails(service, worker, redis_server):
    location = start_running(service, FEW_SECONDS | {"games": 200_000_000})
    for outcome in ("running", "failed"):
        worker.kill_children()
        fall_silent(redis_server, location)
        wait_until(lambda outcome=outcome: status_of(service, location) == outcome)
    assert "died 2 times" in service.get(location).json()["problem"]["detail"]


def test_sigterm_lets_a_worker_finish_its_job(service, worker):
    location = start_running(service)
    worker.process.send_signal(signal.SIGTERM)
    assert worker.process.wait(60) == 0
    assert status_of(service, location) == "done"
    assert service.post("/v1/jobs", json={}).status_code == 503
    assert worker.log_lines()


def test_a_worker_has_no_listening_thread_to_wait_for_when_it_stops(worker, redis_server):
    """RQ's own can miss the word to stop, and then holds the exit up for a minute."""
    assert redis_server.client.pubsub_channels() == []
    worker.process.terminate()
    assert worker.process.wait(30) == 0


def test_sigterm_stops_a_worker_that_is_waiting_for_redis(worker, redis_server):
    redis_server.kill()
    wait_until(lambda: "trying again" in worker.log or "retrying" in worker.log)
    worker.process.terminate()
    assert worker.process.wait(30) == 0
    assert worker.log_lines()


def test_a_worker_stays_with_its_job_when_stopped_while_redis_is_down(
    service, worker, redis_server
):
    location = start_running(service)
    redis_server.kill()
    worker.process.terminate()
    with pytest.raises(subprocess.TimeoutExpired):
        worker.process.wait(BEAT_SECONDS + 1)
    redis_server.start()
    assert worker.process.wait(60) == 0
    assert wait_until(lambda: status_of(service, location)) == "done"


def test_jobs_are_json_that_redis_cannot_evict(service, worker, redis_server):
    start_running(service)
    job_id, store = service.post("/v1/jobs", json={}).json()["id"], redis_server.client
    record = json.loads(store.get(f"dreidel-odds:job:{job_id}"))
    assert (record["format"], record["status"]) == (1, "queued")
    ticket = f"rq:job:{record['ticket']}"
    assert job_id in json.loads(zlib.decompress(store.hget(ticket, "data")))[2]
    for key in (f"dreidel-odds:job:{job_id}", ticket, "rq:queue:dreidel-odds"):
        assert store.ttl(key) == -1


def test_jobs_and_workers_outlast_a_restart_of_redis(service, worker, redis_server):
    locations = [start_running(service), service.post("/v1/jobs", json={}).headers["Location"]]
    redis_server.kill()
    for response in (service.get(locations[0]), service.post("/v1/jobs", json={"players": 2})):
        assert (response.status_code, response.json()["code"]) == (503, "busy")
    redis_server.start()
    for location in locations:
        wait_until(lambda location=location: status_of(service, location) == "done", seconds=120)


def test_a_record_of_format_1_opens_whole(make_client, redis_server):
    """The file is as the first release wrote it. Never regenerate it."""
    record, client = json.loads(STORED.read_text()), make_client(redis_url=redis_server.url)
    key = f"dreidel-odds:job:{record['id']}"
    redis_server.client.set(key, STORED.read_text())
    job = client.get(f"/v1/jobs/{record['id']}").json
    assert (job["status"], job["result"]) == ("done", record["result"])
    assert client.post("/v1/jobs", json=record["request"]).json == job

    redis_server.client.set(key, newer := json.dumps(record | {"format": 2}))
    assert client.post("/v1/jobs", json=record["request"]).status_code == 503
    assert redis_server.client.get(key).decode() == newer
