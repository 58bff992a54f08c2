"""/v1/advice"""

from collections.abc import Iterator, Set
from typing import get_args

from marshmallow import Schema, fields

from dreidel_odds.errors import FieldError
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.resolve import merge
from dreidel_odds.game.variant import (
    MAX_MINUTES,
    MAX_PIECES,
    MAX_SPIN_LIMIT,
    MAX_TOTAL_PIECES,
    POSITION_FIELDS,
    Variant,
)
from dreidel_odds.questions.advice import AdviceQuestion, Kind, advice
from dreidel_odds.server.http import outputs as out
from dreidel_odds.server.http.cached import CachedQuestion
from dreidel_odds.server.http.inputs import Amount, Count
from dreidel_odds.server.http.parsing import Fields
from dreidel_odds.server.http.rules import GameRequest, MethodFields

_OWN_FIELDS = ("minutes", "min_finish_chance", "max_total_pieces", "dreidels", "seed")


class AdviceRequestSchema(MethodFields, GameRequest[AdviceQuestion]):
    minutes = Amount("The minutes that you have.", 0, MAX_MINUTES, above=True, required=True)
    min_finish_chance = Amount(
        "The least chance, of 1, of finishing in time; 0.9 by default.", 0, 1, above=True
    )
    max_total_pieces = Count("The pieces that there are to share out.", 1, MAX_TOTAL_PIECES)
    dreidels = Count("The dreidels that you have; 1 by default.", 1, 1_000)

    class Meta:
        exclude = ("method", "games", *POSITION_FIELDS)

    def rule_fields(self, given: Fields) -> Fields:
        """The stake is the search's to choose, so a preset's must not clash with a large ante."""
        return {"pieces": MAX_PIECES} | super().rule_fields(given)

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        clashes = list(super().conflicts(given, unreadable))
        yield from clashes
        if clashes or not unreadable.isdisjoint(self.fields):
            return
        question = self._question(merge(self.rule_fields(given)), given)
        rules = question.rules
        if not 1 <= rules.clock.spins_within(question.minutes) <= MAX_SPIN_LIMIT:
            yield FieldError("minutes", f"Must allow 1 to {MAX_SPIN_LIMIT:,} spins at this pace.")
        if (rules.time_limit_minutes or 0) > question.minutes:
            yield FieldError("time_limit_minutes", "Must be at most the minutes that you have.")
        if not question.stakes:
            needed = question.stakes.start * rules.seats
            yield FieldError("max_total_pieces", f"These players need at least {needed:,}.")
        if rules.is_simultaneous and question.dreidels < rules.seats:
            yield FieldError(
                "dreidels", f"Spinning at once needs one each: at least {rules.seats}."
            )

    def build(self, given: Fields) -> AdviceQuestion:
        return self._question(self.variant(given), given)

    def _question(self, rules: Variant, given: Fields) -> AdviceQuestion:
        from_preset = PRESETS[given.get("preset", "classic")].fields.keys() - {"pieces"}
        fixed = (from_preset | given.keys()) & rules.as_fields().keys() - {"players"}
        own = {name: given[name] for name in _OWN_FIELDS if name in given}
        return AdviceQuestion(rules, tuple(sorted(fixed)), **own)


class AssumptionsSchema(Schema):
    players = out.integer("Players.", source="rules.players")
    minutes = out.number("The minutes available.")
    min_finish_chance = out.number("The least chance, of 1, of finishing in time.")
    max_total_pieces = out.integer("The pieces available; null for plenty.", null=True)
    dreidels = out.integer("The dreidels available.")
    seconds_per_spin = out.number(
        "The seconds that a throw takes.", source="rules.seconds_per_spin"
    )
    bad_spin_chance = out.number(
        "The share of throws, of 1, that are thrown again.", source="rules.bad_spin_chance"
    )
    fixed = out.several(fields.String(), "The rule fields that the search left as given.")


OptionSchema = Schema.from_dict(
    {
        "kind": out.text("What this option changes.", get_args(Kind)),
        "variant": out.variant(),
        "rules_text": out.rules_text(),
        "finish_chance": out.number("The chance, of 1, that the game ends in time."),
        "finish_chance_margin": out.number("The margin of finish_chance, of 1."),
        "finish_chance_if_slow": out.number("The chance, of 1, if each spin takes 50% longer."),
        **out.figure_fields(null=False),
    },
    name="OptionSchema",
)


class AdviceSchema(Schema):
    assumptions = out.nested(AssumptionsSchema, "What the advice takes as given.")
    summary = out.text("What was found, in a sentence. It says so when only the timer fits.")
    options = out.several(OptionSchema, "Up to four, of different kinds, the best first.")


ROUTES = [
    CachedQuestion("advice", AdviceRequestSchema(), advice, AdviceSchema).route(
        "GET",
        "/v1/advice",
        "get_advice",
        "We have this many minutes: which rules?",
        {"players": 3, "minutes": 10},
    )
]
