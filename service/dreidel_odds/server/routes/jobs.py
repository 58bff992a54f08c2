"""/v1/jobs"""

from dataclasses import replace
from datetime import UTC, datetime
from typing import get_args

from flask import Response, request, url_for
from marshmallow import Schema, fields

from dreidel_odds.engines.budget import Watcher
from dreidel_odds.questions.odds import odds
from dreidel_odds.server.http import outputs as out
from dreidel_odds.server.http.parsing import body_fields
from dreidel_odds.server.http.responses import ProblemSchema, fresh_json
from dreidel_odds.server.http.route import Route
from dreidel_odds.server.http.rules import approach_fields
from dreidel_odds.server.jobs.record import Job, Json, Status
from dreidel_odds.server.routes.odds import OddsRequestSchema, OddsSchema
from dreidel_odds.server.services import budget_of, services
from dreidel_odds.server.settings import Settings


class JobSchema(Schema):
    id = out.text("The same request is the same job.")
    status = out.text("Where the job has got to.", get_args(Status))
    progress = out.number("The share of the work done, from 0 to 1.")
    result = out.nested(OddsSchema, "The answer, once done.", null=True)
    problem = out.nested(ProblemSchema, "Why it failed, if it did.", null=True)
    expires_at = fields.AwareDateTime(
        required=True, metadata={"description": "The time until which the job is kept, at least."}
    )


def answer_job(settings: Settings, stored_request: Json, watcher: Watcher) -> Json:
    """A job's work. Its request is stored in the API's own terms, which every release reads."""
    budget = budget_of(settings.job_budget, settings.job_memory_mb, settings.cpus)
    answer = odds(OddsRequestSchema().read(stored_request), replace(budget, watcher=watcher))
    result: Json = OddsSchema().dump(answer)
    return result


def create_job() -> Response:
    question, shared = OddsRequestSchema().read(body_fields()), services()
    job = shared.jobs.submit(
        question.variant.as_fields() | approach_fields(question.approach),
        before_starting=lambda: shared.rate_limit.check(request.remote_addr or "", count=True),
    )
    response = _job_response(job, 202)
    response.headers["Location"] = url_for("get_job", id=job.id)
    return response


def get_job(id: str) -> Response:
    return _job_response(services().jobs.get(id))


def cancel_job(id: str) -> Response:
    return _job_response(services().jobs.cancel(id))


def _job_response(job: Job, status: int = 200) -> Response:
    # The result goes out as it was stored, whichever release wrote it.
    document = {name: getattr(job, name) for name in JobSchema._declared_fields}
    document["expires_at"] = datetime.fromtimestamp(int(job.expires_at), UTC).isoformat()
    return fresh_json(document, status)


ROUTES = [
    Route(
        "POST",
        "/v1/jobs",
        "create_job",
        "Work out odds under the larger job budget",
        create_job,
        OddsRequestSchema(),
        JobSchema,
        example={"players": 4, "pieces": 12, "detail": "summary"},
        status=202,
        problems=(429, 503),
    ),
    Route(
        "GET",
        "/v1/jobs/<id>",
        "get_job",
        "A job's progress, and then its result",
        get_job,
        response=JobSchema,
        problems=(404, 503),
    ),
    Route(
        "DELETE",
        "/v1/jobs/<id>",
        "cancel_job",
        "Cancel a job; one that has ended stays as it is",
        cancel_job,
        response=JobSchema,
        problems=(404, 503),
    ),
]
