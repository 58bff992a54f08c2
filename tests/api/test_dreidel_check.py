from itertools import product

import pytest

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
