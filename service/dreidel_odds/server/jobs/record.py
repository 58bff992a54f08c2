"""A job as it is stored. Every later release must open these records; see docs/architecture.md."""

import json
import uuid
from dataclasses import dataclass, field
from typing import Any, Literal

from dreidel_odds.errors import Busy
from dreidel_odds.server.jobs.migration import migrated

FORMAT = 3
UNKNOWN_CLIENT = ""
"""Format 1 did not say who asked for a job."""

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
    owner: str = UNKNOWN_CLIENT
    """The client that started it, against whose share it counts."""
    clients: list[str] = field(default_factory=lambda: [UNKNOWN_CLIENT])
    """Those that asked for it and have not cancelled."""
    missed_at: float | None = None
    """When it was first found unattended, if it has not been seen since."""
    release: str | None = None
    """The release that last took it up. Formats 1 and 2 did not say."""

    @property
    def is_active(self) -> bool:
        return self.status in ("queued", "running")


def new_ticket() -> str:
    return uuid.uuid4().hex


def encode(job: Job) -> str:
    return json.dumps({"format": FORMAT, **vars(job)})


def decode(stored: Any) -> Job | None:
    """None for what is not a job record. The fields that older formats lack have defaults."""
    try:
        fields = json.loads(stored)
        written_as = fields.pop("format")
        if written_as <= FORMAT:
            return Job(**(fields if written_as == FORMAT else migrated(fields)))
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
    # In a rolling upgrade: leave it whole for the new code.
    raise Busy("This job belongs to a newer release of the service.")
