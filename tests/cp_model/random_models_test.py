"""Random models against CP-SAT. Where the two differ, a brute force says which is right.

BT_MODELS sets how many, and BT_FIRST_SEED the first. CP-SAT crashes or hangs on a few, so it has
a process of its own.
"""

import faulthandler
import os
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from typing import Optional

import btsolve
import pytest
from cp_brute_force import Assignment, solutions_of
from ortools.sat.python import cp_model
from random_cp_models import Message, random_model, text_of

FIRST = int(os.environ.get("BT_FIRST_SEED", 0))
SEEDS = range(FIRST, FIRST + int(os.environ.get("BT_MODELS", 660)))

# Whether the model is valid; then its optimum or None, or without an objective its count.
Answer = tuple[bool, Optional[float]]


def has_objective(model: Message) -> bool:
    return "objective" in model or "floating_point_objective" in model


class Counter(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    """CP-SAT lists a solution again for each value of the variables that it has added itself."""

    def __init__(self) -> None:
        super().__init__()
        self.solutions: set[tuple[int, ...]] = set()

    def on_solution_callback(self) -> None:
        self.solutions.add(tuple(self.response_proto.solution))


def answer_of_cp_sat(seed: int) -> Answer:
    signal.setitimer(signal.ITIMER_VIRTUAL, 2)  # this ends the process, as its own limit may not
    model, solver, counter = cp_model.CpModel(), cp_model.CpSolver(), Counter()
    assert model.proto.parse_text_format(text_of(message := random_model(seed)))
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = not has_objective(message)
    status = solver.solve(model, counter)
    if not has_objective(message):
        return not model.validate(), len(counter.solutions)
    return not model.validate(), solver.objective_value if status == cp_model.OPTIMAL else None


def answers_of_cp_sat() -> Iterator[Optional[Answer]]:
    """None where it crashed or hung."""
    seeds = list(SEEDS)[::-1]
    while seeds:
        with ProcessPoolExecutor(1, get_context("fork"), faulthandler.disable) as pool:
            try:
                while seeds:
                    for answer in pool.map(answer_of_cp_sat, seeds[:-200:-1]):
                        seeds.pop()
                        yield answer
            except BrokenProcessPool:
                seeds.pop()
                yield None


def answer_of_brute_force(model: Message) -> Answer:
    solutions = list(solutions_of(model))
    if not has_objective(model):
        return True, len(solutions)
    maximizes = (model["objective"]["scaling_factor"] < 0 if "objective" in model
                 else model["floating_point_objective"]["maximize"])
    objectives = [solution.objective() for solution in solutions]
    return True, (max if maximizes else min)(objectives, default=None)


def answer_of_bt(model: Message, seed: int) -> Answer:
    text = text_of(model) + " "

    def solve(strategy: str, goal: Optional[str] = None) -> btsolve.Result:
        return btsolve.solve("cp-model", text=text, strategy=strategy, goal=goal, threads=1,
                             params={"fixed_search": seed % 3 == 0}, time_limit=10)

    try:
        results = [solve("dfs"), solve("learning")]
    except ValueError:
        return False, None
    for result in results:
        assert result.status in ("infeasible", "optimal" if has_objective(model) else "feasible")
        assert (result.status, result.objective) == (results[0].status, results[0].objective)
        if result.solution is not None:
            assignment = Assignment(model, result.solution.data["values"])
            assert assignment.is_solution()
            assert result.objective is None or assignment.objective() == pytest.approx(
                float(result.objective), abs=1e-9)
    if has_objective(model):
        return True, None if results[0].objective is None else float(results[0].objective)
    counted = solve("auto", "count")
    assert counted.status in ("complete", "infeasible")
    assert bool(counted.count) == (results[0].status == "feasible")
    return True, counted.count


def agree(one: Answer, other: Answer) -> bool:
    return one[0] == other[0] and (not one[0] or one[1] == pytest.approx(other[1], abs=1e-9))


def test_status_optimum_and_count_are_those_of_cp_sat() -> None:
    faults, overruled, solvable = [], [], 0
    for seed, theirs in zip(SEEDS, answers_of_cp_sat(), strict=True):
        model = random_model(seed)
        try:
            ours = answer_of_bt(model, seed)
            solvable += bool(ours[1])
            is_disputed = theirs is None or not agree(ours, theirs)
            assert theirs is None or ours[0] == theirs[0], "they differ on whether it is valid"
            # A part is always put to the brute force, so that it is itself tested.
            if ours[0] and (is_disputed or seed % 7 == 0):
                truth = answer_of_brute_force(model)
                assert agree(ours, truth), f"bt has {ours}, CP-SAT {theirs}, brute force {truth}"
            overruled += [seed] * is_disputed
        except (AssertionError, btsolve.PluginError) as error:
            faults.append(f"seed {seed}: {error}\n{text_of(model)}")
    print(f"{len(SEEDS)} models, {solvable} solvable; CP-SAT was wrong or silent on "
          f"{len(overruled)}, first on the seeds {overruled[:20]}")
    assert not faults, f"{len(faults)} faults:\n" + "\n".join(sorted(faults, key=len)[:10])
    assert solvable > len(SEEDS) / 3
    # If CP-SAT were often overruled, bt and the brute force would share a misreading of the format.
    assert len(overruled) <= len(SEEDS) / 50
