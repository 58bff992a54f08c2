"""One game among many has the same figures wherever it appears."""

import pytest

from tests.support.checks import answer, faults

FIGURES = (
    *("mean_spins", "median_spins", "mean_minutes", "median_minutes", "p90_minutes"),
    *("first_out_median_minutes", "first_player_advantage", "seat_gap", "all_in_chance"),
)
KEYS = {"method", "games", "seed", "win_chance_margin", *FIGURES}
KEYS |= {f"{name}_margin" for name in FIGURES}


def as_estimates(odds):
    def percentile(part, unit, name):
        figures = odds[part][unit]
        return {"value": figures[name], "margin": figures["margins"][name]}

    return {
        "mean_spins": odds["length"]["spins"]["mean"],
        "mean_minutes": odds["length"]["minutes"]["mean"],
        "median_spins": percentile("length", "spins", "median"),
        "median_minutes": percentile("length", "minutes", "median"),
        "p90_minutes": percentile("length", "minutes", "p90"),
        "first_out_median_minutes": percentile("first_out", "minutes", "median"),
    } | {name: odds[name] for name in ("first_player_advantage", "seat_gap", "all_in_chance")}


@pytest.mark.parametrize("method", ["method=exact", "method=simulate&games=2000&seed=3"])
def test_a_cell_and_a_compared_game_have_the_figures_and_margins_of_the_odds(client, method):
    rules = f"time_limit_minutes=6&{method}"
    odds = answer(client.get(f"/v1/odds?{rules}&players=3&pieces=4&include=row"))
    (cell,) = answer(client.get(f"/v1/table?{rules}&player_counts=3&piece_counts=4"))["cells"]
    (row,) = answer(client.get(f"/v1/compare?{rules}&players=3&vary=pieces&values=4"))["rows"]
    assert odds["row"].keys() == KEYS
    assert odds["row"] == {key: cell[key] for key in KEYS} == {key: row[key] for key in KEYS}
    for name, estimate in as_estimates(odds).items():
        assert (cell[name], cell[f"{name}_margin"]) == (estimate["value"], estimate["margin"])


def test_an_option_has_them_too_at_the_precision_asked_for(client):
    def games(precision):
        query = f"players=7&minutes=20&time_limit_minutes=20&precision={precision}&seed=5"
        option, _ = answer(client.get(f"/v1/advice?{query}"))["options"]
        again = option["variant"] | {key: option[key] for key in ("method", "games", "seed")}
        odds = answer(client.post("/v1/odds", json=again | {"include": ["row"]}))
        assert odds["row"] == {key: option[key] for key in KEYS}
        assert option["seed"] == 5
        return option["games"]

    assert games("display") <= games("standard")


def test_a_summary_has_no_row(client):
    assert list(faults(client.get("/v1/odds?detail=summary&include=row"))) == ["include"]
