"""The library and the command need nothing that only POSIX has."""

import subprocess
import sys

import pytest

AS_ON_WINDOWS = """
import builtins, os, select, signal, sys

def refusing_posix(name, globals=None, *rest, original=builtins.__import__, **options):
    is_ours = (globals or {}).get("__name__", "").startswith("dreidel_odds")
    posix_only = ("fcntl", "grp", "gunicorn", "posix", "pty", "pwd", "resource", "rq", "termios")
    if is_ours and name.partition(".")[0] in posix_only:
        raise ModuleNotFoundError(name)
    return original(name, globals, *rest, **options)

builtins.__import__ = refusing_posix
for module, names in [
    (os, "fork getuid killpg sched_getaffinity"),
    (select, "poll"),
    (signal, "SIGALRM SIGHUP SIGKILL"),
]:
    for name in names.split():
        vars(module).pop(name, None)
"""


def run_as_on_windows(code, *arguments):
    command = [sys.executable, "-c", AS_ON_WINDOWS + code, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.medium
def test_all_but_the_server_imports_and_answers():
    code = """
import importlib, pathlib, dreidel_odds
package = pathlib.Path(dreidel_odds.__file__).parent
for path in package.rglob("*.py"):
    parts = path.relative_to(package.parent).with_suffix("").parts
    if parts[1] not in ("server", "worker"):
        importlib.import_module(".".join(parts).removesuffix(".__init__"))
dreidel_odds.cli.main()
"""
    answered = run_as_on_windows(code, "odds", "--players", "2")
    assert "181.0 spins" in answered.stdout, answered.stderr


@pytest.mark.parametrize("command", ["serve", "worker"])
def test_the_service_says_what_it_needs(command):
    refused = run_as_on_windows("from dreidel_odds.cli import main; main()", command)
    (line,) = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert "WSL or Docker" in line
