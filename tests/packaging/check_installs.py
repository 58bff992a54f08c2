"""Installs the package outside the checkout, from a wheel and from a git URL, and serves it."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.packaging.rehearse_image import PROJECT, check_answers
from tests.support.processes import Service


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


def check(folder):
    pip, command = folder / "venv/bin/pip", folder / "venv/bin/dreidel-odds"
    locked = PROJECT / "requirements.txt"
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    run(pip, "wheel", "--quiet", "--no-deps", PROJECT, cwd=folder)
    for origin in (*folder.glob("*.whl"), f"git+{PROJECT.as_uri()}"):
        run(pip, "install", "--quiet", "--no-compile", "-c", locked, origin, cwd=folder)
        with Service(folder, command=command) as service:
            check_answers(service.url)
        run(pip, "uninstall", "--quiet", "--yes", "dreidel-odds", cwd=folder)
        print(f"Installed and served: {origin}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        check(Path(folder))
