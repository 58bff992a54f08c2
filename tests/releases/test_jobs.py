"""The jobs that each release left in Redis outlive an upgrade."""

import base64
import json

import pytest

from tests.support.checks import mean_spins
from tests.support.processes import wait_until
from tests.support.releases import RELEASES, recorded

pytestmark = pytest.mark.medium

QUEUE = "rq:queue:dreidel-odds"


@pytest.fixture(params=RELEASES)
def stored(request, redis_server):
    jobs = recorded(request.param, "jobs")
    for key, dumped in jobs["keys"].items():
        redis_server.client.restore(key, 0, base64.b64decode(dumped))
    return jobs


def test_what_was_finished_opens_and_is_found_by_its_request(make_client, redis_server, stored):
    client, finished = make_client(redis_url=redis_server.url), stored["finished"]
    assert client.get(f"/v1/jobs/{finished['answer']['id']}").json == finished["answer"]
    assert client.post("/v1/jobs", json=finished["request"]).json == finished["answer"]


def test_what_was_queued_is_run(make_client, redis_server, start_worker, stored):
    client, queued = make_client(redis_url=redis_server.url), stored["queued"]
    (ticket,) = redis_server.client.lrange(QUEUE, 0, -1)
    assert client.post("/v1/jobs", json=queued["request"]).json["id"] == queued["id"]

    start_worker(redis_server.url).wait_until_listening()
    odds = wait_until(lambda: client.get(f"/v1/jobs/{queued['id']}").json["result"])
    assert odds["variant"] == queued["odds"]["variant"]
    assert odds["length"].keys() == queued["odds"]["length"].keys()
    assert mean_spins(odds) == pytest.approx(mean_spins(queued["odds"]))
    record = json.loads(redis_server.client.get(f"dreidel-odds:job:{queued['id']}"))
    assert record["ticket"] == ticket.decode(), "the release's own ticket did not run"


def test_what_was_queued_can_be_cancelled(make_client, redis_server, stored):
    assert redis_server.client.llen(QUEUE) == 1
    client = make_client(redis_url=redis_server.url)
    assert client.delete(f"/v1/jobs/{stored['queued']['id']}").json["status"] == "cancelled"
    assert redis_server.client.llen(QUEUE) == 0
