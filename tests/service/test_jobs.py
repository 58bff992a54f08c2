"""The same tests for jobs on threads and for jobs on RQ."""

from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from tests.support.checks import mean_spins, require_redis
from tests.support.processes import RedisServer, Service, Worker, wait_until

SETTINGS = {"DREIDEL_MAX_QUEUE": 3, "DREIDEL_JOB_SECONDS": 4, "DREIDEL_RATE_LIMIT": "off"}
LONG = {"method": "simulate", "games": 200_000_000}


@pytest.fixture(scope="module", params=["threads", "rq"])
def service(request, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("jobs"), dict(SETTINGS)
    with ExitStack() as stack:
        if request.param == "rq":
            require_redis()
            url = settings["REDIS_URL"] = stack.enter_context(RedisServer(folder)).url
            stack.enter_context(Worker(folder, url, **SETTINGS)).wait_until_listening()
        yield stack.enter_context(Service(folder, **settings))


def submit(service, fields):
    response = service.post("/v1/jobs", json=fields)
    assert response.status_code == 202, response.text
    return response.headers["Location"]


def wait_for(service, location, status):
    return wait_until(lambda: (job := service.get(location).json())["status"] == status and job)


def test_a_job_answers_what_a_request_cannot_and_then_expires(service):
    fields = {"pieces": 12, "method": "exact"}
    assert service.post("/v1/odds", json=fields).json()["code"] == "over_budget"
    location = submit(service, fields)
    job = wait_for(service, location, "done")
    assert (job["progress"], job["problem"], job["result"]["method"]) == (1, None, "exact")
    simulated = service.get("/v1/odds?pieces=12&method=simulate&games=100000").json()
    assert mean_spins(job["result"]) == pytest.approx(mean_spins(simulated), rel=0.01)
    assert 0 < (datetime.fromisoformat(job["expires_at"]) - datetime.now(UTC)).total_seconds() <= 4
    assert service.post("/v1/jobs", json={"players": 4.0, **fields}).json() == job
    wait_until(lambda: service.get(location).status_code == 404)


def test_a_job_s_result_is_an_odds_answer(service):
    fields = {"stacks": [4, 0, 5], "out": [2], "pot": 3, "method": "simulate", "games": 500}
    job = wait_for(service, submit(service, fields), "done")
    assert job["result"] == service.post("/v1/odds", json=fields).json()


def test_progress_moves_and_cancelling_frees_the_worker(service):
    location = submit(service, LONG)
    first = wait_until(lambda: service.get(location).json()["progress"])
    wait_until(lambda: first < service.get(location).json()["progress"] < 1)
    assert service.request("DELETE", location).json()["status"] == "cancelled"
    wait_for(service, submit(service, {"players": 2}), "done")
    assert service.get(location).json()["status"] == "cancelled"

    assert submit(service, LONG) == location
    wait_for(service, location, "running")
    service.request("DELETE", location)


def test_a_failed_job_gives_its_reason_and_can_be_submitted_again(service):
    fields = {"players": 9, "method": "exact", "fractions": True}
    job = wait_for(service, submit(service, fields), "failed")
    assert (job["result"], job["problem"]["code"]) == (None, "over_budget")
    assert service.post("/v1/jobs", json=fields).json()["status"] == "queued"
    wait_for(service, f"/v1/jobs/{job['id']}", "failed")


def test_the_queue_is_bounded(service):
    locations = [submit(service, LONG | {"seed": seed}) for seed in (1, 2, 3)]
    assert service.metric("dreidel_queue_depth") == 3
    refused = service.post("/v1/jobs", json=LONG | {"seed": 4})
    assert (refused.status_code, refused.json()["code"]) == (503, "busy")
    assert "Retry-After" in refused.headers
    assert submit(service, LONG | {"seed": 3}) == locations[-1]
    for location in reversed(locations):
        service.request("DELETE", location)
    assert service.metric("dreidel_queue_depth") == 0


def test_bad_requests_and_unknown_jobs(service):
    assert service.post("/v1/jobs", json={"players": 1}).json()["code"] == "invalid_field"
    for method in ("GET", "DELETE"):
        assert service.request(method, "/v1/jobs/nothing").json()["code"] == "not_found"
