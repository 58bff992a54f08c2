"""What this machine may spend on one long computation: a job, a library call or a command."""

import math
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields
from marshmallow.validate import Range


class BadSettings(Exception):
    pass


def available_cpus() -> int:
    """The cores that this process may use, within a container's quota (cgroup v2 or v1)."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # no such file, or a quota of "max"
            text = " ".join(Path("/sys/fs/cgroup", name).read_text() for name in files)
            quota, period = map(int, text.split())
            if quota > 0:
                return min(cores, math.ceil(quota / period))
    return cores


@dataclass(frozen=True)
class Capacity:
    cpus: int = field(default_factory=available_cpus)
    job_budget: float = 200
    job_memory_mb: int = 4096


class CapacityVariables(Schema):
    cpus = fields.Integer(data_key="DREIDEL_CPUS", validate=Range(min=1))
    job_budget = fields.Float(
        data_key="DREIDEL_JOB_BUDGET", validate=Range(min=0, min_inclusive=False)
    )
    job_memory_mb = fields.Integer(data_key="DREIDEL_JOB_MEMORY_MB", validate=Range(min=1))


def read_variables(variables: Schema, environment: Mapping[str, str]) -> dict[str, Any]:
    """Raises BadSettings, naming each bad variable. An empty one counts as not set."""
    given = {name: value.strip() for name, value in environment.items() if value.strip()}
    try:
        values: dict[str, Any] = variables.load(given, unknown=EXCLUDE)
    except ValidationError as error:
        lines = (f"{name}: {' '.join(why)}" for name, why in error.messages_dict.items())
        raise BadSettings("\n".join(lines)) from None
    return values
