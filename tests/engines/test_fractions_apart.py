"""A large system in fractions is solved in a child, so that other threads go on."""

import sys

import psutil
import pytest
from flint import fmpq

from dreidel_odds.engines.exact import systems
from dreidel_odds.engines.exact.systems import System, solving

SIZE = 100
# A fair walk between two walls lasts i * (SIZE + 1 - i) steps from place i.
WALK = System(
    {(i, j): fmpq(1, 2) for i in range(SIZE) for j in (i - 1, i + 1) if 0 <= j < SIZE},
    [fmpq(1)] * SIZE,
)
STEPS = [i * (SIZE + 1 - i) for i in range(1, SIZE + 1)]


def solvers():
    return [each for each in psutil.Process().children() if systems.__name__ in each.cmdline()]


def test_one_child_solves_them_all_and_is_then_gone(monkeypatch):
    monkeypatch.delattr(systems, "fmpq_mat")  # so that this process cannot
    with solving(lambda: None) as solve:
        assert solve(WALK) == solve(WALK) == STEPS
        (child,) = solvers()
    assert not child.is_running()


def test_what_python_prints_as_it_starts_is_not_taken_for_an_answer(monkeypatch, tmp_path):
    chatter = 'print("I1\\n." * 50_000, end="", flush=True); print("and some more", end="")'
    (tmp_path / "sitecustomize.py").write_text(chatter)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delattr(systems, "fmpq_mat")
    with solving(lambda: None) as solve:
        assert solve(WALK) == STEPS


def test_a_solve_can_be_stopped():
    child = None

    def watch():
        if child:
            raise KeyboardInterrupt

    with solving(watch) as solve:
        solve(WALK)
        (child,) = solvers()
        child.suspend()
        with pytest.raises(KeyboardInterrupt):
            solve(WALK)
    assert not child.is_running()


def test_it_is_solved_here_if_the_child_dies_or_cannot_start(monkeypatch):
    with solving(lambda: None) as solve:
        solve(WALK)
        solvers()[0].kill()
        assert solve(WALK) == STEPS
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    with solving(lambda: None) as solve:
        assert solve(WALK) == STEPS
