"""Every question at its extremes: how long it takes against a default 6 × 10, and its memory.

Each request gets a new service, so that nothing is kept for it. The run fails if one passes its
limit, or ends in anything but an answer or a 422.
"""

import sys
import time
from collections import Counter
from urllib.parse import parse_qsl

from benchmarks.harness import describe_machine, heading, megabytes, row, serving, time_odds
from dreidel_odds.runtime.capacity import LIBRARIES_MB, PROCESS_MB

MOST_TIMES, MOST_TIMES_IF_EXACTING = 12, 35
MEMORY_MB = 86
RISING = "double_stakes_minutes"
QUERIES = [
    "odds?players=64&pieces=150",
    "odds?players=64&pieces=1000",
    "odds?players=2&pieces=1000&nun_weight=100",
    "odds?players=64&pieces=30&extra_ante=each_round&refill=never",
    f"odds?players=64&pieces=1000&{RISING}=1&extra_ante=each_round",
    f"odds?players=64&pieces=100&{RISING}=2&games=100",
    "odds?preset=speed&players=64&pieces=100&eat_chance=0.01",
    "odds?players=64&pieces=40&extra_ante=own_turn&gimel_weight=0.001&hey_weight=0.001",
    "odds?players=2&pieces=1000&eat_chance=1&shin_weight=0.0001",
    "odds?players=64&pieces=1000&shin_does=match_pot",
    "odds?players=64&pieces=1000&nun_does=lose_all&hey_does=everyone_pays&nun_weight=0.001",
    "odds?players=64&spin_limit=1&games=1000000",
    "odds?players=2&spin_limit=1&method=simulate&games=60000000",
    "odds?players=20&pieces=2&shin_cost=3&games=4500000",
    "odds?players=64&end_at=first_out&games=3400000",
    "odds?players=6&target_margin=0.00001",
    "odds?players=2&pieces=12&fractions=true",
    "odds?players=4&gimel_weight=10000&method=exact",
    "luck?players=64&pieces=30",
    f"luck?players=64&pieces=1000&{RISING}=1",
    "luck?preset=speed&players=64&pieces=100",
    "luck?players=64&pieces=80&games=100",
    "compare?players=16",
    "compare?players=24",
    "compare?players=40",
    "compare?players=64",
    "compare?players=64&pieces=1000",
    "compare?players=64&games=2000",
    "compare?players=4&method=exact",
    "compare?preset=speed&players=64&pieces=30",
    f"compare?players=64&pieces=1000&{RISING}=1&vary=ante&values=1-3",
    "compare?vary=players&values=2-64",
    "table?player_counts=55-64&piece_counts=1-10",
    "table?player_counts=2-11&piece_counts=6-15&eat_chance=0.05",
    f"table?player_counts=55-64&piece_counts=991-1000&{RISING}=1",
    "table?player_counts=2-11&piece_counts=6-15&target_margin=0.0001",
    "advice?players=64&minutes=10000",
    "advice?players=64&minutes=20",
    "advice?players=2&minutes=10000",
    "formula?a=1000&b=1000&pot=100&gimel_weight=0.001",
    "live?players=64&pieces=3&round_limit=10&nuns=600",
    f"live?players=20&pieces=100&{RISING}=20&nuns=2000",
    "live?players=4&pieces=1000&nuns=2000&bites=3900",
    "live?players=4&pieces=1000&spin_limit=5000&nuns=2000&bites=3900",
    "live?players=64&pieces=200&time_limit_minutes=20&nuns=100&bites=10000",
    "live?players=64&pieces=100&nuns=2000",
    "live?players=4&nuns=2000&spin_limit=5000&precision=standard",
    "live?players=3&nuns=2000&spin_limit=5000&method=exact",
    "live?players=6&nuns=2000&games=100000",
]


def ask(service, query):
    question, _, text = query.partition("?")
    fields = dict(parse_qsl(text))
    if "nuns" not in fields:
        return service.get(f"/v1/{question}", params=fields)
    faces = "N" * int(fields.pop("nuns"))
    if bites := int(fields.pop("bites", 0)):
        seats = int(fields["players"])
        fields["events"] = [
            {"after_spin": len(faces) * bite // bites, "kind": "eat", "seat": bite % seats + 1}
            for bite in range(bites)
        ]
    return service.post(f"/v1/{question}", json=fields | {"faces": faces})


def outcome(response):
    answer = response.json()
    statuses = Counter(each["status"] for each in answer.get("rows") or answer.get("cells") or ())
    return ", ".join([str(response.status_code), *(f"{n} {word}" for word, n in statuses.items())])


def measure(query):
    """Returns whether it kept to its limits."""
    with serving(DREIDEL_MEMORY_MB=MEMORY_MB) as service:
        usual, _ = time_odds(service, {"players": 6}, trials=2)
        started = time.perf_counter()
        response = ask(service, query)
        times = (time.perf_counter() - started) / usual
        peak = megabytes(*service.children(), "VmHWM")
    is_exacting = any(f"&{field}=" in query for field in ("games", "target_margin", "method"))
    row(f"`{query}`", outcome(response), f"{times:.1f}", f"{peak:.0f}")
    return (
        response.status_code in (200, 422)
        and times <= (MOST_TIMES_IF_EXACTING if is_exacting else MOST_TIMES)
        and peak <= LIBRARIES_MB + PROCESS_MB + MEMORY_MB
    )


if __name__ == "__main__":
    describe_machine()
    heading("request", "outcome", "times a default 6 × 10", "peak MB")
    failures = [query for query in sys.argv[1:] or QUERIES if not measure(query)]
    sys.exit(f"Past their limits: {failures}" if failures else 0)
