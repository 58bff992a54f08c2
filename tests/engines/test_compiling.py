"""Kernels are compiled once, kept on disk, and change nothing else in the process."""

import os
import shutil
import subprocess
import sys
import time
from collections import namedtuple
from contextlib import suppress
from enum import IntEnum
from subprocess import STDOUT

import numpy as np
import pytest
from numba.core.event import install_recorder

import dreidel_odds
from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import snapshot, solve
from dreidel_odds.errors import OverBudget
from dreidel_odds.jit import folders
from dreidel_odds.jit.compiling import kernel
from dreidel_odds.jit.fingerprint import digest
from dreidel_odds.jit.processors import loaded_for, runnable_levels, settings_for
from dreidel_odds.runtime.capacity import BadSettings
from tests.support.strategies import seeded_variants

USE_A_KERNEL = """
import numpy
from dreidel_odds.game.state import richest
assert richest(numpy.array([3, 7, 5])) == 7
print("loaded" if richest.stats.cache_hits else "compiled")
"""


COUNT_COMPILED_HERE = """
from numba.core import event
import dreidel_odds
with event.install_recorder("numba:compile") as compiled:
    odds = dreidel_odds.odds(players=5, method="simulate", games=5000)
print(len(compiled.buffer), odds.length.spins.mean.value)
"""


def run(code, cache, **settings):
    """All that it prints, on either stream."""
    variables = os.environ | {"XDG_CACHE_HOME": str(cache)} | settings
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=variables, text=True, stderr=STDOUT).strip()


@pytest.mark.slow
@pytest.mark.parametrize("filler", [b"", bytes(1024)], ids=["cut", "zeros"])
def test_a_damaged_file_is_compiled_again(tmp_path, filler):
    assert run(USE_A_KERNEL, tmp_path) == "compiled"
    (file,) = tmp_path.rglob("*.kernel")
    whole = file.read_bytes()
    file.write_bytes(whole[:1024] + filler + whole[2048:])
    assert [run(USE_A_KERNEL, tmp_path) for _ in range(2)] == ["compiled", "loaded"]


@pytest.mark.medium
def test_only_an_edit_to_what_a_kernel_reads_compiles_it_again(tmp_path):
    code = """
from typing import NamedTuple
from dreidel_odds.jit.compiling import kernel
STEP = 1
class Pair(NamedTuple):
    left: int
    right: int
@kernel
def helper(number):
    "Adds a step."
    return number + STEP
@kernel
def outer(pair):
    return helper(pair.left)
print(outer(Pair(10, 20)), "loaded" if outer.stats.cache_hits else "compiled")
"""
    assert run(code, tmp_path) == "11 compiled"
    for old, new, outcome in [
        ('"Adds a step."', '"Reworded."  # and a comment', "11 loaded"),
        ("STEP = 1", "STEP = 2", "12 compiled"),
        ("number + STEP", "number - STEP", "9 compiled"),
        ("left: int\n    right: int", "right: int\n    left: int", "21 compiled"),
    ]:
        assert run(code.replace(old, new), tmp_path) == outcome


@pytest.mark.parametrize(
    ("body", "old", "new"),
    [
        ("READ[5000]", np.zeros(9999), np.eye(1, 9999, 5000)[0]),
        ("READ[0]", np.array([0.1]), np.array([0.1 + 1e-12])),
        ("READ.A", IntEnum("Kind", "A B"), IntEnum("Kind", "B A")),
        ("READ.a", namedtuple("Pair", "a b")(1, 2), namedtuple("Pair", "b a")(1, 2)),
        ("(lambda: READ)()", 1, 2),
    ],
    ids=["a long array", "a late digit", "an enum", "a named tuple", "an inner function"],
)
def test_a_kernel_is_known_by_all_that_it_reads(body, old, new):
    def known_as(value):
        return digest(kernel(eval(f"lambda: {body}", {"READ": value, "__name__": __name__})))

    assert known_as(old) == known_as(old) != known_as(new)


WITH_NO_HOME = """
import os, pwd
os.environ.pop("HOME", None)
pwd.getpwuid = lambda uid: {}[uid]
"""


@pytest.mark.parametrize(("setting_up", "cache"), [("", os.devnull), (WITH_NO_HOME, "")])
def test_with_nowhere_to_keep_kernels_they_run_and_the_setting_is_named(setting_up, cache):
    notice, outcome = run(setting_up + USE_A_KERNEL, cache).splitlines()
    assert "cannot keep" in notice
    assert "XDG_CACHE_HOME" in notice
    assert outcome == "compiled"


def test_without_the_compiler_a_question_is_refused_by_name(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    with pytest.raises(BadSettings, match="NUMBA_DISABLE_JIT"):
        dreidel_odds.odds(players=2)


def test_only_our_own_files_long_unused_are_removed(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "cache_root", lambda: tmp_path)
    old, new = digest("old"), digest("new")
    days_unused = {f"{old}/a/one": 15, f"{new}/a/one": 15, f"{new}/a/two": 13}
    days_unused |= {"README.md": 99, "docs/notes.md": 99}
    for name, days in days_unused.items():
        (file := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        file.touch()
        os.utime(file, (time.time() - days * 86_400,) * 2)
    folders.remove_unused()
    left = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")}
    assert left == {"README.md", "docs", "docs/notes.md", new, f"{new}/a", f"{new}/a/two"}


@pytest.mark.slow
def test_children_compile_what_is_missing_and_clear_out_what_is_old(tmp_path):
    warm = folders.folder_for(loaded_for())
    (copy := tmp_path / warm.relative_to(folders.cache_root().parent)).mkdir(parents=True)
    for file in warm.glob("*.kernel"):
        os.utime(shutil.copy(file, copy), (0, 0))
    (obsolete := copy / "obsolete.kernel").touch()
    os.utime(obsolete, (0, 0))
    for file in tmp_path.rglob("_add_powers-*"):
        file.write_bytes(bytes(1024))

    notice, first = run(COUNT_COMPILED_HERE, tmp_path).splitlines()
    assert "compiling" in notice
    assert first.split()[0] == "0"
    assert not obsolete.exists()
    assert run(COUNT_COMPILED_HERE, tmp_path) == first


@pytest.mark.slow
@pytest.mark.skipif("x86-64-v3" not in runnable_levels(), reason="It needs x86-64 with AVX2")
def test_a_level_s_kernels_are_loaded_only_by_processors_that_can_run_them(tmp_path):
    assert run(USE_A_KERNEL, tmp_path, **settings_for("x86-64-v3")) == "compiled"
    assert run(USE_A_KERNEL, tmp_path) == "loaded"
    assert run("from dreidel_odds.jit.simd import STRIP; print(STRIP)", tmp_path) == "16"
    assert run(USE_A_KERNEL, tmp_path, NUMBA_ENABLE_AVX="0") == "compiled"


@pytest.mark.medium
def test_numba_keeps_its_own_settings(tmp_path):
    code = f"""
import numba
settings = lambda: {{name: value for name, value in vars(numba.config).items() if name.isupper()}}
before = settings()
import dreidel_odds.engines.plan
{USE_A_KERNEL}
assert settings() == before
"""
    assert run(code, tmp_path) == "compiled"


@pytest.mark.medium
def test_nothing_is_left_to_compile_after_the_warm_up():
    approaches = [
        Approach(),
        Approach(detail="summary", rounds=True),
        Approach(rounds=True),
        Approach(fractions=True),
        Approach("simulate", games=200, rounds=True),
        Approach("simulate", target_margin=0.05),
    ]
    with install_recorder("numba:compile") as compiled:
        for variant in seeded_variants(25, seed=0, most_players=7, most_pieces=2):
            for approach in approaches:
                with suppress(OverBudget):
                    solve(variant, approach, Budget().scaled(0.05))
            snapshot(variant, Approach(), Budget().scaled(0.05))
            snapshot(variant, Approach("simulate", precision="display"), Budget().scaled(0.05))
    assert {event.data["dispatcher"].__name__ for _, event in compiled.buffer} == set()
