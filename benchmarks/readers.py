"""Our own readers at their size limits, on input made to be slow: `python -m benchmarks.readers`.

Each is timed against itself at a tenth of the size, and against `json.loads` on a plain body of the
same size. It fails if one grows faster than its input, or is far slower than that peer.
"""

import json
import sys
import time
from contextlib import suppress

from benchmarks.harness import describe_machine, heading, row
from dreidel_odds.errors import Problem
from tests.support.hard_input import HARD_INPUT, MOST_BYTES, read_whole

MOST_GROWTH = 25  # for ten times the input, where a quadratic reader takes 100
MOST_TIMES_THE_PEER = 50
MOST_FOR_A_SHEET = 1_000  # which is read in a compute slot, under the rate limit


def best_seconds(work, *arguments):
    seconds = []
    for _ in range(3):
        started = time.process_time()
        with suppress(Problem):
            work(*arguments)
        seconds.append(time.process_time() - started)
        if seconds[-1] > 1:  # long enough for noise not to matter
            break
    return min(seconds)


def main():
    describe_machine()
    peer = best_seconds(json.loads, json.dumps(["nun"] * (MOST_BYTES // 7)))
    heading("input of 1 MiB", "ms", "times json.loads", "times a tenth of it")
    failed = []
    for name, (question, fields_of_size) in HARD_INPUT.items():
        small, large = (
            best_seconds(read_whole, question, fields_of_size(MOST_BYTES // by)) for by in (10, 1)
        )
        row(name, f"{large * 1000:.1f}", f"{large / peer:.1f}", f"{large / max(small, 1e-6):.1f}")
        most = MOST_FOR_A_SHEET if question == "tallies" else MOST_TIMES_THE_PEER
        # The growth of what takes less than the peer is noise, and harmless.
        if large > max(peer, MOST_GROWTH * small) or large > most * peer:
            failed.append(name)
    return f"Too slow: {'; '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
