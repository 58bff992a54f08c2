"""How kernels are compiled, and where the machine code is kept between starts."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba

from dreidel_odds.release import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> Path:
    # numba misses an edit to a helper in another file and would run the old code,
    # so each state of the sources gets a folder of its own.
    digest = source_digest("jit/*.py", "game/*.py", "engines/**/*.py")
    try:
        user_cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        folder = Path(user_cache, "dreidel-odds", digest)
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):  # read-only, or no home: compile at every start instead
        folder = Path(tempfile.mkdtemp(prefix="dreidel-odds-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


numba.config.CACHE_DIR = str(_cache_folder())
# Loops here run over a few seats, where vectorising or unrolling costs more than it saves.
numba.config.LOOP_VECTORIZE = 0
llvmlite.binding.set_option("dreidel-odds", "--unroll-runtime=false")

# Kernels never allocate. That lets them drop numba's reference counting (`_nrt`),
# which would cost an atomic operation for every row view and every call.
_OPTIONS = {
    "_nrt": False,
    "nogil": True,
    "cache": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,  # no C code calls them, and each wrapper takes time to compile
}


def kernel(function: Function) -> Function:
    """Compile a function to machine code that runs without the GIL."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inline_kernel(function: Function) -> Function:
    """A kernel that is merged into its callers, for helpers of hot loops."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))
