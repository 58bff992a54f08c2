"""Checks each way of installing the service: the image, a wheel and a git URL."""

import subprocess
import tempfile
from pathlib import Path

from tests.packaging.image import PROJECT, check_answers, rehearse
from tests.support.processes import Service


def check_installs(root):
    """In the image's environment, which has the locked dependencies and the compiled kernels."""
    tools = root / "opt/venv/bin"

    def pip(*arguments):
        subprocess.run([tools / "pip", "--quiet", *arguments], cwd=root, check=True)

    pip("wheel", "--no-deps", PROJECT)
    (wheel,) = root.glob("*.whl")
    for origin in (wheel, f"git+{PROJECT.as_uri()}"):
        pip("uninstall", "--yes", "dreidel-odds")
        pip("install", origin)
        with Service(root, tools / "dreidel-odds", XDG_CACHE_HOME=root / "home/.cache") as service:
            check_answers(service.url)
        print(f"Installed and served: {origin}")


with tempfile.TemporaryDirectory() as folder:
    rehearse(Path(folder))
    check_installs(Path(folder))
