"""Linear systems in fractions.

FLINT holds the GIL through a solve, which would stop every other thread for seconds. So a child
process takes all but the smallest, and can be killed when the answer is no longer wanted.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from dreidel_odds.runtime.child import CHILD_FAILED, child_running, serve

_MOST_UNKNOWNS_HERE = 60
_WATCH_SECONDS = 0.1


class System(NamedTuple):
    """`x = constants + chances @ x`, where `chances` is given by row and column."""

    chances: dict[tuple[int, int], fmpq]
    constants: list[fmpq]


Solve = Callable[[System], list[fmpq]]


@contextmanager
def solving(watch: Callable[[], None]) -> Iterator[Solve]:
    """`watch` is called during a long solve, and may raise to stop it."""
    with ThreadPoolExecutor(1) as pool, ExitStack() as stack:
        child = cache(lambda: stack.enter_context(child_running(__name__)))

        def solve(system: System) -> list[fmpq]:
            if len(system.constants) > _MOST_UNKNOWNS_HERE:
                with suppress(*CHILD_FAILED):
                    solution = pool.submit(child().ask, system)
                    while wait([solution], _WATCH_SECONDS).not_done:
                        watch()
                    return solution.result()
            return _solve(system)

        yield solve


def _solve(system: System) -> list[fmpq]:
    size = len(system.constants)
    matrix = fmpq_mat(size, size)
    for row in range(size):
        matrix[row, row] = 1
    for cell, chance in system.chances.items():
        matrix[cell] -= chance
    return list(matrix.solve(fmpq_mat(size, 1, system.constants)).entries())


if __name__ == "__main__":
    serve(_solve)
