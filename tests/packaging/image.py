"""Builds the real Dockerfile with buildah, and runs the image, where there is no Docker engine.

No image is pulled: Debian's own Python stands in for the base.
"""

import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

from tests.packaging.answers import PROJECT, check_answers
from tests.support.processes import Process, wait_until

IMAGE = "dreidel-odds"
WARM_UP = """
import logging, sys
from dreidel_odds.engines.warm_up import warm_up

logging.basicConfig(level=logging.INFO, stream=sys.stdout)  # any compiling is logged
warm_up()
"""
ANOTHER_PROCESSOR = (
    "NUMBA_CPU_NAME=haswell",
    "NUMBA_CPU_FEATURES=+avx,+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe,+xsave",
)


def buildah(folder, *arguments):
    storage = ["--root", folder / "storage", "--runroot", folder / "run", "--storage-driver", "vfs"]
    return ["buildah", *storage, *arguments]


def output(command):
    return subprocess.check_output(command, text=True).strip()


def check_image(folder):
    folder.chmod(0o755)  # the image's user is not root
    make_base(folder)
    options = ["--isolation", "chroot", "--pull-never", "--format", "docker", "--quiet"]
    output(buildah(folder, "build", *options, "--tag", IMAGE, PROJECT))
    # With a network of its own for the image's 0.0.0.0:8000, and no process left afterwards.
    apart = ["unshare", "--net", "--mount-proc", "--pid", "--kill-child"]
    subprocess.run([*apart, sys.executable, "-m", __name__, folder], check=True)


def make_base(folder):
    name = re.search(r"^FROM (\S+)", (PROJECT / "Dockerfile").read_text(), re.MULTILINE)[1]
    container = output(buildah(folder, "from", "scratch"))
    root = output(buildah(folder, "mount", container))
    packages = "--include=ca-certificates,passwd,python3-venv"
    output(["mmdebstrap", "--quiet", "--variant=apt", packages, "bookworm", root])

    # pip in the build must find and trust the index that this machine uses.
    trusted = ("PIP_INDEX_URL", "PIP_CERT", "PIP_DEFAULT_TIMEOUT")
    variables = {name: os.environ[name] for name in trusted if name in os.environ}
    if certificates := variables.get("PIP_CERT"):
        output(buildah(folder, "copy", container, certificates, certificates))
    variables["PATH"] = "/usr/local/bin:/usr/sbin:/usr/bin"
    options = [f"--env={name}={value}" for name, value in variables.items()]
    output(buildah(folder, "config", *options, container))
    output(buildah(folder, "commit", "--quiet", "--rm", "--format", "docker", container, name))


def run_image(folder):
    output(["ip", "link", "set", "lo", "up"])
    image = json.loads(output(buildah(folder, "inspect", "--type", "image", IMAGE)))
    config = image["Docker"]["config"]
    container = output(buildah(folder, "from", "--pull-never", IMAGE))
    as_built = buildah(folder, "run", "--isolation", "chroot", container)
    check_container(as_built, config, "http://127.0.0.1:8000", folder / "as-built.log")

    # As `docker run --read-only --user`. buildah has no such run, since it writes to the root.
    root = Path(output(buildah(folder, "mount", container)))
    output(["mount", "--bind", "-o", "ro", root, root])
    output(["mount", "--rbind", "/dev", root / "dev"])
    output(["mount", "-t", "tmpfs", "-o", "size=64m", "shm", root / "dev/shm"])
    output(["mount", "-t", "proc", "proc", root / "proc"])
    variables = [*config["Env"], "HOME=/", "PORT=9000", "SCRIPT_NAME=/odds"]
    locked_down = ["chroot", "--userspec=4321:4321", root, "env", "-i", *variables]
    assert subprocess.run([*locked_down, "test", "-w", "/tmp"]).returncode == 1
    check_container(locked_down, config, "http://127.0.0.1:9000/odds", folder / "locked-down.log")


def check_container(run, config, url, log_path):
    def is_healthy():
        check = [*run, *config["Healthcheck"]["Test"][1:]]
        return subprocess.run(check, capture_output=True).returncode == 0

    assert output([*run, "id", "--user"]) != "0"
    for posing_as in [(), ANOTHER_PROCESSOR] if platform.machine() == "x86_64" else [()]:
        assert not output([*run, "env", *posing_as, "python3", "-c", WARM_UP]), posing_as
    assert not is_healthy()
    with Process([*run, *config["Cmd"]], log_path) as service:
        wait_until(lambda: "ready at" in service.log or service.process.poll() is not None, 120)
        assert is_healthy(), service.log
        check_answers(url)
        service.process.terminate()
        service.process.wait(60)


if __name__ == "__main__":
    run_image(Path(sys.argv[1]))
