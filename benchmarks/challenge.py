"""MiniZinc Challenge instances and public CP-SAT programs, beside CP-SAT 9.15.

CP-SAT's results are kept in build/cp-sat-results. `BT_CORES` is for both sides, and `BT_ONLY` picks
cases by a regular expression.
"""

import csv
import json
import lzma
import os
import re
import sys
import tempfile
import threading
from dataclasses import astuple, dataclass
from pathlib import Path
from statistics import mean
from typing import Optional

from constraints import EXHAUSTED, FZN_BT, REFUTED, SHORTEST, SOLVED
from flattening import Instance, flattened
from measuring import BT_RUN, DATA, LIMIT, PEERS_PYTHON, ROOT, geometric_mean, require, row, run

CORES = int(os.environ.get("BT_CORES", "1"))
# What its entry to the Challenge does. One plain worker would be too weak a rival.
ON_ONE_CORE = """interleave_search: true use_rins_lns: false num_violation_ls: 1
    subsolvers: ["default_lp", "max_lp", "quick_restart", "core_or_no_lp", "fixed"]"""

Case = dict[str, str]


@dataclass(frozen=True)
class Answer:
    value: Optional[float]  # 0 for a solution with no objective
    is_finished: bool
    seconds: float

    def time(self) -> float:
        return max(self.seconds, SHORTEST) if self.is_finished else LIMIT

    def __str__(self) -> str:
        return f"{self.value} " + (f"in {self.seconds:.2f} s" if self.is_finished else "unfinished")


def solve_by_cp_sat(file: Path, goal: str) -> Answer:
    from ortools.sat import cp_model_pb2
    from ortools.sat.python import cp_model
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    model.proto.parse_text_format(
        str(cp_model_pb2.CpModelProto.FromString(lzma.decompress(file.read_bytes()))))
    solver.parameters.parse_text_format(
        "num_workers: 1 enumerate_all_solutions: true" if goal == "count" else
        f"num_workers: {CORES} {ON_ONE_CORE if CORES == 1 else ''}")
    timer = threading.Timer(LIMIT, solver.stop_search)  # its own limit may end it a third early
    timer.start()
    status = solver.solve(model)
    timer.cancel()
    has_solution = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return Answer(solver.objective_value if has_solution else None,
                  status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), solver.wall_time)


def by_cp_sat(file: Path, goal: str) -> Answer:
    kept = ROOT / f"build/cp-sat-results/{CORES}-{LIMIT:g}/{file.parent.name}/{file.name}.json"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(run(PEERS_PYTHON, "-B", __file__, file, goal).output)
    return Answer(*json.loads(kept.read_text()))


def cases_in(folder: Path, column: str) -> list[Case]:
    with open(folder / "expected.tsv") as table:
        return [{**case, "name": f"{case.get('problem', '')} {case[column]}".strip()}
                for case in csv.DictReader(table, delimiter="\t")
                if re.search(os.environ.get("BT_ONLY", ""), case.get("problem", "") + case[column])]


def challenge_pair(case: Case) -> tuple[Answer, Answer]:
    folder = DATA / "challenge" / case["problem"]
    files = tuple(folder / case[column] for column in ("model", "data") if case[column])
    instance = Instance(f"challenge/{case['problem']}/{case['cp_sat_model']}", files, "", None)
    ran = run(FZN_BT, "-f", "-s", "-p", CORES, "-t", round(1000 * LIMIT), flattened(instance, "bt"))
    values = re.findall(r"objective=(-?\d+)\n", ran.output) or ["0"]
    value = int(values[-1]) if SOLVED in ran.output else None
    ours = Answer(value, EXHAUSTED in ran.output or REFUTED in ran.output or
                  (case["goal"] == "satisfy" and value is not None), ran.seconds)
    if case["status"] != "open":
        best = None if case["status"] == "infeasible" else int(case["best_known"] or 0)
        require(value == best if ours.is_finished else
                rank(case["goal"], value) <= rank(case["goal"], best),
                f"bt is wrong on {case['name']}: {ours}")
    return ours, by_cp_sat(folder / case["cp_sat_model"], case["goal"])


def rank(goal: str, value: Optional[float]) -> float:
    return -float("inf") if value is None else value if goal == "maximize" else -value


def points(goal: str, ours: Answer, theirs: Answer) -> float:
    """A better answer or a proof wins. Two proofs share the point by their times."""
    if ours.is_finished and theirs.is_finished:
        return theirs.time() / (ours.time() + theirs.time())
    own, other = ((one.is_finished, rank(goal, one.value)) for one in (ours, theirs))
    return 0.5 if own == other else float(own > other)


def challenge() -> None:
    pairs, won = [], []
    for case in cases_in(DATA / "challenge", "cp_sat_model"):
        pairs.append(challenge_pair(case))
        won.append(points(case["goal"], *pairs[-1]))
        row(f"  {case['name'][:50]}", won[-1], "{}, against {}".format(*pairs[-1]))
    row("challenge: % of the points", 100 * mean(won), f"{len(won)} instances")
    row("challenge: times as fast, where either finishes", geometric_mean(
        [theirs.time() / ours.time() for ours, theirs in pairs
         if ours.is_finished or theirs.is_finished] or [1]))
    row("challenge: finished by CP-SAT alone",
        sum(theirs.is_finished and not ours.is_finished for ours, theirs in pairs))


def program_pair(case: Case) -> tuple[Answer, Answer]:
    file = DATA / "cp-model/programs" / case["file"]
    with tempfile.NamedTemporaryFile(suffix=".pb") as copy:
        Path(copy.name).write_bytes(lzma.decompress(file.read_bytes()))
        ran = run(BT_RUN, "--problem", "cp-model", "--input", copy.name, "--format", "json",
                  "--log-level", "error", "--threads", CORES, "--time-limit", LIMIT,
                  "--goal", case["goal"])
    result = ran.results()[-1]
    is_finished = (result["status"] in ("optimal", "complete", "infeasible") or
                   (case["goal"] == "first" and result["solution"] is not None))
    return Answer(result["objective"], is_finished, ran.seconds), by_cp_sat(file, case["goal"])


def programs() -> None:
    pairs = []
    for case in cases_in(DATA / "cp-model/programs", "file"):
        ours, theirs = program_pair(case)
        if (ours.is_finished or theirs.is_finished) and max(ours.time(), theirs.time()) > SHORTEST:
            pairs.append((ours, theirs))
            row(f"  {case['name'][:50]}", theirs.time() / ours.time(), f"{ours}, against {theirs}")
    row("programs: times as fast, where either needs 0.1 s",
        geometric_mean([theirs.time() / ours.time() for ours, theirs in pairs] or [1]))
    row("programs: over 5 s, where CP-SAT needs under 1",
        sum(ours.time() > 5 and theirs.time() < 1 for ours, theirs in pairs))


GROUPS = {"challenge": challenge, "programs": programs}

if __name__ == "__main__":
    print(json.dumps(astuple(solve_by_cp_sat(Path(sys.argv[1]), sys.argv[2]))))
