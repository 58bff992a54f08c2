"""A default answer of /v1/luck, against a default simulated answer of /v1/odds."""

import time

from benchmarks.harness import TRIALS, describe_machine, heading, row, serving, time_odds, uncached

GAMES = {
    "4 × 10": {},
    "6 × 10": {"players": 6},
    "4 × 10, 20 minutes": {"time_limit_minutes": 20},
    "Speed Dreidel, 4 × 8": {"preset": "speed"},
    "30 × 50": {"players": 30, "pieces": 50},
    "30 × 50, `refill=never`": {"players": 30, "pieces": 50, "refill": "never"},
}


def time_luck(service, rules):
    started = time.perf_counter()
    response = service.get("/v1/luck", params=uncached(rules))
    seconds = time.perf_counter() - started
    assert response.ok, response.text
    return seconds, response.json()["simulation"]["games"]


if __name__ == "__main__":
    describe_machine()
    heading("game", "games played", "luck, s", "odds, s", "times odds")
    with serving() as service:
        for name, rules in GAMES.items():
            # In turn, so that both meet the same load.
            trials = [
                (time_luck(service, rules), time_odds(service, rules | {"method": "simulate"}, 1))
                for _ in range(TRIALS)
            ]
            luck, games = min(ours for ours, _ in trials)
            odds = min(seconds for _, (seconds, _) in trials)
            row(name, f"{games:,}", f"{luck:.2f}", f"{odds:.2f}", f"{luck / odds:.2f}")
