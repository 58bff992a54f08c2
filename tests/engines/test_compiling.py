"""Kernels are compiled once, kept on disk, and change nothing else in the process."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest
from numba.core.event import install_recorder

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import glance, solve
from dreidel_odds.errors import OverBudget
from tests.support.strategies import seeded_variants

USE_A_KERNEL = """
import numpy
from dreidel_odds.game.state import richest
assert richest(numpy.array([3, 7, 5])) == 7
print("loaded" if richest.stats.cache_hits else "compiled")
"""


def run(code, cache):
    environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
    return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip()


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


def test_kernels_run_with_nowhere_to_keep_them():
    assert run(USE_A_KERNEL, os.devnull) == "compiled"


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
            glance(variant, Approach(), Budget().scaled(0.05))
            glance(variant, Approach("simulate", precision="display"), Budget().scaled(0.05))
    assert {event.data["dispatcher"].__name__ for _, event in compiled.buffer} == set()
