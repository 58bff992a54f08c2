"""Runs the Dockerfile's own commands where there is no Docker engine. Needs root and Debian.

The image's folders move into a temporary one, every command runs as `nobody`, and the copied
source belongs to root, so that it is read-only.
"""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import requests

from tests.support.processes import free_port, wait_until

PROJECT = Path(__file__).parents[2]


def instructions(root, port):
    text = (PROJECT / "Dockerfile").read_text().replace("\\\n", " ")
    text = re.sub(r"/opt/venv|/src", lambda path: f"{root}{path[0]}", text)
    text = text.replace("8000", str(port)).replace("0.0.0.0", "127.0.0.1")
    return [line.split(maxsplit=1) for line in text.splitlines() if re.match("[A-Z]", line)]


def as_arguments(command):
    return json.loads(command) if command.startswith("[") else ["sh", "-c", command]


def rehearse(root):
    port, source = free_port(), root / "src"
    for folder in (root / "home", root / "opt"):
        folder.mkdir()
        shutil.chown(folder, "nobody")
    source.mkdir()
    root.chmod(0o755)
    reaching_pip = {name: value for name, value in os.environ.items() if name.startswith("PIP_")}
    variables = reaching_pip | {"PATH": "/usr/bin:/bin", "HOME": str(root / "home")}
    nobody = {"user": "nobody", "group": "nogroup", "extra_groups": [], "cwd": source}

    steps = instructions(root, port)
    for name, rest in steps:
        if name == "ENV":
            variables |= (
                pair.split("=") for pair in rest.replace("$PATH", variables["PATH"]).split()
            )
        elif name == "COPY" and not rest.startswith("--from"):
            for copied in rest.split()[:-1]:
                copy = shutil.copytree if (PROJECT / copied).is_dir() else shutil.copy
                copy(PROJECT / copied, source / copied)
        elif name == "RUN" and not rest.startswith("useradd"):
            subprocess.run(as_arguments(rest), env=variables, check=True, **nobody)

    last = dict(steps)
    assert last["USER"] not in ("0", "root")
    health_check = as_arguments(last["HEALTHCHECK"].split("CMD ")[1])

    def is_healthy():
        check = subprocess.run(health_check, env=variables, capture_output=True, **nobody)
        return check.returncode == 0

    assert not is_healthy()
    compiled = set((root / "home").rglob("*.nbc"))
    started = time.monotonic()
    with subprocess.Popen(as_arguments(last["CMD"]), env=variables, **nobody) as service:
        try:
            wait_until(is_healthy, 120)
            print(f"The image's command was healthy after {time.monotonic() - started:.1f} s")
            check_answers(f"http://127.0.0.1:{port}")
        finally:
            service.terminate()
    assert service.returncode == 0
    assert compiled
    assert compiled == set((root / "home").rglob("*.nbc")), "the kernels were not warm"


def check_answers(url):
    odds = requests.get(f"{url}/v1/odds?players=4&pieces=10", timeout=60).json()
    assert (odds["method"], round(odds["length"]["spins"]["mean"]["value"], 2)) == ("exact", 855.97)
    for path in ("/", "/static/main.js", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.yaml"):
        assert requests.get(url + path, timeout=60).ok, path
