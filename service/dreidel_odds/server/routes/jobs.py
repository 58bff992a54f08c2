"""/v1/jobs"""

from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Annotated

from flask import Response, url_for

from dreidel_odds.questions import odds
from dreidel_odds.server.http.client import current_client
from dreidel_odds.server.http.parsing import request_fields
from dreidel_odds.server.http.responses import fresh_json
from dreidel_odds.server.http.route import Route
from dreidel_odds.server.jobs.lifecycle import id_of
from dreidel_odds.server.jobs.record import Job, Status
from dreidel_odds.server.problems import ProblemDocument
from dreidel_odds.server.services import services


@dataclass(frozen=True)
class JobDocument:
    schema_name = "Job"
    id: Annotated[str, "The same request to the same release is the same job."]
    status: Annotated[Status, "Where the job has got to."]
    progress: Annotated[float, "The share of the work done, from 0 to 1."]
    result: Annotated[odds.Odds | None, "The answer, once done."]
    problem: Annotated[ProblemDocument | None, "Why it failed, if it did."]
    release: Annotated[
        str | None, "The release that worked it out; null if its record does not say."
    ]
    expires_at: Annotated[datetime, "The time until which the job is kept, at least."]


def create_job() -> Response:
    asked, shared = odds.QUESTION.read(request_fields()), services()
    address = current_client().address
    job = shared.jobs.submit(
        asked.as_fields(),
        address,
        before_starting=lambda: shared.rate_limit.check(address, count=True),
    )
    response = _job_response(job, 202)
    response.headers["Location"] = url_for("get_job", id=job.id)
    return response


def get_job(id: str) -> Response:
    return _job_response(services().jobs.get(id))


def cancel_job(id: str) -> Response:
    return _job_response(services().jobs.cancel(id, current_client().address))


def _job_response(job: Job, status: int = 200) -> Response:
    document = {field.name: getattr(job, field.name) for field in fields(JobDocument)}
    document["expires_at"] = datetime.fromtimestamp(int(job.expires_at), UTC).isoformat()
    return fresh_json(document, status)


_EXAMPLE = {"players": 4, "pieces": 12, "detail": "summary"}
_EXAMPLE_ID = {"id": id_of(odds.QUESTION.read(_EXAMPLE).as_fields())}

ROUTES = [
    Route(
        "POST",
        "/v1/jobs",
        "create_job",
        "Work out odds under the larger job budget",
        create_job,
        odds.QUESTION.schema,
        JobDocument,
        example=_EXAMPLE,
        status=202,
        problems=(429, 503),
    ),
    Route(
        "GET",
        "/v1/jobs/<id>",
        "get_job",
        "A job's progress, and then its result",
        get_job,
        response=JobDocument,
        example=_EXAMPLE_ID,
        problems=(404, 503),
    ),
    Route(
        "DELETE",
        "/v1/jobs/<id>",
        "cancel_job",
        "Cancel a job, unless it has ended or another client also wants it",
        cancel_job,
        response=JobDocument,
        example=_EXAMPLE_ID,
        problems=(404, 503),
    ),
]
