"""One of our modules, run in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, NamedTuple


class Pipes(NamedTuple):
    to_child: IO[bytes]
    from_child: IO[bytes]


@contextmanager
def child_running(module: str, **settings: str) -> Iterator[Pipes]:
    """It is killed as the block ends. Raises OSError if it cannot start.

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
            yield Pipes(child.stdin, child.stdout)
        finally:
            child.kill()
            with suppress(OSError):  # it died before it had read all that we wrote
                child.stdin.close()
