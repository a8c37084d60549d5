"""Linear models beside CP-SAT and HiGHS, on two cores, and the time to prove a tour.

It runs itself under the Python that has the peers. HiGHS gets a process of its own, since it cannot
share one with OR-Tools.
"""

import csv
import importlib
import json
import lzma
import math
import random
import sys
import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

from measuring import LIMIT, require, row, run
from plans import PLANNING, by_bt_run, by_cp_sat, is_wanted, under_peers

Row = tuple[float, float, list[int], list[int]]  # least, most, variables and coefficients


def count_of(literals: Iterable[int], least: float, most: float) -> Row:
    signs = {max(each, ~each): 1 if each >= 0 else -1 for each in literals}
    negated = list(signs.values()).count(-1)
    return least - negated, most - negated, list(signs), list(signs.values())


def row_of(constraint: Any) -> Row:
    kind, conditions = constraint.WhichOneof("constraint"), constraint.enforcement_literal
    if kind == "bool_and" and len(constraint.bool_and.literals) == 1:
        return count_of([*constraint.bool_and.literals, *(~b for b in conditions)], 1, math.inf)
    if kind == "bool_or":
        return count_of([*constraint.bool_or.literals, *(~b for b in conditions)], 1, math.inf)
    require(not conditions, "a constraint with a condition is not linear")
    if kind == "linear":
        least, most = constraint.linear.domain
        return (least if least > -2**62 else -math.inf, most if most < 2**62 else math.inf,
                list(constraint.linear.vars), list(constraint.linear.coeffs))
    require(kind in ("exactly_one", "at_most_one"), f"{kind} is not linear")
    return count_of(getattr(constraint, kind).literals, int(kind == "exactly_one"), 1)


def by_highs(proto: Any) -> float:
    costs = dict(zip(proto.objective.vars, proto.objective.coeffs))
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump([[(costs.get(index, 0), *variable.domain)
                    for index, variable in enumerate(proto.variables)],
                   [row_of(constraint) for constraint in proto.constraints]], file)
        file.flush()
        cost = float(run(sys.executable, "-B", __file__, "highs", file.name).output)
    return float((cost + proto.objective.offset) * (proto.objective.scaling_factor or 1))


def run_highs(file: Path) -> None:
    highspy = importlib.import_module("highspy")
    solver = highspy.Highs()
    for option, value in (("output_flag", False), ("threads", 2), ("time_limit", LIMIT)):
        solver.setOptionValue(option, value)
    columns, rows = json.loads(file.read_text())
    for index, (cost, least, most) in enumerate(columns):
        solver.addCol(cost, least, most, 0, [], [])
        solver.changeColIntegrality(index, highspy.HighsVarType.kInteger)
    for least, most, variables, coefficients in rows:
        solver.addRow(least, most, len(variables), variables, coefficients)
    solver.run()
    print(solver.getInfo().objective_function_value)


def linear_models() -> None:
    from ortools.sat import cp_model_pb2
    from ortools.sat.python import cp_model
    with open(PLANNING / "expected.tsv") as table:
        names = [line["file"] for line in csv.DictReader(table, delimiter="\t")
                 if line["group"] == "linear" and is_wanted(line["file"])]
    ours, of_highs = [], []
    for name in names:
        with tempfile.NamedTemporaryFile(suffix=".pb") as copy:
            file = Path(copy.name)
            file.write_bytes(lzma.decompress((PLANNING / name).read_bytes()))
            proto = cp_model_pb2.CpModelProto.FromString(file.read_bytes())
            model = cp_model.CpModel()
            model.proto.parse_text_format(str(proto))
            found, theirs = by_bt_run(file)[0] or math.nan, by_cp_sat(model) or math.nan
        highs = by_highs(proto)
        sign = 100 * (proto.objective.scaling_factor or 1) / abs(theirs)
        ours.append(sign * (found - theirs))
        of_highs.append(sign * (highs - theirs))
        row(f"{name}: % worse than CP-SAT", ours[-1], f"{found}, CP-SAT {theirs}, HiGHS {highs}")
    if names:
        row("each linear model, on average", mean(ours), f"HiGHS {mean(of_highs):.2f}")


def tours() -> None:
    from ortools.sat.python import cp_model
    places, count = 50, 10
    times = []
    for seed in range(count):
        pick = random.Random(seed)
        points = [(pick.randrange(1000), pick.randrange(1000)) for _ in range(places)]
        model: Any = cp_model.CpModel()
        arcs = [(tail, head, model.new_bool_var("")) for tail in range(places)
                for head in range(places) if tail != head]
        model.add_circuit(arcs)
        model.minimize(sum(round(math.dist(points[tail], points[head])) * is_taken
                           for tail, head, is_taken in arcs))
        with tempfile.NamedTemporaryFile(suffix=".pb") as file:
            model.export_to_file(file.name)
            found, seconds = by_bt_run(Path(file.name))
        require(found == by_cp_sat(model), f"the lengths of tour {seed} differ")
        times.append(seconds)
    row(f"{count} tours of {places} places: most seconds to a proof", max(times),
        f"median {median(times):.2f}")


CASES = {"linear": linear_models, "tours": tours}
GROUPS = {name: partial(under_peers, __file__, name) for name in CASES}

if __name__ == "__main__":
    if sys.argv[1] == "highs":
        run_highs(Path(sys.argv[2]))
    else:
        CASES[sys.argv[1]]()
