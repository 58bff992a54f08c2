"""What `precision=display` saves a reader of the page, against the same requests at `standard`."""

import time
from statistics import median

from benchmarks.harness import TRIALS, describe_machine, heading, row, serving, time_odds, uncached
from benchmarks.visits import GAMES, record_visit

MOST_TIMES_WITH_A_LOAN = 2
PAIRS = 21  # each request is brief, so one timing of it says little


def headlines(service):
    heading("the headline", "standard, s", "display, s", "times as fast")
    for players in (4, 5, 6):
        standard, display = (
            time_odds(service, {"players": players, "precision": precision})[0]
            for precision in ("standard", "display")
        )
        row(f"{players} × 10", f"{standard:.2f}", f"{display:.3f}", f"{standard / display:.1f}")


def time_visit(service, questions, **changes):
    """The best seconds for each question, each time for a game that is new to the service."""

    def seconds(path, fields):
        started = time.perf_counter()
        response = service.get(path, params=fields)
        assert response.ok, response.text
        return time.perf_counter() - started

    new_games = [uncached(changes) for _ in range(TRIALS)]
    visits = [[seconds(path, fields | game) for path, fields in questions] for game in new_games]
    return [min(trials) for trials in zip(*visits, strict=True)]


def whole_pages(service):
    for name, rules in GAMES.items():
        heading(f"the page for {name}", "standard, s", "display, s", "times as fast")
        questions = record_visit(service, rules)
        names = [f"{path} {fields.get('vary', '')}" for path, fields in questions]
        standard = time_visit(service, questions, precision="standard")
        display = time_visit(service, questions)
        totals = ("all", sum(standard), sum(display))
        for part, slow, quick in (*zip(names, standard, display, strict=True), totals):
            row(part, f"{slow:.2f}", f"{quick:.2f}", f"{slow / quick:.1f}")


def under_a_timer(service):
    heading("6 × 10, a 20-minute timer, every seat to ±0.001", "games", "seconds", "times")
    fields = {"players": 6, "time_limit_minutes": 20, "target_margin": 0.001}
    games = {"classic": fields, "`loan=1`": fields | {"loan": 1}}
    runs = [[time_odds(service, each, trials=1) for each in games.values()] for _ in range(PAIRS)]
    for index, name in enumerate(games):
        seconds, odds = median(run[index][0] for run in runs), runs[0][index][1]
        times = median(run[index][0] / run[0][0] for run in runs)
        row(name, f"{odds['simulation']['games']:,}", f"{seconds:.2f}", f"{times:.1f}")
    assert times <= MOST_TIMES_WITH_A_LOAN


if __name__ == "__main__":
    describe_machine()
    with serving() as running:
        for measure in (headlines, whole_pages, under_a_timer):
            measure(running)
