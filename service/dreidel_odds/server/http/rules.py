"""The fields that describe a game, shared by every question."""

import copy
from collections.abc import Iterator, Set
from typing import Any, TypeVar, get_args

from marshmallow import Schema, fields

from dreidel_odds.engines.plan import Approach, Method
from dreidel_odds.engines.simulate.engine import MIN_GAMES
from dreidel_odds.errors import FieldError
from dreidel_odds.game import resolve
from dreidel_odds.game import variant as game
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.variant import MAX_PLAYERS, MAX_TOTAL_PIECES, Variant
from dreidel_odds.server.http.inputs import Amount, Choice, Count, Several
from dreidel_odds.server.http.parsing import Fields, RequestSchema

Question = TypeVar("Question")

MAX_MINUTES = 10_000
MAX_SAFE_INTEGER = 2**53 - 1


def _weight(face: str) -> Amount:
    return Amount(
        f"How often {face} falls, in any unit: its chance is this over the sum of the weights. "
        "Above 0, it must be at least 1/10,000 of the largest. Classic: 1.",
        0,
        game.MAX_WEIGHT,
    )


class RuleFields(Schema):
    # No field has a default: a generated client would send it, and override the preset.
    preset = Choice(
        "Rules to start from; any field given beside it wins. Classic if not given.", PRESETS
    )
    play = Choice("One spinner at a time (classic), or everyone at once.", get_args(game.Play))
    players = Count("Seats, numbered from 1 in playing order. Classic: 4.", 2, MAX_PLAYERS)
    pieces = Count(
        "Pieces each seat holds before the opening ante. Classic: 10.", 1, game.MAX_PIECES
    )
    ante = Count("Pieces that each player pays at an ante. Classic: 1.", 1, 100)
    shin_cost = Count("Pieces that a shin costs. Classic: 1.", 1, 100)
    hey_rounding = Choice(
        "Whether hey takes 4 pieces of 7 (classic) or 3. Taking turns only.",
        get_args(game.HeyRounding),
    )
    refill_at = Count(
        "An ante is due at this many pieces in the pot, or fewer. Classic: 0. Taking turns only.",
        0,
        1,
    )
    extra_ante = Choice(
        "When else an ante is due: once everyone has spun since the last one, after the last "
        "seat, or after every spin. Classic: never. Taking turns only.",
        get_args(game.ExtraAnte),
    )
    out_when = Choice(
        "Out only on a payment that you cannot make (classic), or also on holding nothing.",
        get_args(game.OutWhen),
    )
    nun_weight = _weight("nun")
    gimel_weight = _weight("gimel")
    hey_weight = _weight("hey")
    shin_weight = _weight("shin")
    eat_chance = Amount(
        "The chance, of 1, that a player eats a piece after their spin. Classic: 0.", 0, 1
    )
    spin_limit = Count("Stop after this many spins; the richest wins.", 1, game.MAX_SPIN_LIMIT)
    time_limit_minutes = Amount(
        "Stop after this many minutes; the richest wins.", 0, MAX_MINUTES, above=True
    )
    seconds_per_spin = Amount("The seconds that one throw takes. Classic: 8.", 0.1, 600)
    bad_spin_chance = Amount(
        "The share of throws, of 1, that do not count and are thrown again. Classic: 0.", 0, 0.9
    )
    stacks = Several(
        "The pieces that each seat holds, in place of players and pieces.",
        Count("Pieces.", 0, MAX_TOTAL_PIECES),
        2,
        MAX_PLAYERS,
    )
    pot = Count("Pieces in the pot of a game under way. Needs stacks.", 0, MAX_TOTAL_PIECES)
    out = Several(
        "The seats that have left a game under way.",
        Count("A seat.", 1, MAX_PLAYERS),
        0,
        MAX_PLAYERS,
    )
    turn = Count("The seat that spins next. Classic: 1. Taking turns only.", 1, MAX_PLAYERS)
    spins_since_ante = Count(
        "Spins since the last ante by seats still in, in a game under way; read only by "
        "each_round. Taking turns only.",
        0,
        MAX_PLAYERS - 1,
    )


class MethodFields(Schema):
    method = Choice(
        "auto, the default, is exact when that fits the budget and simulated otherwise.",
        get_args(Method),
    )
    games = Count(
        "Games to simulate. By default, about half a second's worth and at most a million.",
        MIN_GAMES,
        MAX_SAFE_INTEGER,
    )
    seed = Count("The seed of a simulation; 0 by default.", 0, MAX_SAFE_INTEGER)


class GameRequest(RuleFields, RequestSchema[Question]):
    """A request that describes a game."""

    def rule_fields(self, given: Fields) -> Fields:
        return {name: value for name, value in given.items() if name in RuleFields._declared_fields}

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from resolve.conflicts(self.rule_fields(given), unreadable)

    def variant(self, given: Fields) -> Variant:
        return resolve.resolve(self.rule_fields(given))


def approach_of(given: Fields) -> Approach:
    """Without what cannot affect the answer, so that more spellings share a cache entry."""
    chosen = {name: given[name] for name in Approach.__dataclass_fields__ if name in given}
    if chosen.get("fractions") or chosen.get("method") == "exact":
        chosen.update(method="exact", games=None, seed=0)
    return Approach(**chosen)


def _resolved(name: str) -> fields.Field[Any]:
    field = copy.copy(RuleFields._declared_fields[name])
    field.required = True
    field.allow_none = name in (
        *("players", "pieces"),
        *game.TURNS_ONLY_FIELDS,
        *game.LIMIT_FIELDS,
        *game.POSITION_FIELDS,
    )
    return field


VariantSchema = Schema.from_dict(
    {name: _resolved(name) for name in Variant.__dataclass_fields__}, name="VariantSchema"
)
