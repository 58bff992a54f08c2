"""How precise a simulated answer is, and how soon, against counting wins in the obvious loop."""

from functools import partial
from urllib.parse import urlencode

from benchmarks import harness
from benchmarks.harness import TRIALS, heading, row, serving, time_odds
from benchmarks.simulation import c_program, peer, play_in_c

Z = 1.96
TARGET = 0.0001
CLASSIC = [
    {"players": players, "pieces": pieces} for pieces in (10, 15) for players in range(5, 13)
]
SHOWN = [(5, 10), (6, 10), (12, 10), (12, 15)]
OTHERS = [
    {"players": 30, "pieces": 15},
    {"players": 30, "pieces": 50},
    {"players": 6, "extra_ante": "each_round"},
    {"players": 6, "extra_ante": "each_spin"},
    {"players": 6, "extra_ante": "own_turn"},
    {"players": 6, "extra_ante": "after_last_seat"},
    {"players": 6, "eat_chance": 0.02},
    {"players": 6, "nun_does": "everyone_pays"},
    {"players": 6, "shin_does": "match_pot"},
    {"players": 6, "shin_does": "lose_all"},
    {"players": 6, "time_limit_minutes": 20},
    {"players": 10, "pieces": 18, "double_stakes_minutes": 10},
    {"preset": "speed", "stacks": "6,7,8,8,9,10"},
]


def chances(odds):
    return [seat["win_chance"] for seat in odds["seats"]]


def seat_margin(odds):
    return max(chance["margin"] for chance in chances(odds))


def mean_margin(odds):
    mean = odds["length"]["spins"]["mean"]
    return mean["margin"] / mean["value"]


def games_by_counting(odds, margin):
    return max(each["value"] * (1 - each["value"]) for each in chances(odds)) * (Z / margin) ** 2


def to_a_margin(program):
    """Each trial has a new service, so that none of its tables is there beforehand."""
    fields, first, later, c_rates = {"players": 6, "target_margin": TARGET}, [], [], []
    for _ in range(TRIALS):
        with serving() as service:
            first.append(time_odds(service, fields, trials=1)[0])
            seconds, odds = time_odds(service, fields, trials=1)
            later.append(seconds)
            c_rates.append(peer(service, 6, partial(play_in_c, program), spins=5e7)())
    assert seat_margin(odds) <= TARGET
    games = games_by_counting(odds, TARGET)
    in_c = games * odds["length"]["spins"]["mean"]["value"] / max(c_rates)

    heading(f"classic 6 × 10, every seat to ±{TARGET}", "games", "seconds", "times as fast")
    row("the C loop, at its measured rate", f"{games:,.0f}", f"{in_c:,.0f}", 1)
    for name, seconds in {"a process's first request": first, "a later one": later}.items():
        ours = f"{odds['simulation']['games']:,}"
        row(name, ours, f"{min(seconds):.3f}", f"{in_c / min(seconds):,.0f}")


def default_requests(service):
    heading("a default request", "games", "seconds", "a seat", "the mean", "worth games × ")
    classic = []
    for fields in CLASSIC + OTHERS:
        is_shown = fields in OTHERS or tuple(fields.values()) in SHOWN
        request = fields | ({"stacks": fields["stacks"].split(",")} if "stacks" in fields else {})
        seconds, odds = time_odds(service, request, trials=3 if is_shown else 1)
        games, margin = odds["simulation"]["games"], seat_margin(odds)
        classic += [odds] * (fields in CLASSIC)
        if is_shown:
            gain = games_by_counting(odds, margin) / games
            margins = f"{margin:.6f}", f"{mean_margin(odds):.6f}"
            name = f"`{urlencode(fields, safe=',')}`"
            row(name, f"{games:,}", f"{seconds:.2f}", *margins, f"{gain:,.0f}")
    widest = (f"{max(map(margin_of, classic)):.6f}" for margin_of in (seat_margin, mean_margin))
    row("widest of 5 to 12 players, 10 or 15 pieces", "", "", *widest, "")


if __name__ == "__main__":
    harness.describe_machine()
    with c_program() as binary:
        to_a_margin(binary)
    with serving() as one_core:
        default_requests(one_core)
