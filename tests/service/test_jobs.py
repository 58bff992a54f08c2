"""The same tests for jobs on threads and for jobs on RQ."""

from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from dreidel_odds.server.jobs.lifecycle import MAX_ENDED
from dreidel_odds.server.jobs.queues import RqQueue
from dreidel_odds.server.redis_link import RedisLink
from tests.support.checks import assert_problem, mean_spins, require_redis
from tests.support.processes import RedisServer, Service, Worker, wait_until

SETTINGS = {
    "DREIDEL_MAX_QUEUE": 3,
    "DREIDEL_CLIENT_SHARE": 0.5,
    "DREIDEL_JOB_SECONDS": 4,
    "DREIDEL_RATE_LIMIT": "off",
    "DREIDEL_TRUSTED_PROXIES": 1,
}
ANOTHER, A_THIRD = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in (2, 3))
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


def submit(service, fields, client=None):
    response = service.post("/v1/jobs", json=fields, headers=client)
    assert response.status_code == 202, response.text
    return response.headers["Location"]


def wait_for(service, location, status):
    return wait_until(lambda: (job := service.get(location).json())["status"] == status and job, 90)


@pytest.mark.slow
def test_a_job_answers_what_a_request_cannot_and_then_expires(service):
    fields = {"pieces": 12, "method": "exact"}
    assert service.post("/v1/odds", json=fields).json()["code"] == "over_budget"
    simulated = service.get("/v1/odds?pieces=12&method=simulate&games=100000").json()
    location = submit(service, fields)
    job = wait_for(service, location, "done")
    assert (job["progress"], job["problem"], job["result"]["method"]) == (1, None, "exact")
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


def test_the_queue_is_bounded_and_so_is_each_client_s_share(service):
    locations = [submit(service, LONG | {"seed": seed}) for seed in (1, 2)]
    greedy = service.post("/v1/jobs", json=LONG | {"seed": 3})
    assert (greedy.status_code, greedy.json()["code"]) == (429, "rate_limited")
    theirs = submit(service, LONG | {"seed": 3}, ANOTHER)
    assert service.metric("dreidel_queue_depth") == 3
    refused = service.post("/v1/jobs", json=LONG | {"seed": 4}, headers=A_THIRD)
    assert (refused.status_code, refused.json()["code"]) == (503, "busy")
    assert "Retry-After" in greedy.headers.keys() & refused.headers.keys()
    assert submit(service, LONG | {"seed": 2}) == locations[-1]
    service.request("DELETE", theirs, headers=ANOTHER)
    for location in reversed(locations):
        service.request("DELETE", location)
    assert service.metric("dreidel_queue_depth") == 0


def test_a_job_is_cancelled_only_when_no_client_wants_it(service):
    def status_after_cancelling(location, client):
        return service.request("DELETE", location, headers=client).json()["status"]

    in_front = submit(service, LONG | {"seed": 5})
    shared = submit(service, {"players": 2, "pieces": 2})
    assert submit(service, {"players": 2, "pieces": 2}, ANOTHER) == shared
    assert [status_after_cancelling(shared, each) for each in (None, None, A_THIRD)] == [
        "queued"
    ] * 3

    submit(service, LONG | {"seed": 5}, ANOTHER)
    assert status_after_cancelling(in_front, ANOTHER) in ("queued", "running")
    assert status_after_cancelling(in_front, None) == "cancelled"
    assert wait_for(service, shared, "done")["result"]


def test_a_client_s_share_of_the_results_is_bounded_and_none_is_dropped_for_it(
    make_client, redis_server
):
    RqQueue(RedisLink(redis_server.url)).report_alive("a worker that takes nothing")
    client = make_client(redis_url=redis_server.url, client_share=2 / MAX_ENDED, max_queue=5000)
    locations = [client.post("/v1/jobs", json={"seed": seed}).location for seed in (1, 2)]
    for location in locations:
        client.delete(location)
    refused = client.post("/v1/jobs", json={"seed": 3})
    assert_problem(refused, 429, "rate_limited")
    assert "2 of the results" in refused.json["detail"]
    assert all(client.get(location).status_code == 200 for location in locations)
    elsewhere = {"REMOTE_ADDR": "192.0.2.2"}
    assert client.post("/v1/jobs", json={"seed": 3}, environ_base=elsewhere).status_code == 202


def test_bad_requests_and_unknown_jobs(service):
    assert service.post("/v1/jobs", json={"players": 1}).json()["code"] == "invalid_field"
    for method in ("GET", "DELETE"):
        assert service.request(method, "/v1/jobs/nothing").json()["code"] == "not_found"
