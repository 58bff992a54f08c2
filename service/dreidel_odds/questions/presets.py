"""Well-known sets of rules."""

from dataclasses import dataclass
from typing import Annotated

from dreidel_odds.engines.budget import Budget
from dreidel_odds.game.describe import describe
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.resolve import resolve
from dreidel_odds.questions.question import Question
from dreidel_odds.schemas.answer import Json, RulesText, ShownVariant, Tabular
from dreidel_odds.schemas.inputs import Choice, Several
from dreidel_odds.schemas.request import Fields, RequestSchema
from dreidel_odds.schemas.rows import flat_rows
from dreidel_odds.schemas.rules import uses_newer_rules


@dataclass(frozen=True)
class PresetsRequest:
    with_newer_rules: bool


class PresetsRequestSchema(RequestSchema[PresetsRequest]):
    include = Several(
        "all also lists the presets whose variant has extra keys, such as coin_game.",
        Choice("What to add.", ["all"]),
        0,
        1,
    )

    def build(self, given: Fields) -> PresetsRequest:
        return PresetsRequest("all" in given.get("include", ()))


@dataclass(frozen=True)
class NamedRules:
    schema_name = "Preset"
    name: Annotated[str, "The value to give as `preset`."]
    variant: ShownVariant
    rules_text: RulesText
    source: Annotated[str, "Where these rules come from."]


@dataclass(frozen=True)
class Presets(Tabular):
    presets: Annotated[list[NamedRules], "The presets."]

    def to_rows(self) -> list[Json]:
        """A row for each preset."""
        return flat_rows(self.to_dict()["presets"])


def presets(request: PresetsRequest, budget: Budget) -> Presets:
    variants = {name: resolve({"preset": name}) for name in PRESETS}
    return Presets(
        [
            NamedRules(name, variant, describe(variant), PRESETS[name].source)
            for name, variant in variants.items()
            if request.with_newer_rules or not uses_newer_rules(variant)
        ]
    )


QUESTION = Question(PresetsRequestSchema(), presets, Presets)
