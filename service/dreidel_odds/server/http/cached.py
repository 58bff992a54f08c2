"""The path that every question takes: parse, canonical key, cache, engine, bytes."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, Generic, TypeVar

from flask import Response, request
from marshmallow import Schema

from dreidel_odds.engines.budget import Budget
from dreidel_odds.errors import Busy, InvalidFields, OverBudget
from dreidel_odds.release import VERSION, source_digest
from dreidel_odds.server.cache.store import Entry
from dreidel_odds.server.http.parsing import RequestSchema, body_fields, query_fields, refuse_a_body
from dreidel_odds.server.http.responses import JSON, PROBLEM, to_json
from dreidel_odds.server.http.route import Route
from dreidel_odds.server.problems import problem_document
from dreidel_odds.server.services import Services, budget_of, services

Question = TypeVar("Question")

CACHE_STATUS = {
    "hit": "dreidel-odds; hit",
    "miss": "dreidel-odds; fwd=miss",
    "collapsed": "dreidel-odds; fwd=miss; collapsed",
}
_RELEASE = f"v{VERSION}-{source_digest('**/*.py')}"  # so no change can serve an older answer
_BROWSER_SECONDS = 3600


class CachedQuestion(Generic[Question]):
    """A question is a frozen dataclass in canonical form, so its `repr` names its answer."""

    def __init__(
        self,
        name: str,
        request: RequestSchema[Question],
        answer: Callable[[Question, Budget], Any],
        response: type[Schema],
        render: Callable[[Any], bytes] = to_json,
        media_type: str = JSON,
    ) -> None:
        self._name, self._request, self._answer = name, request, answer
        self._response, self._render, self._media_type = response, render, media_type
        # A crowd sends the same few queries, and parsing one costs more than fetching its answer.
        self._read_query = lru_cache(1024)(lambda query: self._read(query_fields(query)))

    def route(
        self, method: str, path: str, operation_id: str, summary: str, example: dict[str, Any]
    ) -> Route:
        return Route(
            method,
            path,
            operation_id,
            summary,
            view=self._view,
            request=self._request,
            response=self._response if self._media_type == JSON else None,
            example=example,
            media_type=self._media_type,
            is_cached=True,
            problems=(429, 503),
        )

    def _view(self) -> Response:
        is_post = request.method == "POST"
        if not is_post:
            refuse_a_body()
        question, digest = (
            self._read(body_fields()) if is_post else self._read_query(request.query_string)
        )
        shared = services()
        # The budget decides the method, so it is part of the question.
        budget = f"{shared.settings.budget:g}-{shared.settings.memory_mb}"
        key = f"{_RELEASE}:{self._name}:{budget}:{digest}"
        entry, source = shared.answers.get(
            key, lambda: self._new_entry(key, question, shared), request.remote_addr or ""
        )
        shared.metrics.count_lookup(source)

        headers = {"Cache-Status": CACHE_STATUS[source], "Cache-Control": "no-store"}
        if entry.status != 200:
            return Response(entry.body, entry.status, headers, PROBLEM)
        if not is_post:
            seconds = min(_BROWSER_SECONDS, shared.settings.cache_seconds)
            headers |= {"ETag": f'"{entry.digest}"', "Cache-Control": f"public, max-age={seconds}"}
            if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(
                entry.digest
            ):
                return Response(status=304, headers=headers)
        return Response(entry.body, 200, headers, self._media_type)

    def _read(self, fields: dict[str, Any]) -> tuple[Question, str]:
        question = self._request.read(fields)
        return question, hashlib.sha256(repr(question).encode()).hexdigest()[:32]

    def _new_entry(self, key: str, question: Question, shared: Services) -> Entry:
        """A refusal follows from the question as surely as an answer does, so it is kept too."""
        settings = shared.settings
        deadline = time.monotonic() + settings.deadline_seconds

        def stop_at_deadline(share_done: float) -> None:
            if time.monotonic() > deadline:
                raise Busy("The machine is too loaded to finish in time.", retry_after=10)

        budget = budget_of(settings.budget, settings.memory_mb, settings.cpus)
        with shared.metrics.computing(self._name) as labels:
            try:
                answer = self._answer(question, replace(budget, watcher=stop_at_deadline))
            except (OverBudget, InvalidFields) as problem:
                document = problem_document(problem)
                if isinstance(problem, OverBudget):
                    document["detail"] = problem.advising(self._request.fields).detail
                return Entry.new(key, document["status"], to_json(document))
            labels["method"] = getattr(answer, "method", "other")
            return Entry.new(key, 200, self._render(self._response().dump(answer)))
