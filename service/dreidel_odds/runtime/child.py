"""One of our modules, run in a process of its own, that answers requests."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

CHILD_FAILED = (OSError, EOFError, pickle.UnpicklingError)
"""What comes of a child that cannot start, or dies."""

_READY = b"dreidel-odds is ready\n"
"""Python may print anything as it starts, so a child's answers begin only after this."""


class Child:
    def __init__(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        self._requests, self._answers, self._is_ready = requests, answers, False

    def ask(self, request: object) -> list[Any]:
        """The answer's items come one by one, since one large load would hold the GIL."""
        while not self._is_ready:
            if not (line := self._answers.readline()):
                raise EOFError
            self._is_ready = line.endswith(_READY)
        pickle.dump(request, self._requests)
        self._requests.flush()
        return [pickle.load(self._answers) for _ in range(pickle.load(self._answers))]


@contextmanager
def child_running(module: str, **settings: str) -> Iterator[Child]:
    """The module must call `serve`. It is killed as the block ends.

    `multiprocessing` would either fork our threads' locks or run the caller's script again.
    """
    if not sys.executable or hasattr(sys, "frozen"):
        raise FileNotFoundError("This program has no Python that it can start.")
    with subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **settings, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
    ) as child:
        assert child.stdin
        assert child.stdout
        try:
            yield Child(child.stdin, child.stdout)
        finally:
            child.kill()
            with suppress(OSError):  # it died before it had read all that we wrote
                child.stdin.close()


def serve(answer: Callable[[Any], Sequence[object]]) -> None:
    """A child's whole life. Whatever else is printed from here on goes nowhere."""
    with os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)
        answers.write(_READY)
        while True:
            answers.flush()
            items = answer(pickle.load(sys.stdin.buffer))
            for item in (len(items), *items):
                pickle.dump(item, answers)
