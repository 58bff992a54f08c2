import csv
import io

import pytest

from tests.support.checks import answer, faults, mean_spins


@pytest.mark.medium
def test_the_standard_table_is_full_and_each_cell_can_be_reproduced(client):
    cells = answer(client.get("/v1/table"))["cells"]
    assert [(cell["players"], cell["pieces"]) for cell in cells] == [
        (players, pieces) for players in range(2, 7) for pieces in (3, 5, 8, 10, 15)
    ]
    assert {cell["status"] for cell in cells} == {"ok"}
    assert (cells[3]["method"], cells[-1]["method"]) == ("exact", "simulate")
    for cell in (cells[3], cells[-1]):
        request = {name: cell[name] for name in ("players", "pieces", "method", "games", "seed")}
        odds = answer(client.post("/v1/odds", json=request))
        assert cell["mean_spins"] == mean_spins(odds)
        assert cell["p90_minutes"] == odds["length"]["minutes"]["p90"]
        assert cell["first_out_median_minutes"] == odds["first_out"]["minutes"]["median"]
        assert cell["seat_gap"] == odds["seat_gap"]["value"]


@pytest.mark.parametrize("minutes", [20, 200])
def test_the_finish_chance_is_what_a_timer_would_leave(client, minutes):
    (cell,) = answer(
        client.get(f"/v1/table?player_counts=2&piece_counts=10&within_minutes={minutes}")
    )["cells"]
    timed = answer(client.get(f"/v1/odds?players=2&time_limit_minutes={minutes}"))
    assert cell["finish_chance"] == pytest.approx(
        1 - timed["length"]["limit_chance"]["value"], abs=cell["finish_chance_margin"] / 1000
    )


@pytest.mark.medium
def test_a_bad_cell_spoils_only_itself(client):
    query = "player_counts=2,64&piece_counts=1,1000,4&ante=2"
    cells = answer(client.get(f"/v1/table?{query}"))["cells"]
    statuses = [cell["status"] for cell in cells]
    assert statuses == ["invalid_field", "ok", "ok", "invalid_field", "over_budget", "ok"]
    assert cells[0].keys() == cells[1].keys()
    assert cells[0]["mean_spins"] is None


def test_the_csv_holds_the_same_cells(client):
    query = "player_counts=2,3&piece_counts=1,4&ante=2&within_minutes=5"
    response = client.get(f"/v1/table.csv?{query}")
    assert response.content_type == "text/csv; charset=utf-8"
    assert list(csv.DictReader(io.StringIO(response.text))) == [
        {name: "" if value is None else str(value) for name, value in cell.items()}
        for cell in answer(client.get(f"/v1/table?{query}"))["cells"]
    ]


@pytest.mark.parametrize(
    "rules",
    [
        "preset=coin_game",
        "opening_pot=6&ante=3&round_limit=5",
        "extra_ante=own_turn&end_at=first_out&double_stakes_minutes=1",
    ],
)
def test_a_table_takes_the_newer_rules(client, rules):
    cells = answer(client.get(f"/v1/table?{rules}&player_counts=2-3&piece_counts=2,4"))["cells"]
    assert len(cells) == 4
    for cell in cells:
        size = f"players={cell['players']}&pieces={cell['pieces']}"
        odds = answer(client.get(f"/v1/odds?{rules}&{size}"))
        assert cell["mean_spins"] == mean_spins(odds)
        assert cell["first_player_advantage"] == odds["first_player_advantage"]["value"]


def test_a_round_limit_is_sure_to_be_over_in_time(client):
    query = "player_counts=7&piece_counts=10&round_limit=3&within_minutes=3&target_margin=0.01"
    (cell,) = answer(client.get(f"/v1/table?{query}&method=simulate"))["cells"]
    assert cell["finish_chance"] == 1
    assert 0.005 < cell["win_chance_margin"] <= 0.01


@pytest.mark.parametrize("limit", ["spin_limit=40", "round_limit=30&ante=2", "end_at=first_gimel"])
def test_the_stakes_found_lie_about_the_smallest_that_keeps_everyone_in(client, limit):
    query = f"{limit}&player_counts=2&min_all_in_chance=90%25&method=exact"
    cells = answer(client.get(f"/v1/table?{query}"))["cells"]
    is_safe = [cell["all_in_chance"] >= 0.9 for cell in cells]
    assert len(cells) == 5
    assert is_safe == sorted(is_safe)
    assert is_safe.index(True) == 3 or (cells[0]["pieces"] == 2 and is_safe[3])


def test_the_stakes_are_found_for_the_first_size_and_those_given_are_added(client):
    def stakes(query):
        rules = "time_limit_minutes=20&min_all_in_chance=0.9&method=simulate&games=100"
        cells = answer(client.get(f"/v1/table?{rules}&{query}"))["cells"]
        return [cell["pieces"] for cell in cells if cell["players"] == 2]

    alone = stakes("player_counts=2")
    assert stakes(f"player_counts=2,20&piece_counts=7,{alone[0]}") == sorted([7, *alone])
    assert stakes("player_counts=20,2") != alone
    assert len(stakes("player_counts=2&shin_does=lose_all")) == 5  # where no stake is safe


def test_what_a_table_refuses(client):
    assert list(faults(client.get("/v1/table?min_all_in_chance=0.9"))) == ["min_all_in_chance"]
    crowded = "/v1/table?min_all_in_chance=0.9&spin_limit=9&player_counts=2-22"
    assert "105 cells" in faults(client.get(crowded))["piece_counts"]
    many = ",".join(map(str, range(2, 23)))
    assert "105 cells" in faults(client.get(f"/v1/table?piece_counts={many}"))["piece_counts"]
    assert "Does not apply" in faults(client.get("/v1/table.csv?players=3"))["players"]
