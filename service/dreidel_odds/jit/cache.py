"""Where machine code is kept between starts.

numba's own cache is set up for the whole process, misses an edit to a helper in another file,
ignores a folder that it cannot write to, and fails on a cut-off file. This one does none of that.
"""

import os
import pickle
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import caching

from dreidel_odds.release import source_digest

_DAMAGE = (EOFError, pickle.UnpicklingError)


@cache
def cache_folder() -> Path:
    """Each state of the sources has a folder of its own."""
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111
    return user_cache / "dreidel-odds" / source_digest("jit/*.py", "game/*.py", "engines/**/*.py")


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    @classmethod
    def from_function(cls, function: Any, path: str) -> "_Locator":
        return cls(function, path)

    def get_cache_path(self) -> str:
        return str(cache_folder() / Path(self._py_file).parent.name)


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class KernelCache(caching.Cache):  # type: ignore[misc]
    """Whatever cannot be read is compiled again, and whatever cannot be written is not kept."""

    _impl_class = _Storage

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(OSError, *_DAMAGE):
            return super().load_overload(signature, context)
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            try:
                super().save_overload(signature, compiled)
            except _DAMAGE:  # of the index
                self.flush()
                super().save_overload(signature, compiled)
