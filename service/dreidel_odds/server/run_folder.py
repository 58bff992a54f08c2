"""Where a machine's processes keep what they share: their slots and their metrics."""

import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from dreidel_odds.runtime.capacity import BadSettings

_METRIC_FILES = ("counter", "histogram", "gauge_livesum")  # as prometheus_client names them
_METRIC_FILE_BYTES = 2**18  # more than all the series that there can be
_PLACES: list[Callable[[], str]] = [tempfile.gettempdir, lambda: "/dev/shm"]
"""A container with a read-only root has only the second."""


def make_run_folder(processes: int) -> Path:
    """A fresh one, or counters would survive a restart."""
    needed = (processes + 1) * len(_METRIC_FILES) * _METRIC_FILE_BYTES
    for place in _PLACES:
        with suppress(OSError):
            if shutil.disk_usage(place()).free >= needed:
                folder = Path(tempfile.mkdtemp(prefix="dreidel-odds-", dir=place()))
                reserve_metric_files(folder)
                return folder
    raise BadSettings(f"TMPDIR: Must be a writable folder with {needed / 1e6:.1f} MB free.")


def reserve_metric_files(folder: Path) -> None:
    """For this process. The library maps sparse files, which a full disk turns into SIGBUS."""
    paths = [folder / f"{kind}_{os.getpid()}.db" for kind in _METRIC_FILES]
    folder.mkdir(mode=0o700, exist_ok=True)  # a cleaner of /tmp may have been by
    for path in paths:
        if not path.exists():  # a pid can come round again
            blank = path.with_suffix(".blank")  # so that a scrape never meets part of a file
            blank.write_bytes(bytes(_METRIC_FILE_BYTES))
            blank.rename(path)
