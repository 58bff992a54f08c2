"""Which processor the kernels are for.

numba compiles for the very model that it runs on. An image must start on other models, so its build
compiles for the standard levels of x86-64, and a start takes the best of those that it can run.
"""

from functools import cache

from llvmlite import binding
from numba import config
from numba.core.codegen import get_host_cpu_features

from dreidel_odds.jit.fingerprint import digest
from dreidel_odds.jit.folders import folder_for

_V3 = {"avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"}
_V4 = _V3 | {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"}
_LEVELS = {"x86-64-v4": _V4, "x86-64-v3": _V3}
"""The best first, each with what it adds to x86-64-v2, which NumPy needs in any case."""


def runnable_levels() -> list[str]:
    return [level for level, needs in _LEVELS.items() if needs <= _own_features()]


def settings_for(level: str) -> dict[str, str]:
    """The environment in which numba compiles for a level."""
    return {"NUMBA_CPU_NAME": level, "NUMBA_CPU_FEATURES": ""}


@cache
def compiled_for() -> str:
    """The processor that this process compiles for."""
    if config.CPU_NAME in _LEVELS and config.CPU_FEATURES == "":
        return str(config.CPU_NAME)
    name = config.CPU_NAME or binding.get_host_cpu_name()
    return f"{name}-{digest(binding.get_process_triple(), *sorted(_own_features()))}"


@cache
def loaded_for() -> str:
    """The processor whose kernels this process looks for first."""
    kept = (level for level in runnable_levels() if folder_for(level).is_dir())
    return next(kept, compiled_for())


def has_avx512() -> bool:
    """Whether the kernels that this process loads may use it."""
    return "avx512bw" in _LEVELS.get(loaded_for(), _own_features())


@cache
def _own_features() -> set[str]:
    """The host's, unless numba has been told otherwise."""
    listed = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
    return {feature[1:] for feature in listed.split(",") if feature.startswith("+")}
