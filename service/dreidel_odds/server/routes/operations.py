"""/healthz, /readyz and /metrics"""

from dataclasses import dataclass
from typing import Annotated, Literal

from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST

from dreidel_odds.errors import NotFound
from dreidel_odds.runtime.release import VERSION
from dreidel_odds.server.http.responses import fresh_json
from dreidel_odds.server.http.route import Route
from dreidel_odds.server.services import services


@dataclass(frozen=True)
class Health:
    status: Annotated[Literal["ok"], "The process is alive."]


@dataclass(frozen=True)
class Readiness:
    status: Annotated[Literal["ready"], "The engines are warm."]
    version: Annotated[str, "The release."]
    cache: Annotated[
        Literal["memory", "redis", "redis_down"],
        "Where answers are kept. While Redis takes no writes: in memory, and jobs are refused.",
    ]


def health() -> Response:
    return fresh_json({"status": "ok"})


def readiness() -> Response:
    # An app exists only once its engines are warm.
    return fresh_json({"status": "ready", "version": VERSION, "cache": services().cache.state()})


def metrics() -> Response:
    if not services().settings.metrics:
        raise NotFound("Metrics are switched off.")
    return Response(services().metrics.exposition(), content_type=CONTENT_TYPE_LATEST)


ROUTES = [
    Route("GET", "/healthz", "get_health", "Liveness", health, response=Health),
    Route("GET", "/readyz", "get_readiness", "Readiness", readiness, response=Readiness),
    Route(
        "GET",
        "/metrics",
        "get_metrics",
        "Metrics, for Prometheus",
        metrics,
        media_type="text/plain",
        problems=(404,),
    ),
]
