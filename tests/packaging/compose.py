"""What Compose makes of docker-compose.yml and a user's .env. It needs no engine for that."""

import json
import os
import shutil
import subprocess

from tests.packaging.answers import PROJECT
from tests.support.processes import environment

COMPOSE = os.environ.get("COMPOSE", "docker compose").split()


def check_settings(folder):
    version = subprocess.check_output([*COMPOSE, "version", "--short"], text=True)
    assert not version.startswith("1."), "Install Docker Compose 2.24 or newer, or micromamba"
    for name in ("docker-compose.yml", "compose.env"):
        shutil.copy(PROJECT / name, folder)
    check_services_get({"REDIS_URL": "redis://redis:6379/0", "PORT": "8000"}, folder)
    chosen = {"REDIS_URL": "redis://cache.example:6379/2", "PORT": "9000", "DREIDEL_BUDGET": "2"}
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in chosen.items()))
    check_services_get(chosen, folder)


def check_services_get(settings, folder):
    command = [*COMPOSE, "config", "--format", "json"]
    shell = environment(REDIS_URL="redis://localhost")  # as it may be set for `make run`
    services = json.loads(subprocess.check_output(command, cwd=folder, env=shell))["services"]
    assert services["api"]["environment"] == services["worker"]["environment"] == settings
    (port,) = services["api"]["ports"]
    assert str(port["target"]) == port["published"] == settings["PORT"]
