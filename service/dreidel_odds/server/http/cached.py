"""The path that every question takes: parse, canonical key, cache, engine, bytes."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Response, request

from dreidel_odds.engines.budget import Budget, Watcher
from dreidel_odds.errors import InvalidFields, OverBudget
from dreidel_odds.questions import SUMMARIES, question_named
from dreidel_odds.runtime.release import VERSION, source_digest
from dreidel_odds.schemas.rows import to_csv
from dreidel_odds.server.cache.answers import CACHE_STATUS, Source
from dreidel_odds.server.cache.store import Entry
from dreidel_odds.server.http.client import current_client
from dreidel_odds.server.http.parsing import USUAL_BODY_KIB, request_fields
from dreidel_odds.server.http.responses import CSV, JSON, PROBLEM, to_json
from dreidel_odds.server.http.route import Route
from dreidel_odds.server.problems import problem_document
from dreidel_odds.server.services import Services, request_budget, services

_RELEASE = f"v{VERSION}-{source_digest('**/*.py')}"  # so no change can serve an older answer
_BROWSER_SECONDS = 3600


class CachedQuestion:
    def __init__(
        self,
        name: str,
        *,
        as_csv: bool = False,
        hint: str = "",
        body_kib: int = USUAL_BODY_KIB,
        weigh: Callable[[Any], float] = lambda asked: 1,
        is_free: Callable[[Any], bool] = lambda asked: False,
    ) -> None:
        """`hint` is added to an over_budget refusal, for a remedy that only HTTP offers.

        `weigh` gives the part of a computation that a request counts for in the rate limit. One
        that `is_free` is too cheap to cache, limit or queue.
        """
        self._question, self._summary, self._hint = question_named(name), SUMMARIES[name], hint
        self._name = name.replace("_", "-") + (".csv" if as_csv else "")
        self._media_type = CSV if as_csv else JSON
        self._body_kib, self._weigh, self._is_free = body_kib, weigh, is_free

    def routes(self, example: dict[str, Any], get_id: str = "") -> list[Route]:
        """By GET and by POST. `get_id` is the first's operation id, where that is irregular."""
        name = self._name.replace("-", "_").replace(".", "_")
        return [
            self.route("GET", get_id or f"get_{name}", example),
            self.route("POST", f"post_{name}", example),
        ]

    def route(self, method: str, operation_id: str, example: dict[str, Any]) -> Route:
        return Route(
            method,
            f"/v1/{self._name}",
            operation_id,
            self._summary if self._media_type == JSON else "The same rows, for a spreadsheet",
            view=self._view,
            request=self._question.schema,
            response=self._question.answer_type if self._media_type == JSON else None,
            example=example,
            media_type=self._media_type,
            is_cached=True,
            problems=(429, 503),
        )

    def _view(self) -> Response:
        is_post, shared = request.method == "POST", services()
        fields = request_fields(self._body_kib, self._question.schema.file_field)
        if not is_post:
            fields.pop("release", None)  # which only keeps a browser from using an older answer
        entry, source = self._entry(self._question.read(fields), shared)

        headers = {"Cache-Status": CACHE_STATUS[source], "Cache-Control": "no-store"}
        if entry.status != 200:
            return Response(entry.body, entry.status, headers, PROBLEM)
        if not is_post:
            seconds = min(_BROWSER_SECONDS, shared.settings.cache_seconds)
            headers |= {"ETag": f'"{entry.digest}"', "Cache-Control": f"public, max-age={seconds}"}
            if request.if_none_match.contains_weak(entry.digest):
                return Response(status=304, headers=headers)
        return Response(entry.body, 200, headers, self._media_type)

    def _entry(self, asked: Any, shared: Services) -> tuple[Entry, Source]:
        settings, digest = shared.settings, hashlib.sha256(repr(asked).encode()).hexdigest()[:32]
        # The budget decides the method, so it is part of the question.
        key = f"{_RELEASE}:{self._name}:{settings.budget:g}-{settings.memory_mb}:{digest}"
        budget = request_budget(settings)
        if self._is_free(asked):
            return Entry.new(key, *self._outcome(asked, budget, {})), "miss"

        def compute(watcher: Watcher, under_way: int) -> Entry:
            # Threads with no core of their own only slow each other down.
            its_share = replace(
                budget, watcher=watcher, threads=max(budget.threads // under_way, 1)
            )
            with shared.metrics.computing(self._name) as labels:
                return Entry.new(key, *self._outcome(asked, its_share, labels))

        entry, source = shared.answers.get(key, compute, current_client(), self._weigh(asked))
        shared.metrics.count_lookup(source)
        return entry, source

    def _outcome(self, asked: Any, budget: Budget, labels: dict[str, str]) -> tuple[int, bytes]:
        """A refusal follows from the question as surely as an answer does, so it is kept too."""
        try:
            answer = self._question.answer(asked, budget)
        except (OverBudget, InvalidFields) as problem:
            document = problem_document(problem)
            if self._hint and problem.code == OverBudget.code:
                document["detail"] += f" {self._hint}"
            return document["status"], to_json(document)
        labels["method"] = getattr(answer, "method", None) or "other"
        is_csv = self._media_type == CSV
        return 200, to_csv(answer.to_rows()).encode() if is_csv else to_json(answer.to_dict())
