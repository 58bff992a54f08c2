"""Well-known sets of rules."""

from dataclasses import dataclass
from typing import Annotated

from dreidel_odds.engines.budget import Budget
from dreidel_odds.game.describe import describe
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.wording import WORDING, RuleWords
from dreidel_odds.questions.question import Question
from dreidel_odds.schemas.answer import Json, RulesText, ShownVariant, Tabular
from dreidel_odds.schemas.request import Fields, RequestSchema
from dreidel_odds.schemas.rows import flat_rows


class PresetsRequestSchema(RequestSchema[None]):
    def build(self, given: Fields) -> None:
        """There is nothing to ask."""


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
    wording: Annotated[
        list[RuleWords],
        "What each rule field is called. The words may have places for its {value}, its {amount} "
        "with the unit, hey's {rounding} and the letters' {shares}.",
    ]

    def to_rows(self) -> list[Json]:
        """A row for each preset."""
        return flat_rows(self.to_dict()["presets"])


def presets(request: None, budget: Budget) -> Presets:
    variants = {name: resolve({"preset": name}) for name in PRESETS}
    return Presets(
        [
            NamedRules(name, variant, describe(variant), PRESETS[name].source)
            for name, variant in variants.items()
        ],
        list(WORDING.values()),
    )


QUESTION = Question(PresetsRequestSchema(), presets, Presets)
