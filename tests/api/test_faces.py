"""The faces' many names, in a game's record and in the names of fields."""

# ruff: noqa: RUF001

import pytest

from dreidel_odds.questions.catalogue import question_named
from tests.support.checks import faults


def faces_read(faces):
    return question_named("replay").read({"faces": faces}).faces


@pytest.mark.parametrize(
    "faces",
    [
        *("nun gimel hey shin", "Nun, Gimal,\r\nHayh, Schin,", "NGHS", "nghp", "Ng HS", "n g h s"),
        *("נגהש", "\u200fנ׳ ג׳ ה׳ פ׳", "נון גימל הא שין", "נוּן, גִּימֶל, הֵא, פֵּא", "נו\"ן גימ״ל ה' ש"),
        *("nisht gants halb shtel", "nit ganz heh pay", "נ (Nun) ג (Gimmel) Hey(ה), פ (Poh)"),
        ["נ (Nun)", "ג׳ (gimmel)", " HEH ", "פה"],
    ],
)
def test_spellings_of_faces(faces):
    assert faces_read(faces) == ("nun", "gimel", "hey", "shin")


@pytest.mark.parametrize(
    ("faces", "read"),
    [("", ""), ("he", "hey"), ("SH", "shin hey"), ("SH NG", "shin hey nun gimel")],
)
def test_short_strings_of_faces(faces, read):
    assert faces_read(faces) == tuple(read.split())


@pytest.mark.parametrize(
    ("faces", "says"),
    [
        ("nun gimle", 'Index 1: "gimle" is not a face'),
        ("nun,,hey", "Index 1"),
        ("NGXS", "not a face"),
        ("ג (Hey)", "not a face"),
        (["nun", "NG"], "Index 1"),
        (["nun", None], "Index 1"),
        ("n g sh", "shin alone"),
        ("NGHSh", "shin alone"),
        ("נון פה", "shin alone"),
        ("N" * 60_000, "0 to "),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faces_that_would_take_a_guess(client, faces, says):
    assert says in faults(client.post("/v1/replay", json={"faces": faces}))["faces"]


@pytest.mark.parametrize(
    ("request_", "meant"),
    [
        ("odds?peh_weight", "shin_weight"),
        ("odds?pehWeight", "shin_weight"),
        ("odds?peh_wieght", "shin_weight"),
        ("odds?peh_count", "shin_weight"),
        ("odds?pay_cost", "shin_cost"),
        ("odds?heh_weight", "hey_weight"),
        ("dreidel-check?peh_count", "shin_count"),
        ("dreidel-check?peh", "shin_count"),
        *((f"odds?{name}", "pieces") for name in ("gelt", "coins", "tokens", "nuts")),
        ("odds?rounds", "round_limit"),
        ("table?gelt", "piece_counts"),
    ],
)
def test_hints_know_the_game(client, request_, meant):
    message = faults(client.get(f"/v1/{request_}=2"))[request_.partition("?")[2]]
    assert message == f"Unknown field. Did you mean {meant}?"
