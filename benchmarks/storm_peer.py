"""The classic game in the Storm model checker. Run as a program, it prints its answer as JSON."""

import json
import resource
import sys
import tempfile
import time
from pathlib import Path

import stormpy


def prism_model(players, pieces):
    """A stack of -1 is a seat that is out. One transition is one spin, with any ante after it."""
    seats = range(players)

    def spin(seat, stack, pot):
        stacks = [stack if other == seat else f"s{other}" for other in seats]
        refill = f"({pot})=0"
        after = [f"({refill} ? max({held}-1, -1) : {held})" for held in stacks]
        collected = "+".join(f"({held}>0 ? 1 : 0)" for held in stacks)
        turn = str(seat)
        for step in range(players - 1, 0, -1):
            other = (seat + step) % players
            turn = f"({after[other]}>=0 ? {other} : {turn})"
        updates = [f"(s{other}'={after[other]})" for other in seats]
        updates += [f"(pot'={refill} ? {collected} : {pot})", f"(turn'={turn})"]
        return "0.25:" + " & ".join(updates)

    def command(seat):
        faces = [
            spin(seat, f"s{seat}", "pot"),
            spin(seat, f"s{seat}+pot", "0"),
            spin(seat, f"s{seat}+ceil(pot/2)", "floor(pot/2)"),
            spin(seat, f"s{seat}-1", f"pot+min(s{seat}, 1)"),
        ]
        return f"[] !over & turn={seat} -> {' + '.join(faces)};"

    total = players * pieces
    lines = [
        "dtmc",
        f"formula over = {'+'.join(f'(s{seat}>=0 ? 1 : 0)' for seat in seats)} = 1;",
        "module dreidel",
        *(f"s{seat} : [-1..{total}] init {pieces - 1};" for seat in seats),
        f"pot : [0..{total}] init {players};",
        f"turn : [0..{players - 1}] init 0;",
        *map(command, seats),
        "[] over -> true;",
        "endmodule",
        'rewards "spins" !over : 1; endrewards',
        'label "ended" = over;',
        *(f'label "won{seat}" = over & s{seat}>=0;' for seat in seats),
    ]
    return "\n".join(lines)


def solve(players, pieces):
    queries = ['R=? [F "ended"]', *(f'P=? [F "won{seat}"]' for seat in range(players))]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "dreidel.pm")
        path.write_text(prism_model(players, pieces))
        started = time.perf_counter()
        program = stormpy.parse_prism_program(str(path))
    properties = stormpy.parse_properties(";".join(queries), program)
    model = stormpy.build_model(program, properties)
    start = model.initial_states[0]
    mean, *wins = (stormpy.model_checking(model, query).get_value(start) for query in properties)
    return {
        "seconds": time.perf_counter() - started,
        "states": model.nr_states,
        "mean": mean,
        "win_chances": wins,
        "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }


if __name__ == "__main__":
    print(json.dumps(solve(int(sys.argv[1]), int(sys.argv[2]))))
