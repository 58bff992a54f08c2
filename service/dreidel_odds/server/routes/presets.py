"""/v1/presets"""

from flask import Response, request
from marshmallow import Schema

from dreidel_odds.game.describe import describe
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.resolve import resolve
from dreidel_odds.server.http import outputs as out
from dreidel_odds.server.http.parsing import Fields, RequestSchema, query_fields
from dreidel_odds.server.http.responses import JSON, static_response, to_json
from dreidel_odds.server.http.route import Route


class NoFieldsSchema(RequestSchema[None]):
    def build(self, given: Fields) -> None:
        return None


class PresetSchema(Schema):
    name = out.text("The value to give as `preset`.")
    variant = out.variant()
    rules_text = out.rules_text()
    source = out.text("Where these rules come from.")


class PresetsSchema(Schema):
    presets = out.several(PresetSchema, "Every preset.")


def list_presets() -> Response:
    NoFieldsSchema().read(query_fields(request.query_string))
    variants = {name: resolve({"preset": name}) for name in PRESETS}
    presets = [
        {
            "name": name,
            "variant": rules,
            "rules_text": describe(rules),
            "source": PRESETS[name].source,
        }
        for name, rules in variants.items()
    ]
    return static_response(to_json(PresetsSchema().dump({"presets": presets})), JSON)


ROUTES = [
    Route(
        "GET",
        "/v1/presets",
        "list_presets",
        "Well-known sets of rules",
        list_presets,
        NoFieldsSchema(),
        PresetsSchema,
    )
]
