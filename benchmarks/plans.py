"""Schedules and routes that are too large to prove, with defaults on two cores, beside CP-SAT.

It runs itself under the Python that has the peers. `BT_ONLY` picks cases by a regular expression,
and `BT_PEERS=0` leaves the peers out.
"""

import csv
import importlib
import lzma
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any, Optional, Union

import fleets
import shops
from measuring import BT_RUN, DATA, LIMIT, PEERS_PYTHON, ROOT, require, row, run

PLANNING = DATA / "cp-model/planning"
HAS_PEERS = os.environ.get("BT_PEERS") != "0"
NO_SOLUTION = 50.0  # per cent, which is also the most that a gap counts for


def is_wanted(name: str) -> bool:
    return re.search(os.environ.get("BT_ONLY", ""), name) is not None


def instance(name: str) -> Path:
    return next((PLANNING / "instances").glob(name + ".*"))


def by_cp_sat(model: Any) -> Optional[float]:
    cp_model = importlib.import_module("ortools.sat.python.cp_model")
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 2, LIMIT
    is_solved = HAS_PEERS and solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return solver.objective_value if is_solved else None


def by_bt_run(file: Path, *flags: object) -> tuple[Optional[float], float]:
    ran = run(BT_RUN, "--problem", "cp-model", "--input", file, "--format", "json", "--threads", 2,
              "--log-level", "error", "--time-limit", LIMIT, *flags)
    return ran.results()[-1]["objective"], ran.seconds


def by_btsolve(problem: Union[shops.Shop, shops.Project, fleets.Fleet], **options: Any) -> Any:
    btsolve = importlib.import_module("btsolve")
    model = (shops.shop_in_bt(btsolve, problem) if isinstance(problem, shops.Shop) else
             shops.project_in_bt(btsolve, problem) if isinstance(problem, shops.Project) else
             fleets.fleet_in_bt(btsolve, problem))
    start = time.perf_counter()
    return btsolve.solve(model, threads=2, time_limit=LIMIT, **options), time.perf_counter() - start


def gap(found: Optional[float], best: float) -> float:
    return NO_SOLUTION if found is None else min(NO_SOLUTION, 100 * (found / best - 1))


def gaps_of(name: str, group: str, best: int, file: Path) -> dict[str, float]:
    from ortools.sat import cp_model_pb2
    from ortools.sat.python import cp_model
    model = cp_model.CpModel()
    model.proto.parse_text_format(str(cp_model_pb2.CpModelProto.FromString(file.read_bytes())))
    found = {"bt": by_bt_run(file)[0], "CP-SAT": by_cp_sat(model)}
    if group == "schedule":
        found["own terms"] = by_btsolve(shops.read_project(instance(name)) if "project" in name
                                        else shops.read_shop(instance(name)))[0].objective
    if group == "route":
        fleet = fleets.read_fleet(instance(name))
        found["own terms"] = by_btsolve(fleet)[0].objective
        if HAS_PEERS:
            found["PyVRP"] = fleets.cost_by_pyvrp(importlib.import_module("pyvrp"), fleet, LIMIT)
    return {side: gap(value, best) for side, value in found.items()}


def plans() -> None:
    with open(PLANNING / "expected.tsv") as table:
        known = [line for line in csv.DictReader(table, delimiter="\t")
                 if is_wanted(f"{line['file']} {line['group']}")]
    groups: dict[str, list[dict[str, float]]] = {}
    first_times = []
    for line in known:
        with tempfile.NamedTemporaryFile(suffix=".pb") as copy:
            name, file = line["file"].removesuffix(".pb.xz"), Path(copy.name)
            file.write_bytes(lzma.decompress((PLANNING / line["file"]).read_bytes()))
            first_times.append((by_bt_run(file, "--goal", "first")[1], name))
            if not line["best_known"]:
                continue
            gaps = gaps_of(name, line["group"], int(line["best_known"]), file)
        groups.setdefault(line["group"], []).append(gaps)
        row(f"{name}: % above the best known", gaps["bt"], others(gaps))
    for group, cases in groups.items():
        means = {side: mean(case[side] for case in cases) for side in cases[0]}
        row(f"each {group}, on average", means["bt"], others(means))
    row("the longest wait for a first solution, in seconds", *max(first_times), most=2)


def others(gaps: dict[str, float]) -> str:
    return ", ".join(f"{side} {figure:.2f}" for side, figure in gaps.items() if side != "bt")


def with_side_rules() -> Iterator[tuple[str, Union[shops.Shop, fleets.Fleet]]]:
    pick = random.Random(1)
    for name in ("flexible-shop-10", "job-shop-22"):
        shop = shops.read_shop(instance(name))
        yield f"{name}, lateness", replace(shop, due=[
            sum(min(each.values()) for each in job) * 13 // 10 for job in shop.jobs])
    shop = shops.read_shop(instance("flexible-shop-10"))
    steps = [(job, step) for job, each in enumerate(shop.jobs) for step in range(len(each))]
    pick.shuffle(steps)
    yield "flexible-shop-10, pairs on one machine", replace(shop, together=[
        (a, b) for a, b in zip(steps[::2], steps[1::2])
        if len(shop.jobs[a[0]][a[1]].keys() & shop.jobs[b[0]][b[1]].keys()) > 1])
    fleet = fleets.read_fleet(instance("windows-R201"))
    places = pick.sample(range(1, len(fleet.demands)), 20)
    yield "windows-R201, pairs in one vehicle", replace(
        fleet, together=list(zip(places[::2], places[1::2])))
    fleet = fleets.read_fleet(instance("windows-RC101"))
    yield "windows-RC101, lateness", replace(
        fleet, due=[last for _, last in fleet.windows],
        windows=[(first, fleet.windows[0][1]) for first, _ in fleet.windows])
    yield "windows-RC101, optional visits", replace(
        fleet, prizes=[10 * demand for demand in fleet.demands])


def side_rules() -> None:
    from ortools.sat.python import cp_model
    for name, problem in with_side_rules():
        if not is_wanted(name):
            continue
        model = (shops.shop_in_cp_sat(cp_model, problem) if isinstance(problem, shops.Shop) else
                 fleets.fleet_in_cp_sat(cp_model, problem))
        with tempfile.NamedTemporaryFile(suffix=".pb") as file:
            model.export_to_file(file.name)
            exported = by_bt_run(Path(file.name))[0]
        row(f"{name}: cost", by_btsolve(problem)[0].objective or float("nan"),
            f"from CP-SAT's model {exported}, CP-SAT {by_cp_sat(model)}")


def large_plans() -> None:
    cases: list[tuple[str, Any, Any]] = [
        (f"a job shop of {jobs} by {machines}", partial(shops.random_job_shop, jobs, machines),
         shops.giffler_and_thompson) for jobs, machines in ((100, 100), (500, 20))]
    cases.append(("1,000 deliveries", lambda: fleets.read_fleet(instance("windows-RC1_10_1")),
                  fleets.clarke_and_wright))
    for name, make, rule in cases:
        if not is_wanted(name):
            continue
        problem = make()
        first, seconds = by_btsolve(problem, goal="first")
        require(first.solution is not None, f"{name} has no first solution")
        row(f"{name}: seconds to a first solution", seconds, most=3)
        Path("/proc/self/clear_refs").write_text("5")  # the peak begins again
        found = by_btsolve(problem)[0].objective
        peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
        row(f"{name}: GB", peak * 1024 / 1e9, most=1)
        row(f"{name}: cost over the rule's", found / rule(problem), f"{found}", most=1)


def under_peers(script: str, name: str) -> None:
    subprocess.run([PEERS_PYTHON, "-B", script, name], check=True,
                   env={**os.environ, "PYTHONPATH": str(ROOT / "build/release/lib/bt/python")})


CASES = {"plans": plans, "side-rules": side_rules, "large-plans": large_plans}
GROUPS = {name: partial(under_peers, __file__, name) for name in CASES}

if __name__ == "__main__":
    CASES[sys.argv[1]]()
