"""Well-known sets of rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Preset(NamedTuple):
    """A well-known set of rules, as its differences from the classic game."""

    fields: Mapping[str, Any]
    source: str


_PAPER = (
    'Thanatipanonda, "A Quantitative Study on Average Number of Spins of Two-Player Dreidel" '
    "(arXiv 1907.11851)"
)
_PAPER_RULES = {"players": 2, "hey_rounding": "down", "out_when": "broke", "seconds_per_spin": 10.0}

PRESETS = {
    "classic": Preset({}, "The traditional game, as Ben Blatt timed it for Slate."),
    "speed": Preset({"play": "simultaneous", "pieces": 8}, "Ben Blatt's Speed Dreidel."),
    "zeilberger": Preset(_PAPER_RULES, f"The full game in {_PAPER}."),
    "gimel_shin": Preset(
        {**_PAPER_RULES, "nun_weight": 0.0, "hey_weight": 0.0}, f"The simplified game in {_PAPER}."
    ),
    "coin_game": Preset(
        {
            "players": 2,
            "pieces": 4,
            "opening_pot": 2,
            "refill": "never",
            "shin_weight": 3.0,
            "hey_rounding": "down",
        },
        "The coin game set in Georgia Tech's simulation course, ISYE 6644.",
    ),
}
