# Generated from the questions' schemas by `make openapi`.
# ruff: noqa: E501, I001, RUF022, RUF100
# fmt: off
from collections.abc import Iterable, Mapping
from typing import Literal

from dreidel_odds.errors import Problem
from dreidel_odds.questions.odds import Odds
from dreidel_odds.questions.presets import Presets
from dreidel_odds.questions.table import OddsTable
from dreidel_odds.questions.compare.answer import Comparison
from dreidel_odds.questions.advice.answer import Advice
from dreidel_odds.questions.live import Live
from dreidel_odds.questions.replay import Replay
from dreidel_odds.questions.dreidel_check import DreidelCheck
from dreidel_odds.questions.formula import Formula

__all__ = ['Problem', 'odds', 'presets', 'table', 'compare', 'advice', 'live', 'replay', 'dreidel_check', 'formula']

def odds(
    *,
    preset: Literal['classic', 'speed', 'zeilberger', 'gimel_shin'] | None = None,
    play: Literal['turns', 'simultaneous'] | None = None,
    players: int | None = None,
    pieces: int | None = None,
    ante: int | None = None,
    shin_cost: int | None = None,
    hey_rounding: Literal['up', 'down'] | None = None,
    refill_at: int | None = None,
    extra_ante: Literal['never', 'each_round', 'after_last_seat', 'each_spin'] | None = None,
    out_when: Literal['cannot_pay', 'broke'] | None = None,
    nun_weight: float | None = None,
    gimel_weight: float | None = None,
    hey_weight: float | None = None,
    shin_weight: float | None = None,
    eat_chance: float | str | None = None,
    spin_limit: int | None = None,
    time_limit_minutes: float | None = None,
    seconds_per_spin: float | None = None,
    bad_spin_chance: float | str | None = None,
    stacks: Iterable[int] | None = None,
    pot: int | None = None,
    out: Iterable[int] | None = None,
    turn: int | None = None,
    spins_since_ante: int | None = None,
    method: Literal['auto', 'exact', 'simulate'] | None = None,
    games: int | None = None,
    seed: int | None = None,
    detail: Literal['full', 'summary'] | None = None,
    fractions: bool | None = None,
) -> Odds:
    """How long the game lasts, and who wins it"""

def presets(
    *,
    include: Iterable[Literal['all']] | None = None,
) -> Presets:
    """Well-known sets of rules"""

def table(
    *,
    preset: Literal['classic', 'speed', 'zeilberger', 'gimel_shin'] | None = None,
    play: Literal['turns', 'simultaneous'] | None = None,
    ante: int | None = None,
    shin_cost: int | None = None,
    hey_rounding: Literal['up', 'down'] | None = None,
    refill_at: int | None = None,
    extra_ante: Literal['never', 'each_round', 'after_last_seat', 'each_spin'] | None = None,
    out_when: Literal['cannot_pay', 'broke'] | None = None,
    nun_weight: float | None = None,
    gimel_weight: float | None = None,
    hey_weight: float | None = None,
    shin_weight: float | None = None,
    eat_chance: float | str | None = None,
    spin_limit: int | None = None,
    time_limit_minutes: float | None = None,
    seconds_per_spin: float | None = None,
    bad_spin_chance: float | str | None = None,
    method: Literal['auto', 'exact', 'simulate'] | None = None,
    games: int | None = None,
    seed: int | None = None,
    player_counts: Iterable[int] | None = None,
    piece_counts: Iterable[int] | None = None,
    within_minutes: float | None = None,
) -> OddsTable:
    """How much gelt do we need?"""

def compare(
    *,
    preset: Literal['classic', 'speed', 'zeilberger', 'gimel_shin'] | None = None,
    play: Literal['turns', 'simultaneous'] | None = None,
    players: int | None = None,
    pieces: int | None = None,
    ante: int | None = None,
    shin_cost: int | None = None,
    hey_rounding: Literal['up', 'down'] | None = None,
    refill_at: int | None = None,
    extra_ante: Literal['never', 'each_round', 'after_last_seat', 'each_spin'] | None = None,
    out_when: Literal['cannot_pay', 'broke'] | None = None,
    nun_weight: float | None = None,
    gimel_weight: float | None = None,
    hey_weight: float | None = None,
    shin_weight: float | None = None,
    eat_chance: float | str | None = None,
    spin_limit: int | None = None,
    time_limit_minutes: float | None = None,
    seconds_per_spin: float | None = None,
    bad_spin_chance: float | str | None = None,
    stacks: Iterable[int] | None = None,
    turn: int | None = None,
    method: Literal['auto', 'exact', 'simulate'] | None = None,
    games: int | None = None,
    seed: int | None = None,
    vary: Literal['play', 'players', 'pieces', 'ante', 'shin_cost', 'hey_rounding', 'refill_at', 'extra_ante', 'out_when', 'nun_weight', 'gimel_weight', 'hey_weight', 'shin_weight', 'eat_chance', 'spin_limit', 'time_limit_minutes', 'seconds_per_spin', 'bad_spin_chance', 'turn'] | None = None,
    values: Iterable[object] | None = None,
) -> Comparison:
    """What does each rule do, and which game is fairest?"""

def advice(
    *,
    preset: Literal['classic', 'speed', 'zeilberger', 'gimel_shin'] | None = None,
    play: Literal['turns', 'simultaneous'] | None = None,
    players: int | None = None,
    pieces: int | None = None,
    ante: int | None = None,
    shin_cost: int | None = None,
    hey_rounding: Literal['up', 'down'] | None = None,
    refill_at: int | None = None,
    extra_ante: Literal['never', 'each_round', 'after_last_seat', 'each_spin'] | None = None,
    out_when: Literal['cannot_pay', 'broke'] | None = None,
    nun_weight: float | None = None,
    gimel_weight: float | None = None,
    hey_weight: float | None = None,
    shin_weight: float | None = None,
    eat_chance: float | str | None = None,
    spin_limit: int | None = None,
    time_limit_minutes: float | None = None,
    seconds_per_spin: float | None = None,
    bad_spin_chance: float | str | None = None,
    seed: int | None = None,
    minutes: float,
    min_finish_chance: float | str | None = None,
    max_total_pieces: int | None = None,
    dreidels: int | None = None,
) -> Advice:
    """We have this many minutes: which rules?"""

def live(
    *,
    preset: Literal['classic', 'speed', 'zeilberger', 'gimel_shin'] | None = None,
    play: Literal['turns', 'simultaneous'] | None = None,
    players: int | None = None,
    pieces: int | None = None,
    ante: int | None = None,
    shin_cost: int | None = None,
    hey_rounding: Literal['up', 'down'] | None = None,
    refill_at: int | None = None,
    extra_ante: Literal['never', 'each_round', 'after_last_seat', 'each_spin'] | None = None,
    out_when: Literal['cannot_pay', 'broke'] | None = None,
    nun_weight: float | None = None,
    gimel_weight: float | None = None,
    hey_weight: float | None = None,
    shin_weight: float | None = None,
    eat_chance: float | str | None = None,
    spin_limit: int | None = None,
    time_limit_minutes: float | None = None,
    seconds_per_spin: float | None = None,
    bad_spin_chance: float | str | None = None,
    stacks: Iterable[int] | None = None,
    pot: int | None = None,
    out: Iterable[int] | None = None,
    turn: int | None = None,
    spins_since_ante: int | None = None,
    method: Literal['auto', 'exact', 'simulate'] | None = None,
    games: int | None = None,
    seed: int | None = None,
    faces: Iterable[str],
    eaten: Iterable[Mapping[str, int]] | None = None,
    detail: Literal['position', 'summary', 'full'] | None = None,
) -> Live:
    """A game being played: where it stands, and the odds from there"""

def replay(
    *,
    preset: Literal['classic', 'speed', 'zeilberger', 'gimel_shin'] | None = None,
    play: Literal['turns', 'simultaneous'] | None = None,
    players: int | None = None,
    pieces: int | None = None,
    ante: int | None = None,
    shin_cost: int | None = None,
    hey_rounding: Literal['up', 'down'] | None = None,
    refill_at: int | None = None,
    extra_ante: Literal['never', 'each_round', 'after_last_seat', 'each_spin'] | None = None,
    out_when: Literal['cannot_pay', 'broke'] | None = None,
    nun_weight: float | None = None,
    gimel_weight: float | None = None,
    hey_weight: float | None = None,
    shin_weight: float | None = None,
    eat_chance: float | str | None = None,
    spin_limit: int | None = None,
    time_limit_minutes: float | None = None,
    seconds_per_spin: float | None = None,
    bad_spin_chance: float | str | None = None,
    stacks: Iterable[int] | None = None,
    pot: int | None = None,
    out: Iterable[int] | None = None,
    turn: int | None = None,
    spins_since_ante: int | None = None,
    method: Literal['auto', 'exact', 'simulate'] | None = None,
    games: int | None = None,
    seed: int | None = None,
    faces: Iterable[str],
    eaten: Iterable[Mapping[str, int]] | None = None,
) -> Replay:
    """Who was lucky?"""

def dreidel_check(
    *,
    nun_count: int,
    gimel_count: int,
    hey_count: int,
    shin_count: int,
    alpha: float | str | None = None,
    sequential: bool | None = None,
) -> DreidelCheck:
    """Is my dreidel fair?"""

def formula(
    *,
    preset: Literal['classic', 'speed', 'zeilberger', 'gimel_shin'] | None = None,
    play: Literal['turns', 'simultaneous'] | None = None,
    players: int | None = None,
    pieces: int | None = None,
    ante: int | None = None,
    shin_cost: int | None = None,
    hey_rounding: Literal['up', 'down'] | None = None,
    refill_at: int | None = None,
    extra_ante: Literal['never', 'each_round', 'after_last_seat', 'each_spin'] | None = None,
    out_when: Literal['cannot_pay', 'broke'] | None = None,
    nun_weight: float | None = None,
    gimel_weight: float | None = None,
    hey_weight: float | None = None,
    shin_weight: float | None = None,
    eat_chance: float | str | None = None,
    seconds_per_spin: float | None = None,
    bad_spin_chance: float | str | None = None,
    pot: int | None = None,
    a: int | None = None,
    b: int | None = None,
) -> Formula:
    """Closed forms for two players"""
