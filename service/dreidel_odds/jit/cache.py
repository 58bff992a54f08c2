"""Keeps each kernel's machine code in a file.

numba's own cache misses an edit to a helper in another file, ignores a folder that it cannot write
to, and runs a damaged file. Here each file is named for all that went into it, and has a checksum.
"""

import hashlib
import logging
import os
import pickle
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

from dreidel_odds.jit.fingerprint import digest
from dreidel_odds.jit.folders import cache_root, folder_for, remove_unused, require_writable
from dreidel_odds.jit.processors import compiled_for, loaded_for

_CHECKSUM_BYTES = hashlib.sha256().digest_size

log = logging.getLogger(__name__)


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """Whatever cannot be read is compiled again, and whatever cannot be written is not kept."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def load_overload(self, signature: Any, context: Any) -> Any:
        code = self._read(signature)
        if code is None and FILLERS.try_once():
            code = self._read(signature)
        if code is None:
            return None
        rtsys.initialize(context)  # all that loading needs of `context.refresh`, which is slow
        return compiler.CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        path, code = self._path(signature, compiled_for()), serialize.dumps(compiled._reduce())
        draft = path.with_suffix(f".{uuid.uuid4().hex}")  # another process may be writing it too
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(code).digest() + code)
            draft.replace(path)
        except OSError as error:
            _warn_once_of_no_cache(error.strerror)
            with suppress(OSError):
                draft.unlink()

    def _read(self, signature: Any) -> bytes | None:
        for processor in (loaded_for(), compiled_for()):
            with suppress(OSError):
                stored = (path := self._path(signature, processor)).read_bytes()
                checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == hashlib.sha256(code).digest():
                    with suppress(OSError):  # a read-only cache is still read
                        os.utime(path)
                    return code
        return None

    def _path(self, signature: Any, processor: str) -> Path:
        name = f"{self._kernel.__name__}-{digest(self._kernel, *signature)}.kernel"
        return folder_for(processor) / name


class _Fillers:
    """Ways to fill the whole cache, one of which is tried at the first kernel that is missing."""

    def __init__(self) -> None:
        self._offered: list[Callable[[], None]] = []
        self._has_tried = False

    @contextmanager
    def offering(self, fill: Callable[[], None]) -> Iterator[None]:
        self._offered.append(fill)
        try:
            yield
        finally:
            self._offered.remove(fill)

    def try_once(self) -> bool:
        """Says whether one ran. numba's lock keeps other threads waiting meanwhile."""
        fill = next(iter(self._offered), None)
        if fill is None or self._has_tried:
            return False
        try:
            require_writable(folder_for(compiled_for()))
        except OSError as error:
            _warn_once_of_no_cache(error.strerror)
            return False
        fill()
        self._has_tried = True
        remove_unused()
        return True


FILLERS = _Fillers()


@cache
def _warn_once_of_no_cache(reason: str) -> None:
    log.warning(
        "dreidel-odds is compiling, but cannot keep the result in %s (%s), so every start will "
        "compile again. Set XDG_CACHE_HOME to a folder that it can write to.",
        *(cache_root(), reason),
    )
