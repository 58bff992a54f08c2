"""/v1/formula"""

from collections.abc import Iterator, Set

from marshmallow import Schema, fields

from dreidel_odds.errors import FieldError
from dreidel_odds.game.resolve import merge
from dreidel_odds.game.variant import LIMIT_FIELDS, MAX_PIECES
from dreidel_odds.questions.formula import LAW_HOLDS_WITHIN, FormulaQuestion, formula
from dreidel_odds.server.http import outputs as out
from dreidel_odds.server.http.cached import CachedQuestion
from dreidel_odds.server.http.inputs import Count
from dreidel_odds.server.http.parsing import Fields
from dreidel_odds.server.http.rules import GameRequest


class FormulaRequestSchema(GameRequest[FormulaQuestion]):
    a = Count("Pieces that the next spinner holds, after the ante. Needs b.", 0, 1_000_000)
    b = Count("Pieces that the other player holds, after the ante. Needs a.", 0, 1_000_000)
    pot = Count("Pieces in the pot; two antes by default. Needs a and b.", 0, 100)

    class Meta:
        exclude = ("stacks", "out", "turn", "spins_since_ante", *LIMIT_FIELDS)

    def rule_fields(self, given: Fields) -> Fields:
        rules = super().rule_fields(given) | {"players": 2}
        rules.pop("pot", None)
        return rules | {"pieces": MAX_PIECES} if "a" in given or "b" in given else rules

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        if given.get("players", 2) != 2:
            yield FieldError("players", "The formula is for 2 players.")
        if merge(self.rule_fields(given)).is_simultaneous:
            yield FieldError("play", "The formula is for play=turns.")
        if given.get("eat_chance"):
            yield FieldError("eat_chance", "The formula is for games without eating.")
        if position := {"a", "b", "pot"} & (given.keys() | unreadable):
            for missing in sorted({"a", "b"} - position):
                yield FieldError(missing, "Give both a and b, or give pieces without a pot.")
            if "pieces" in given:
                yield FieldError("pieces", "Give either pieces, or a and b.")

    def build(self, given: Fields) -> FormulaQuestion:
        rules = self.variant(given)
        stack, pot = rules.starting_stacks[0] - rules.ante, given.get("pot", 2 * rules.ante)
        return FormulaQuestion(rules, given.get("a", stack), pot, given.get("b", stack))


class CoefficientsSchema(Schema):
    ab = out.number("Spins for each unit of a·b.")
    a = out.number("Spins for each piece of a.")
    b = out.number("Spins for each piece of b.")
    constant = out.number("Spins.")


class FormSchema(Schema):
    coefficients = out.nested(CoefficientsSchema, "Of the form, at this pot.")
    spins = out.number("The mean length that the form gives, in spins.")
    difference = out.number("That minus exact_spins, in spins; null without it.", null=True)


class FormulaSchema(Schema):
    a = out.integer("Pieces that the next spinner holds.")
    pot = out.integer("Pieces in the pot.")
    b = out.integer("Pieces that the other player holds.")
    published = out.nested(
        FormSchema, "The paper's form, constants as printed; null where it has none.", null=True
    )
    fitted = out.nested(
        FormSchema,
        f"Least squares on exact values; null if a residual passes {LAW_HOLDS_WITHIN} spins.",
        null=True,
    )
    fit_window = out.several(fields.Integer(), "The least and most pieces of a and b in the fit.")
    largest_residual = out.number("The fit's largest miss within its window, in spins.")
    gamblers_ruin_spins = out.integer("a·b, the mean spins of the gambler's ruin, as a yardstick.")
    exact_spins = out.number("The exact mean, in spins; null if over budget.", null=True)
    exact_spins_margin = out.number("A bound on its error, in spins.", null=True)


ROUTES = [
    CachedQuestion("formula", FormulaRequestSchema(), formula, FormulaSchema).route(
        "GET",
        "/v1/formula",
        "get_formula",
        "Closed forms for two players",
        {"preset": "zeilberger", "a": 35, "b": 22},
    )
]
