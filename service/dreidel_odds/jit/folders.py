"""Where machine code is kept between starts, and for how long."""

import os
import re
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
import numpy as np
from platformdirs import user_cache_path

from dreidel_odds.jit.fingerprint import digest
from dreidel_odds.runtime.release import source_digest

_NAME = "dreidel-odds"
_UNUSED_SECONDS = 14 * 86_400
"""Other installations may share the folder, so only disuse shows that a file is obsolete."""
_OURS = re.compile(r"[0-9a-f]{16}")
_CACHE_BYTES = 5 * 2**20


@cache
def cache_root() -> Path:
    if chosen := os.environ.get("XDG_CACHE_HOME"):
        return Path(chosen, _NAME).absolute()
    try:
        return user_cache_path(_NAME, appauthor=False)
    except RuntimeError:  # there is no home directory, and so nowhere to keep anything
        return Path(os.devnull)


@cache
def folder_for(processor: str) -> Path:
    """Each version of the compiler, and of our use of it, has folders of its own."""
    tools = source_digest("jit/*.py"), sys.version, sys.platform, numba.__version__, np.__version__
    return cache_root() / digest(tools, numba.config.BOUNDSCHECK, numba.config.OPT) / processor


def require_writable(folder: Path) -> None:
    """Raises OSError, also if a whole cache would not fit."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder) as probe:
        probe.write(bytes(_CACHE_BYTES))


def remove_unused() -> None:
    """Only from the folders that we name: the root could also be someone's clone of the project."""
    for folder in cache_root().glob("*"):
        if _OURS.fullmatch(folder.name) and not folder.is_symlink():
            _remove_unused_from(folder)


def _remove_unused_from(top: Path) -> None:
    """A kernel's file is touched whenever it is loaded."""
    oldest = time.time() - _UNUSED_SECONDS
    for folder, _, names in os.walk(top, topdown=False):
        with suppress(OSError):  # it is another user's, or another process was first
            for file in (Path(folder, name) for name in names):
                if file.lstat().st_mtime < oldest:
                    file.unlink()
            Path(folder).rmdir()  # which only an empty one allows
