"""The path that every question takes: parse, canonical key, cache, engine, bytes."""

import hashlib
import time
from dataclasses import replace
from functools import lru_cache
from typing import Any

from flask import Response, request

from dreidel_odds.errors import Busy, InvalidFields, OverBudget
from dreidel_odds.questions.catalogue import SUMMARIES, question_named
from dreidel_odds.questions.shared.rows import to_csv
from dreidel_odds.release import VERSION, source_digest
from dreidel_odds.server.cache.store import Entry
from dreidel_odds.server.http.parsing import body_fields, query_fields, refuse_a_body
from dreidel_odds.server.http.responses import CSV, JSON, PROBLEM, to_json
from dreidel_odds.server.http.route import Route
from dreidel_odds.server.problems import problem_document
from dreidel_odds.server.services import Services, budget_of, services

CACHE_STATUS = {
    "hit": "dreidel-odds; hit",
    "miss": "dreidel-odds; fwd=miss",
    "collapsed": "dreidel-odds; fwd=miss; collapsed",
}
_RELEASE = f"v{VERSION}-{source_digest('**/*.py')}"  # so no change can serve an older answer
_BROWSER_SECONDS = 3600


class CachedQuestion:
    def __init__(self, name: str, *, as_csv: bool = False, hint: str = "") -> None:
        """`hint` is added to an over_budget refusal, for a remedy that only HTTP offers."""
        self._question, self._summary, self._hint = question_named(name), SUMMARIES[name], hint
        self._name = name.replace("_", "-") + (".csv" if as_csv else "")
        self._media_type = CSV if as_csv else JSON
        # A crowd sends the same few queries, and parsing one costs more than fetching its answer.
        self._read_query = lru_cache(1024)(lambda query: self._read(query_fields(query)))

    def route(
        self, method: str, operation_id: str, example: dict[str, Any], summary: str = ""
    ) -> Route:
        return Route(
            method,
            f"/v1/{self._name}",
            operation_id,
            summary or self._summary,
            view=self._view,
            request=self._question.schema,
            response=self._question.answer_type if self._media_type == JSON else None,
            example=example,
            media_type=self._media_type,
            is_cached=True,
            problems=(429, 503),
        )

    def _view(self) -> Response:
        is_post = request.method == "POST"
        if not is_post:
            refuse_a_body()
        asked, digest = (
            self._read(body_fields()) if is_post else self._read_query(request.query_string)
        )
        shared = services()
        # The budget decides the method, so it is part of the question.
        budget = f"{shared.settings.budget:g}-{shared.settings.memory_mb}"
        key = f"{_RELEASE}:{self._name}:{budget}:{digest}"
        entry, source = shared.answers.get(
            key, lambda: self._new_entry(key, asked, shared), request.remote_addr or ""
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

    def _read(self, fields: dict[str, Any]) -> tuple[Any, str]:
        asked = self._question.read(fields)
        return asked, hashlib.sha256(repr(asked).encode()).hexdigest()[:32]

    def _new_entry(self, key: str, asked: Any, shared: Services) -> Entry:
        """A refusal follows from the question as surely as an answer does, so it is kept too."""
        settings = shared.settings
        deadline = time.monotonic() + settings.deadline_seconds

        def stop_at_deadline(share_done: float) -> None:
            if time.monotonic() > deadline:
                raise Busy("The machine is too loaded to finish in time.", retry_after=10)

        budget = budget_of(settings.budget, settings.memory_mb, settings.cpus)
        with shared.metrics.computing(self._name) as labels:
            try:
                answer = self._question.answer(asked, replace(budget, watcher=stop_at_deadline))
            except (OverBudget, InvalidFields) as problem:
                document = problem_document(problem)
                if self._hint and isinstance(problem, OverBudget):
                    document["detail"] += f" {self._hint}"
                return Entry.new(key, document["status"], to_json(document))
            labels["method"] = getattr(answer, "method", None) or "other"
            is_csv = self._media_type == CSV
            body = to_csv(answer.to_rows()).encode() if is_csv else to_json(answer.to_dict())
            return Entry.new(key, 200, body)
