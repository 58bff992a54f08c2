from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from dreidel_odds.engines.warm_up import warm_up
from dreidel_odds.server.app import create_app
from dreidel_odds.server.settings import Settings
from tests.support.processes import RedisServer, Service, Worker

pytest.register_assert_rewrite("tests.support.checks")
from tests.support.checks import require_redis  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _warm_kernels():
    warm_up()


@pytest.fixture(scope="session")
def make_client(tmp_path_factory):
    def make(**overrides):
        chosen = Settings(**{"rate_limit": None, **overrides})
        return create_app(chosen, tmp_path_factory.mktemp("run")).test_client()

    return make


@pytest.fixture(scope="session")
def client(make_client):
    return make_client()


@pytest.fixture
def processes():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start_redis(processes, tmp_path):
    require_redis()
    return lambda *args, **kwargs: processes.enter_context(RedisServer(tmp_path, *args, **kwargs))


@pytest.fixture
def redis_server(start_redis):
    return start_redis()


@pytest.fixture
def start_service(processes, tmp_path):
    defaults = {"DREIDEL_CPUS": 2, "DREIDEL_RATE_LIMIT": "off"}
    return lambda **chosen: processes.enter_context(Service(tmp_path, **(defaults | chosen)))


@pytest.fixture
def start_worker(processes, tmp_path):
    return lambda url, **chosen: processes.enter_context(Worker(tmp_path, url, **chosen))


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """A real gunicorn without Redis, shared by the tests that leave it running."""
    roomy = {"DREIDEL_RATE_LIMIT": "off", "DREIDEL_CPUS": 16}  # slots for abandoned requests
    with Service(tmp_path_factory.mktemp("service"), **roomy) as running:
        yield running
