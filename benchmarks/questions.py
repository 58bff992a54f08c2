"""The questions that do many computations, against one default simulated answer of /v1/odds."""

import random
import statistics
import time

from benchmarks.harness import describe_machine, heading, row, serving, time_odds, uncached
from dreidel_odds.game.letters import FACES

SPINS = 400
TAPS_MEASURED = 40


def timed(send, path, **request):
    started = time.perf_counter()
    response = send(path, **request)
    seconds = time.perf_counter() - started
    assert response.ok, response.text
    return seconds, response


def fair_game(service, rules, spins):
    """The faces of the first seeded game that lasts this long."""
    for seed in range(1000):
        faces = random.Random(seed).choices(FACES, k=spins)
        if service.post("/v1/live", json=rules | {"faces": faces, "detail": "position"}).ok:
            return faces
    raise AssertionError(f"no game of {rules} lasts {spins} spins")


def one_more_face(service):
    heading("live", "odds, ms", "a face, ms", "share of odds", "early", "late", "slowest", "bytes")
    for players in (4, 5, 6):
        rules = {"players": players, "precision": "standard"}
        odds, _ = time_odds(service, rules | {"method": "simulate"})
        faces = fair_game(service, rules, SPINS)
        taps = [
            timed(service.post, "/v1/live", json=rules | {"faces": faces[:spin]})
            for spin in range(SPINS + 1)
        ]
        seconds = [each for each, _ in taps]
        parts = (seconds, seconds[1 : TAPS_MEASURED + 1], seconds[-TAPS_MEASURED:])
        shares = (f"1/{odds / statistics.median(part):.0f}" for part in parts)
        typical, size = statistics.median(seconds), max(len(tap.content) for _, tap in taps)
        cells = (f"{odds * 1000:.0f}", f"{typical * 1000:.1f}", *shares, f"{max(seconds):.2f} s")
        row(f"{players} × 10", *cells, f"{size:,}")


def whole_games(service):
    heading("a whole game, from nothing", "seconds", "luck's largest margin")
    for players, pieces, spins in ((5, 10, SPINS), (6, 10, SPINS), (20, 30, 500)):
        rules = uncached({"players": players, "pieces": pieces, "precision": "standard"})
        game = rules | {"faces": fair_game(service, rules, spins)}
        seconds, response = timed(service.post, "/v1/live", json=game)
        margin = max(luck["margin"] for luck in response.json()["luck"])
        row(f"{players} × {pieces}, {spins} spins", f"{seconds:.1f}", f"{margin:.4f}")


def comparisons(service):
    heading("compare", "rows", "seconds", "the advantage's largest margin", "fairest")
    for name, query in (("4 × 10", ""), ("2 to 30 players", "vary=players&values=2-30")):
        seconds, response = timed(service.get, f"/v1/compare?{query}")
        rows, fairest = response.json()["rows"], response.json()["fairest"]
        assert {each["status"] for each in rows} == {"ok"}
        margin = max(each["first_player_advantage_margin"] or 0 for each in rows)
        row(name, len(rows), f"{seconds:.1f}", f"{margin:.5f}", rows[fairest]["change"])


def parties(service):
    heading("party", "seconds", "times the odds of 6 × 10", "plans")
    odds, _ = time_odds(service, {"players": 6})
    for people, minutes in ((8, 30), (28, 40), (60, 45), (500, 120)):
        query = f"people={people}&minutes={minutes}"
        seconds, response = timed(service.get, f"/v1/party?{query}")
        kinds = ", ".join(plan["kind"] for plan in response.json()["plans"])
        row(f"{people} people, {minutes} minutes", f"{seconds:.1f}", f"{seconds / odds:.1f}", kinds)


def sheets(service):
    heading("tallies", "seconds")
    for dreidels, spins in ((28, 40), (200, 99), (200, 1000)):
        faces = random.Random(0)
        rows = [[f"Pupil {number}" for number in range(dreidels)]]
        rows += [faces.choices(FACES, k=dreidels) for _ in range(spins)]
        sheet = "\n".join(map(",".join, rows))
        csv = {"data": sheet, "headers": {"Content-Type": "text/csv"}}
        seconds, _ = timed(service.post, "/v1/tallies", **csv)
        row(f"{dreidels} columns of {spins:,} letters", f"{seconds:.2f}")


if __name__ == "__main__":
    describe_machine()
    with serving() as running:
        for measure in (one_more_face, whole_games, comparisons, parties, sheets):
            measure(running)
