from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.processes import wait_until

SECONDS_OF_WORK = "/v1/odds?method=simulate&games=4000000"


def wait_for_computations(service, count):
    wait_until(lambda: service.metric("dreidel_slots_in_use") == count)


@pytest.mark.parametrize("machines", [1, 2], ids=["threads", "processes and machines"])
def test_identical_requests_are_computed_once(request, start_service, machines):
    shared = {"REDIS_URL": request.getfixturevalue("redis_server").url} if machines > 1 else {}
    services = [start_service(**shared) for _ in range(machines)]
    with ThreadPoolExecutor(40) as pool:
        responses = list(pool.map(lambda n: services[n % machines].get("/v1/odds"), range(40)))
    assert len({(response.status_code, response.content) for response in responses}) == 1
    statuses = Counter(response.headers["Cache-Status"] for response in responses)
    assert statuses["dreidel-odds; fwd=miss"] == 1
    assert statuses["dreidel-odds; fwd=miss; collapsed"] > 0
    assert sum(each.metric("dreidel_compute_seconds_count") for each in services) == 1


def test_hits_at_one_moment_share_a_read_and_each_gets_its_own_answer(start_service, redis_server):
    service = start_service(REDIS_URL=redis_server.url, DREIDEL_CPUS=1)
    paths = [f"/v1/odds?players=2&pieces={pieces}" for pieces in (3, 4)]
    answers = [service.get(path).content for path in paths]
    redis_server.client.config_resetstat()
    redis_server.client.client_pause(300)
    with ThreadPoolExecutor(20) as pool:
        responses = list(pool.map(service.get, paths * 10))
    assert [response.content for response in responses] == answers * 10
    assert redis_server.client.info("commandstats")["cmdstat_get"]["calls"] < 20


def test_if_the_one_computing_dies_another_takes_over(start_service, redis_server):
    doomed, other = (start_service(REDIS_URL=redis_server.url, DREIDEL_CPUS=1) for _ in range(2))
    with ThreadPoolExecutor() as pool:
        lost = pool.submit(doomed.get, SECONDS_OF_WORK)
        wait_for_computations(doomed, 1)
        waiting = pool.submit(other.get, SECONDS_OF_WORK)
        doomed.kill()
        assert lost.exception()
        assert waiting.result().json()["simulation"]["games"] == 4_000_000


def test_past_the_slots_misses_get_a_503_while_the_rest_is_served(start_service):
    service = start_service(DREIDEL_CPUS=1, DREIDEL_BUDGET=100)
    service.get("/v1/odds?players=2")
    with ThreadPoolExecutor(160) as pool:
        for seed in range(2):
            pool.submit(service.get, f"/v1/odds?method=simulate&games=200000000&seed={seed}")
        wait_for_computations(service, 2)
        crowd = [pool.submit(service.get, f"/v1/odds?seed={seed}") for seed in range(150)]
        assert all(service.get(path).ok for path in ("/v1/odds?players=2", "/healthz", "/"))
        assert not all(request.done() for request in crowd)
        for request in crowd:
            response = request.result()
            assert (response.status_code, response.json()["code"]) == (503, "busy")
            assert int(response.headers["Retry-After"]) > 0
        service.kill()


def test_the_rate_limit_is_shared_and_survives_redis(start_service, redis_server):
    settings = {"REDIS_URL": redis_server.url, "DREIDEL_RATE_LIMIT": "3/hour", "DREIDEL_CPUS": 1}
    services = [start_service(**settings) for _ in range(2)]

    def status(service, seed):
        return service.get(f"/v1/odds?players=2&seed={seed}").status_code

    assert [status(services[seed % 2], seed) for seed in range(5)] == [200, 200, 200, 429, 429]
    redis_server.kill()
    assert [status(services[0], seed) for seed in range(5, 9)] == [200, 200, 200, 429]
