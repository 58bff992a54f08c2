"""The command, its settings, logs and metrics."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from dreidel_odds.runtime.capacity import BadSettings
from dreidel_odds.server.settings import Settings
from tests.support.processes import COMMAND, environment, wait_until


def run(*arguments, **settings):
    return subprocess.run(
        arguments, env=environment(**settings), capture_output=True, text=True, timeout=60
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DREIDEL_CPUS", "0"),
        ("DREIDEL_CPUS", "1.5"),
        ("DREIDEL_RATE_LIMIT", "often"),
        ("DREIDEL_RATE_LIMIT", "1/second;9/hour"),
        ("DREIDEL_BUDGET", "nan"),
        ("DREIDEL_METRICS", "perhaps"),
        ("DREIDEL_ALLOWED_ORIGINS", "example.org"),
        ("DREIDEL_CLIENT_SHARE", "25"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:12?latkes@localhost?db=1"),
        ("REDIS_URL", "redis://:latkes/for@localhost"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(name, value):
    with pytest.raises(BadSettings, match=name) as caught:
        Settings.from_environment({name: value})
    assert "latkes" not in str(caught.value)


@pytest.mark.parametrize(
    "option", ["ssl=true", "decode_responses=true", "ssl_cert_reqs=none", "db=x", "retry=3"]
)
def test_an_option_that_would_fail_in_use_stops_the_start_by_name(option):
    with pytest.raises(BadSettings, match=f"REDIS_URL.*`{option.partition('=')[0]}`") as caught:
        Settings.from_environment({"REDIS_URL": f"redis://:latkes@localhost?db=1&{option}"})
    assert "latkes" not in str(caught.value)


@pytest.mark.parametrize(
    "url",
    [
        "rediss://localhost?ssl_cert_reqs=none&ssl_ca_certs=ca.pem",
        "redis://localhost?socket_timeout=2&password=a@b&client_name=odds",
        "unix:///run/redis.sock?db=2",
    ],
)
def test_options_that_work_are_taken(url):
    assert Settings.from_environment({"REDIS_URL": url}).redis_url == url


def test_an_empty_setting_is_not_set():
    assert Settings.from_environment({"REDIS_URL": " ", "DREIDEL_CPUS": ""}) == Settings()


def test_the_command_stops_on_a_bad_setting():
    for stopped, name in [
        (run(COMMAND, "serve", DREIDEL_CPUS="many"), "DREIDEL_CPUS"),
        (run(COMMAND, "worker"), "REDIS_URL"),
    ]:
        assert stopped.returncode == 1
        assert name in stopped.stderr


def test_the_log_is_json_and_text_stays_text(service):
    response = service.get('/v1/odds?player=%0A{"level":"error"}')
    wanted = response.headers["X-Request-ID"]
    (line,) = wait_until(lambda: [e for e in service.log_lines() if e["request_id"] == wanted])
    assert (line["level"], line["path"], line["status"]) == ("info", "/v1/odds", 422)
    assert any("Kernels compiled" in entry["message"] for entry in service.log_lines())


def test_an_oversized_chunked_body_is_refused_not_cut_short(service):
    chunks = [b'{"players": 2}', *[b" " * 1024] * 70]
    assert service.post("/v1/odds", data=iter(chunks[:9])).ok
    assert service.post("/v1/odds", data=iter(chunks)).json()["code"] == "body_too_large"


@pytest.mark.slow
def test_metrics_add_up_across_processes_and_start_afresh(start_service, redis_server):
    service = start_service(REDIS_URL=redis_server.url, DREIDEL_CPUS=3)
    service.get("/v1/odds?players=2")
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(service.get, ["/v1/odds?players=2"] * 99 + ["/no/such/page"]))
    assert len(service.children()) == 3
    for series, value in {
        'dreidel_requests_total{method="GET",route="/v1/odds",status="200"}': 100,
        'dreidel_requests_total{method="GET",route="unmatched",status="404"}': 1,
        'dreidel_request_seconds_count{route="/v1/odds"}': 100,
        'dreidel_cache_lookups_total{result="hit"}': 99,
        'dreidel_cache_lookups_total{result="miss"}': 1,
        'dreidel_compute_seconds_count{method="exact"': 1,
    }.items():
        assert service.metric(series) == value
    service.kill()
    service.start()
    assert service.metric("dreidel_cache_lookups_total") == 0


@pytest.mark.slow
def test_sigterm_finishes_the_requests_under_way(start_service):
    service = start_service(DREIDEL_DEADLINE_SECONDS=120)
    job = service.post("/v1/jobs", json={"method": "simulate", "games": 500_000_000})
    wait_until(lambda: service.get(job.headers["Location"]).json()["progress"])
    with ThreadPoolExecutor() as pool:
        under_way = pool.submit(service.get, "/v1/odds?method=simulate&games=1500000")
        wait_until(lambda: service.metric("dreidel_slots_in_use"))
        service.process.send_signal(signal.SIGTERM)
        assert under_way.result().status_code == 200
    assert service.process.wait(20) == 0


@pytest.mark.slow
def test_no_request_waits_for_the_compiler(tmp_path):
    """Every kernel signature that the questions and the odd corners use is there after warm-up."""
    script = """
import gc, numba, pathlib, sys
from dreidel_odds.server.app import create_app
from dreidel_odds.server.settings import Settings
from tests.support.checks import SMALL_REQUESTS

def signatures():
    kind = numba.core.registry.CPUDispatcher
    kernels = (each for each in gc.get_objects() if kind in type(each).__bases__)
    return {(kernel.__name__, str(types)) for kernel in kernels for types in kernel.signatures}

client = create_app(Settings(rate_limit=None), pathlib.Path(sys.argv[1])).test_client()
warm = signatures()
assert warm
for name, fields in SMALL_REQUESTS.items():
    assert client.post(f"/v1/{name.replace('_', '-')}", json=fields).status_code == 200
for name in ("odds", "luck", "compare", "live"):
    lending = {"players": 6, "pieces": 3, "loan": 1, "spin_limit": 40, "games": 100}
    assert client.post(f"/v1/{name}", json=lending).status_code == 200
for query in ("eat_chance=0.1&spin_limit=9", "preset=speed&pot=1", "fractions=true"):
    assert client.get(f"/v1/odds?stacks=2,3,2&{query}").json["seats"]
live = client.post("/v1/live", json={"preset": "speed", "players": 2, "faces": ["n", "g"]})
assert live.json["luck"]
assert signatures() == warm, signatures() - warm
"""
    finished = run(sys.executable, "-c", script, tmp_path)
    assert finished.returncode == 0, finished.stderr


@pytest.mark.slow
def test_under_a_script_name_another_path_is_not_found(start_service):
    service = start_service(SCRIPT_NAME="/odds")
    assert service.get("/docs/", allow_redirects=False).headers["Location"] == "/odds/docs"
    for path in ("/", "/healthz", "/oddshealthz"):
        lost = requests.get(service.url + path, timeout=60)
        assert (lost.status_code, lost.json()["code"]) == (404, "not_found")
        assert "/odds/" in lost.json()["detail"]


@pytest.mark.slow
def test_our_own_options_beat_the_url_s_with_a_warning(start_service, start_worker, redis_server):
    url = f"{redis_server.url}?socket_timeout=0&max_connections=1&client_name=theirs"
    service, worker = start_service(REDIS_URL=url), start_worker(url)
    assert service.get("/readyz").json()["cache"] == "redis"
    job = wait_until(lambda: service.post("/v1/jobs", json={"players": 2}).headers.get("Location"))
    assert wait_until(lambda: service.get(job).json()["result"])
    assert "theirs" in {each["name"] for each in redis_server.client.client_list()}
    for process in (service, worker):
        warnings = [each["message"] for each in process.log_lines() if each["level"] != "info"]
        assert [each.split("`")[1] for each in warnings] == ["socket_timeout", "max_connections"]
