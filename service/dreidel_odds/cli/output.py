"""Standard output may lack a character, or have no room. Neither is a fault of the program."""

import errno
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def guarded_output() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        with suppress(OSError):
            sys.stdout.close()  # or Python would try the same write again as it exits
        click.echo(f"Error: Could not write: {error.strerror}.", err=True)
        sys.exit(1)
