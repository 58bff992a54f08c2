"""Records what a release promises, once, as it is made: `python -m tests.support.record_release`.

The tests in tests/releases/ then hold all later code to it. Only the newest names are kept.
"""

import base64
import json
import tempfile
from pathlib import Path

from dreidel_odds.runtime.release import VERSION
from tests.support.processes import RedisServer, Service, Worker, wait_until
from tests.support.public_names import compacted, public_names
from tests.support.releases import FOLDER

FINISHED = {"players": 2, "pieces": 3, "round_limit": 9, "detail": "summary", "include": ["rounds"]}
QUEUED = {
    "preset": "coin_game",
    "players": 3,
    "pieces": 3,
    "end_at": "first_out",
    "extra_ante": "own_turn",
    "double_stakes_minutes": 2,
    "target_margin": 0.01,
    "method": "exact",
    "detail": "summary",
    "include": ["rounds"],
}
A_CENTURY = {"DREIDEL_JOB_SECONDS": 100 * 365 * 86_400}
LASTING_KEYS = ("dreidel-odds:job*", "rq:job:*", "rq:queue*")


def stored_jobs(folder):
    """Redis as a real service and worker leave it, with one job finished and one queued."""
    with (
        RedisServer(folder) as store,
        Service(folder, REDIS_URL=store.url, DREIDEL_CPUS=1, **A_CENTURY) as service,
    ):
        with Worker(folder, store.url, **A_CENTURY) as worker:
            worker.wait_until_listening()
            location = service.post("/v1/jobs", json=FINISHED).headers["Location"]
            wait_until(lambda: service.get(location).json()["result"])
            wait_until(lambda: not store.client.keys("rq:job:*"))
        # A killed worker is counted for some seconds more, so this job is taken in and not run.
        queued = {"request": QUEUED, "id": service.post("/v1/jobs", json=QUEUED).json()["id"]}
        keys = sorted(key for pattern in LASTING_KEYS for key in store.client.keys(pattern))
        return {
            "finished": {"request": FINISHED, "answer": service.get(location).json()},
            "queued": queued | {"odds": service.post("/v1/odds", json=QUEUED).json()},
            "keys": {k.decode(): base64.b64encode(store.client.dump(k)).decode() for k in keys},
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        jobs = stored_jobs(Path(scratch))
    names = compacted(public_names())
    (release := FOLDER / VERSION.rpartition(".")[0]).mkdir()  # never over an earlier record
    for name, content in (("jobs", jobs), ("names", names)):
        text = json.dumps(content, indent=1, ensure_ascii=False)
        (release / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")
