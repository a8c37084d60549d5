"""Models of a middle size against CP-SAT. BT_MODELS sets how many, and BT_FIRST_SEED the first."""

import os
from typing import Any

import btsolve
from ortools.sat.python import cp_model
from planner_models import planner_model

FIRST = int(os.environ.get("BT_FIRST_SEED", 0))
SEEDS = range(FIRST, FIRST + int(os.environ.get("BT_MODELS", 200)))


def bounds_by_cp_sat(model: Any) -> tuple[float, float]:
    """The optimum is between these. It is infinite if there is no solution."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_deterministic_time = 1
    status = solver.solve(model)
    assert status != cp_model.MODEL_INVALID
    if status == cp_model.INFEASIBLE:
        return float("inf"), float("inf")
    if status == cp_model.UNKNOWN:
        return -float("inf"), float("inf")
    return round(solver.best_objective_bound), round(solver.objective_value)


def test_each_search_ends_and_agrees_with_cp_sat() -> None:
    proved = 0
    for seed in SEEDS:
        model = planner_model(seed)
        least, most = bounds_by_cp_sat(model)
        for strategy, nodes in (("improve", 3000), ("auto", 100_000)):
            # A search that is stuck reaches no node limit.
            result = btsolve.solve("cp-model", text=str(model.proto), strategy=strategy, threads=1,
                                   limits_nodes=nodes, time_limit=30)
            where = f"seed {seed}, {strategy}"
            assert result.stopped_by != "time", where
            assert result.status != "infeasible" or most == float("inf"), where
            assert result.objective is None or result.objective >= least, where
            assert result.bound is None or result.bound <= most, where
            assert result.status != "optimal" or result.objective == result.bound, where
        proved += result.status in ("optimal", "infeasible") and least == most
    print(f"{len(SEEDS)} models, of which both proved {proved}")
    assert proved > len(SEEDS) / 2
