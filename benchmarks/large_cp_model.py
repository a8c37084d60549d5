"""Reading a million constraints, against CP-SAT 9.15 with presolve off. Each side stops as its
search begins. Run by itself under OR-Tools, this file writes a model, or times CP-SAT on one."""

import random
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from measuring import BT_RUN, PEERS_PYTHON, Run, require, row, run, side_by_side, times


def model_of(constraints: int) -> Any:
    """Clauses, at-most-ones, conditional differences and sums, on variables that lie near."""
    from ortools.sat.python import cp_model
    pick, model = random.Random(1), cp_model.CpModel()
    count = constraints // 10
    starts = [model.new_int_var(0, 1000, f"start_{index}") for index in range(count)]
    flags = [model.new_bool_var(f"flag_{index}") for index in range(3 * count)]
    for _ in range(constraints // 4):
        place = pick.randrange(count - 50)
        x, y, z = pick.sample(starts[place:place + 50], 3)
        a, b, c, d = pick.sample(flags[3 * place:3 * place + 150], 4)
        model.add_bool_or(a, ~b, ~c)
        model.add_at_most_one(b, c, d)
        model.add(x + pick.randint(1, 9) <= y).only_enforce_if(a)
        model.add(3 * x + 2 * z + 500 * d <= pick.randint(4000, 5000))
    return model


def seconds_to_load(constraints: int) -> float:
    """The model is already in memory, so CP-SAT has no file to read."""
    from ortools.sat.python import cp_model
    model, solver = model_of(constraints), cp_model.CpSolver()
    solver.parameters.merge_text_format(
        "num_workers: 1 cp_model_presolve: false cp_model_probing_level: 0 symmetry_level: 0 "
        "linearization_level: 0 stop_after_root_propagation: true")
    start = time.perf_counter()
    solver.solve(model)
    return time.perf_counter() - start


def large_cp_model() -> None:
    def ours(file: Path) -> Run:
        ran = run("/usr/bin/time", "--format", "%M", "--output", file.with_suffix(".peak"), BT_RUN,
                  "--problem", "cp-model", "--input", file, "--threads", 1, "--node-limit", 1,
                  "--format", "json", "--log-level", "error")
        require(ran.results()[0]["stopped_by"] == "nodes", "bt did not reach the search")
        return ran

    def theirs() -> Run:
        ran = run(PEERS_PYTHON, "-B", __file__, 1_000_000)
        return replace(ran, seconds=float(ran.output))

    with tempfile.TemporaryDirectory() as folder:
        files = {size: Path(folder) / f"{size}.pb" for size in (1_000_000, 100_000)}
        for size, file in files.items():
            run(PEERS_PYTHON, "-B", __file__, size, file)
        large, small, rival = side_by_side(*(partial(ours, file) for file in files.values()),
                                           theirs)
        most, least = (int(file.with_suffix(".peak").read_text()) / 1024 for file in files.values())
    row("a million constraints: times as long as CP-SAT", large.seconds / rival.seconds,
        times(large, rival), most=1)
    row("ten times the size: times as long", large.seconds / small.seconds, times(large, small),
        most=12)
    row("ten times the size: times the memory", most / least,
        f"{most:.0f} MiB against {least:.0f} MiB", most=12)


if __name__ == "__main__":
    if len(sys.argv) > 2:
        model_of(int(sys.argv[1])).export_to_file(sys.argv[2])
    else:
        print(seconds_to_load(int(sys.argv[1])))
