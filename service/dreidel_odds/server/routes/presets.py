"""/v1/presets, which needs no engine and so no cache."""

from flask import Response, request

from dreidel_odds.engines.budget import Budget
from dreidel_odds.questions.catalogue import SUMMARIES
from dreidel_odds.questions.presets import QUESTION
from dreidel_odds.server.http.parsing import query_fields
from dreidel_odds.server.http.responses import JSON, static_response, to_json
from dreidel_odds.server.http.route import Route


def list_presets() -> Response:
    answer = QUESTION.ask(query_fields(request.query_string), Budget())
    return static_response(to_json(answer.to_dict()), JSON)


ROUTES = [
    Route(
        "GET",
        "/v1/presets",
        "list_presets",
        SUMMARIES["presets"],
        list_presets,
        QUESTION.schema,
        QUESTION.answer_type,
    )
]
