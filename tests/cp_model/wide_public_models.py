"""The public CP-SAT models in BT_DATA, for BT_LIMIT seconds each.

No answer may contradict a known one, and CP-SAT must accept each solution at bt's objective.
"""

import csv
import lzma
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Optional

import btsolve
import pytest
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

DATA = Path(os.environ.get("BT_DATA", Path(__file__).resolve().parents[3] / "shared/data"))
LIMIT = float(os.environ.get("BT_LIMIT", 10))


class Known(NamedTuple):
    file: Path
    is_solvable: Optional[bool]
    objective: Optional[float] = None  # of some solution
    bound: Optional[float] = None
    solutions: Optional[int] = None
    has_more_solutions: bool = False


def rows(folder: str) -> Iterator[dict[str, str]]:
    if (table := DATA / folder / "expected.tsv").exists():
        yield from csv.DictReader(table.read_text().splitlines(), delimiter="\t")


def number(text: str) -> Optional[float]:
    return float(text) if text else None


def known_answers() -> Iterator[Known]:
    for row in rows("cp-model/programs"):
        is_solvable = None if row["status"] == "UNKNOWN" else row["status"] != "INFEASIBLE"
        has_value = is_solvable and row["goal"] == "best"
        value, bound = (number(row[name]) if has_value else None for name in ("objective", "bound"))
        yield Known(DATA / "cp-model/programs" / row["file"], is_solvable, value, bound,
                    int(row["count"]) if row["count"] else None,
                    row["status"] != "OPTIMAL")
    for row in rows("cp-model/planning"):
        best = number(row["best_known"])
        yield Known(DATA / "cp-model/planning" / row["file"], None if best is None else True, best,
                    best if row["group"] == "roster" else None)
    for row in rows("challenge"):
        best = number(row["best_known"])
        yield Known(DATA / "challenge" / row["problem"] / row["cp_sat_model"],
                    row["status"] != "infeasible" if row["status"] != "open" or best else None,
                    best, best if row["status"] == "proved" else None)


def objective_by_cp_sat(model: cp_model_pb2.CpModelProto, values: list[int]) -> float:
    model.ClearField("solution_hint")
    for index, value in zip(range(len(model.variables)), values, strict=True):
        model.constraints.add(linear={"vars": [index], "coeffs": [1], "domain": [value, value]})
    fixed, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert fixed.proto.parse_text_format(str(model))
    solver.parameters.num_workers = 1
    assert solver.solve(fixed) == cp_model.OPTIMAL
    return float(solver.objective_value)


@pytest.mark.parametrize("known", list(known_answers()), ids=lambda known: str(known.file.name))
def test_nothing_contradicts_what_is_known(known: Known) -> None:
    content = lzma.decompress(known.file.read_bytes())
    model = cp_model_pb2.CpModelProto.FromString(content)
    result = btsolve.solve("cp-model", text=content, threads=1, time_limit=LIMIT)
    print(known.file.name, repr(result), f"{result.stats.seconds:.2f} s")
    if result.solution is None:
        assert not (result.status == "infeasible" and known.is_solvable)
    else:
        assert known.is_solvable is not False
        objective = objective_by_cp_sat(model, result.solution.data["values"])
        assert float(result.objective or 0) == pytest.approx(objective, rel=1e-9)

    maximizes = model.objective.scaling_factor < 0 or model.floating_point_objective.maximize
    sign = -1 if maximizes else 1
    for bound, value in ((known.bound, result.objective), (result.bound, known.objective)):
        if bound is not None and value is not None:
            assert sign * float(bound) <= sign * float(value) + 1e-4

    if known.solutions is not None:
        counted = btsolve.solve("cp-model", text=content, goal="count", threads=1, time_limit=LIMIT)
        assert counted.count is not None
        assert counted.count >= known.solutions or counted.stopped_by
        assert counted.count <= known.solutions or known.has_more_solutions
