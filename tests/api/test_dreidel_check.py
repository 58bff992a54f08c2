from itertools import product

import numpy as np
import pytest

import dreidel_odds
from dreidel_odds.questions.dreidel_check import CheckRequest, p_value_of
from tests.support.checks import answer, faults

FACES = ("nun", "gimel", "hey", "shin")


def check(client, counts, **more):
    query = {f"{face}_count": count for face, count in zip(FACES, counts, strict=True)}
    return answer(client.get("/v1/dreidel-check", query_string=query | more))


@pytest.mark.parametrize(
    ("counts", "chi_square"),
    [((302, 109, 255, 134), 130.33), ((243, 311, 250, 196), 26.744), ((275, 52, 297, 126), 222.87)],
    ids=["wooden", "plastic", "Santa"],
)
def test_the_nemiroffs_dreidels_are_biased(client, counts, chi_square):
    """Counts from R. and E. Nemiroff's "Dreidel Fairness Study"."""
    found = check(client, counts)
    assert (found["verdict"], found["test"]) == ("biased", "chi_square")
    assert found["chi_square"] == pytest.approx(chi_square, abs=0.01)
    for face in found["faces"]:
        assert face["low"] < face["share"] == face["count"] / sum(counts) < face["high"]


def test_a_small_sample_is_tested_exactly(client):
    sequences = list(product(range(4), repeat=7))
    as_uneven = sum(sum(s.count(face) ** 2 for face in range(4)) >= 27 for s in sequences)
    found = check(client, (5, 1, 1, 0))
    assert (found["test"], found["p_value"]) == ("exact", pytest.approx(as_uneven / len(sequences)))


@pytest.mark.parametrize(
    ("counts", "alpha", "verdict"),
    [
        ((0, 0, 0, 0), 0.05, "too_few_spins"),
        ((3, 2, 1, 2), 0.05, "too_few_spins"),
        ((12, 0, 0, 0), 0.05, "biased"),
        ((250, 250, 250, 250), 0.05, "no_evidence_of_bias"),
        ((290, 240, 235, 235), 0.05, "biased"),
        ((290, 240, 235, 235), 0.01, "no_evidence_of_bias"),
    ],
)
def test_verdicts(client, counts, alpha, verdict):
    assert check(client, counts, alpha=alpha)["verdict"] == verdict


@pytest.mark.parametrize("counts", [(0, 0, 0, 0), (9, 3, 0, 0), (0, 0, 0, 1_000_000)])
def test_the_weights_are_always_playable(client, counts):
    weights = check(client, counts)["weights"]
    assert min(weights.values()) > 0
    assert answer(client.post("/v1/odds", json={"players": 2, "pieces": 2, **weights}))


def test_a_missing_count_is_not_taken_for_0(client):
    found = faults(client.get("/v1/dreidel-check?nun_count=9&gimel_count=9&hey_count=9"))
    assert list(found) == ["shin_count"]


def test_faces_stand_for_their_counts(client):
    assert answer(client.get("/v1/dreidel-check?faces=NNGS ש")) == check(client, (2, 1, 0, 2))
    assert list(faults(client.get("/v1/dreidel-check?faces=פה"))) == ["faces"]
    assert list(faults(client.get("/v1/dreidel-check?faces=NG&hey_count=1"))) == ["hey_count"]
    assert list(faults(client.get("/v1/dreidel-check?faces=nun,gimle"))) == ["faces"]


def test_a_note_says_how_peh_was_read_beside_initials(client):
    beside_initials = answer(client.get("/v1/dreidel-check?faces=נג פה"))
    among_names = answer(client.get("/v1/dreidel-check?faces=נון גימל פה"))
    assert "the one face" in beside_initials["note"]
    assert beside_initials | {"note": None} == among_names == check(client, (1, 1, 0, 1))


@pytest.mark.parametrize("typed", ["2,550", "2 550"])
def test_a_count_in_thousands_is_not_offered_decimals(client, typed):
    message = faults(client.get(f"/v1/dreidel-check?nun_count={typed}"))["nun_count"]
    assert message.endswith("in digits alone: write 2550.")


def printed(*counts):
    fields = {f"{face}_count": count for face, count in zip(FACES, counts, strict=True)}
    return repr(dreidel_odds.dreidel_check(**fields))


def test_the_printed_verdict_leads_with_the_face_that_is_furthest_off():
    assert "\nShin never fell in 40 spins, where a fair dreidel gives about 10." in printed(
        13, 13, 14, 0
    )
    assert "\nNun fell 18 times" in printed(18, 5, 11, 6)


def test_a_printed_interval_has_two_ends():
    assert "its chance is 24.96% to 25.04%" in printed(*[10**6] * 4)


def test_a_printed_interval_never_reads_as_a_certainty():
    assert "its chance is at least 48%" in printed(5, 0, 0, 0)
    assert "its chance is at most 52%" in printed(5, 0, 0, 0)
    assert "its chance is 98.2% to over 99.9%" in printed(300, 1, 0, 0)


def share_ever_called_biased(chances, spins, tallies):
    """With a sequential check after every spin, as the page makes."""
    throws = np.random.default_rng(1).multinomial(1, chances, size=(tallies, spins))

    def is_biased(counts):
        return p_value_of(CheckRequest(tuple(counts), sequential=True))[1] < 0.05

    return np.mean([any(map(is_biased, growing)) for growing in throws.cumsum(axis=1).tolist()])


@pytest.mark.slow
@pytest.mark.parametrize(("spins", "tallies"), [(100, 1000), (1000, 200)])
def test_a_fair_dreidel_is_seldom_accused_however_often_one_looks(spins, tallies):
    assert 0 < share_ever_called_biased([0.25] * 4, spins, tallies) <= 0.05


@pytest.mark.slow
def test_the_sequential_test_catches_the_wooden_dreidel_within_200_spins():
    assert share_ever_called_biased(np.array([302, 109, 255, 134]) / 800, 200, 300) > 0.95


def test_the_sequential_p_value_is_the_fair_chance_over_the_urn_s(client):
    """Twelve nuns in a row from Pólya's urn, which starts with five of each face."""
    from_the_urn = np.prod([(5 + nuns) / (20 + nuns) for nuns in range(12)])
    found = check(client, (12, 0, 0, 0), sequential="true")
    assert (found["test"], found["verdict"]) == ("sequential", "biased")
    assert found["p_value"] == pytest.approx(0.25**12 / from_the_urn)


@pytest.mark.parametrize(
    "counts", [(0, 0, 0, 0), (4, 0, 0, 0), (34, 22, 24, 20), (290, 240, 235, 235), (10**6,) * 4]
)
def test_sequential_intervals_allow_a_fair_dreidel_when_the_verdict_does(client, counts):
    found = check(client, counts, sequential="true")
    assert found["verdict"] != "biased"
    assert all(face["low"] < 0.25 < face["high"] for face in found["faces"])


def test_sequential_intervals_show_how_large_a_bias_is(client):
    once, growing = (check(client, (302, 109, 255, 134), sequential=s) for s in ("false", "true"))
    for narrow, wide in zip(once["faces"], growing["faces"], strict=True):
        assert narrow["low"] - 0.06 < wide["low"] < narrow["low"]
        assert narrow["high"] < wide["high"] < narrow["high"] + 0.06
