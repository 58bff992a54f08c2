"""The first start, the memory that it takes and leaves, and a warm command."""

import subprocess
import time
from contextlib import suppress

import psutil

from benchmarks import harness
from benchmarks.harness import TRIALS, heading, on_cores, row, scratch_folder
from tests.support.processes import COMMAND, Process, environment, free_port


def megabytes_in_all(pid):
    """Of a process and its descendants, with each shared page counted once."""
    total, process = 0, psutil.Process(pid)
    for each in (process, *process.children(recursive=True)):
        with suppress(psutil.Error):  # it has just ended
            total += each.memory_full_info().pss
    return total / 2**20


def start_service(cache, cores):
    """The seconds until it is ready, its peak megabytes until then, and its megabytes then."""
    settings = {"XDG_CACHE_HOME": cache, "PORT": free_port(), "DREIDEL_CPUS": cores}
    started, peak = time.perf_counter(), 0
    with (
        scratch_folder() as folder,
        Process([COMMAND, "serve"], folder / "log", TMPDIR=folder, **settings) as service,
    ):
        while "ready at" not in service.log:
            assert service.process.poll() is None, service.log
            peak = max(peak, megabytes_in_all(service.process.pid))
            time.sleep(0.25)
        return time.perf_counter() - started, peak, harness.megabytes(service.process.pid)


def time_command(cache, *arguments):
    started, settings = time.perf_counter(), environment(XDG_CACHE_HOME=cache)
    subprocess.run([COMMAND, *arguments], env=settings, check=True, capture_output=True)
    return time.perf_counter() - started


def report_start(name, cache, cores):
    with on_cores(cores):
        seconds, peak, held = start_service(cache, cores)
    row(name, cores, f"{seconds:.1f}", f"{peak:.0f}", f"{held:.0f}")


def main():
    harness.describe_machine()
    with scratch_folder() as folder:
        heading("the service's start", "cores", "seconds", "peak MB", "MB when ready")
        for cores in (1, 2):
            report_start("first", cache := folder / str(cores), cores)
        report_start("later", cache, 2)
        heading("warm command", "seconds")
        for arguments in ("--help", "odds --players 2"):
            seconds = min(time_command(cache, *arguments.split()) for _ in range(TRIALS))
            row(f"dreidel-odds {arguments}", f"{seconds:.2f}")


if __name__ == "__main__":
    main()
