"""Settings, read from the environment. docs/configuration.md describes each."""

import math
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import limits
from marshmallow import EXCLUDE, Schema, ValidationError, fields
from marshmallow.validate import Range
from redis.connection import parse_url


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
class Settings:
    redis_url: str | None = field(default=None, repr=False)  # it may hold a password
    cpus: int = field(default_factory=available_cpus)
    rate_limit: limits.RateLimitItem | None = limits.parse("120/minute")  # noqa: RUF009
    trusted_proxies: int = 0
    budget: float = 1
    memory_mb: int = 512
    deadline_seconds: float = 30
    job_budget: float = 200
    job_memory_mb: int = 4096
    job_seconds: int = 86_400
    max_queue: int = 100
    cache_seconds: int = 604_800
    allowed_origins: tuple[str, ...] = ("*",)
    metrics: bool = True

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        """Raises BadSettings, naming each bad variable. An empty one counts as not set."""
        given = {name: value.strip() for name, value in environment.items() if value.strip()}
        try:
            return cls(**VARIABLES.load(given))
        except ValidationError as error:
            lines = (f"{name}: {' '.join(why)}" for name, why in error.messages_dict.items())
            raise BadSettings("\n".join(lines)) from None


def _check_redis_url(url: str) -> None:
    try:
        parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError:  # its text can quote the URL, password and all
        raise ValidationError("Must be a URL such as redis://localhost:6379/0.") from None


def _rate_limit(text: str) -> limits.RateLimitItem | None:
    if text.lower() == "off":
        return None
    with suppress(ValueError):
        (limit,) = limits.parse_many(text)
        if limit.amount > 0:
            return limit
    raise ValidationError("Must be one rate such as 120/minute, or off.")


def _origins(text: str) -> tuple[str, ...]:
    origins = tuple(origin.strip().rstrip("/") for origin in text.split(","))
    if origins != ("*",) and not all(re.fullmatch(r"https?://[\w.:-]+", each) for each in origins):
        raise ValidationError("Must be * or origins such as https://example.org, with commas.")
    return origins


def _whole(name: str, least: int = 1) -> fields.Field[Any]:
    return fields.Integer(data_key=name, validate=Range(min=least))


def _positive(name: str) -> fields.Field[Any]:
    return fields.Float(data_key=name, validate=Range(min=0, min_inclusive=False))


VARIABLES = Schema.from_dict(
    {
        "redis_url": fields.String(data_key="REDIS_URL", validate=_check_redis_url),
        "cpus": _whole("DREIDEL_CPUS"),
        "rate_limit": fields.Function(deserialize=_rate_limit, data_key="DREIDEL_RATE_LIMIT"),
        "trusted_proxies": _whole("DREIDEL_TRUSTED_PROXIES", least=0),
        "budget": _positive("DREIDEL_BUDGET"),
        "memory_mb": _whole("DREIDEL_MEMORY_MB"),
        "deadline_seconds": _positive("DREIDEL_DEADLINE_SECONDS"),
        "job_budget": _positive("DREIDEL_JOB_BUDGET"),
        "job_memory_mb": _whole("DREIDEL_JOB_MEMORY_MB"),
        "job_seconds": _whole("DREIDEL_JOB_SECONDS"),
        "max_queue": _whole("DREIDEL_MAX_QUEUE"),
        "cache_seconds": _whole("DREIDEL_CACHE_SECONDS"),
        "allowed_origins": fields.Function(
            deserialize=_origins, data_key="DREIDEL_ALLOWED_ORIGINS"
        ),
        "metrics": fields.Boolean(data_key="DREIDEL_METRICS"),
    }
)(unknown=EXCLUDE)
