"""A job as it is stored. Every later release must open these records; see docs/architecture.md."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal

from dreidel_odds.errors import Busy

FORMAT = 1

Json = dict[str, Any]
Status = Literal["queued", "running", "done", "failed", "cancelled"]


@dataclass(frozen=True)
class Job:
    id: str
    request: Json
    """The fields of an odds request, as the API takes them."""
    ticket: str
    """Names the current attempt. A run that holds any other ticket has no say."""
    seen_at: float
    """When it was last known to be in good hands. Times are seconds since the epoch."""
    expires_at: float
    status: Status = "queued"
    attempts: int = 1
    progress: float = 0.0
    result: Json | None = None
    problem: Json | None = None

    @property
    def is_active(self) -> bool:
        return self.status in ("queued", "running")


def encode(job: Job) -> str:
    return json.dumps({"format": FORMAT, **asdict(job)})


def decode(stored: bytes) -> Job | None:
    """None for what is not a job record."""
    try:
        fields = json.loads(stored)
        if fields.pop("format") > FORMAT:  # in a rolling upgrade: leave it whole for the new code
            raise Busy("This job belongs to a newer release of the service.")
        return Job(**fields)
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
