"""The Python package, against a plain recursion and against CP-SAT's API.

With an argument, it runs that one side in this process, and prints its seconds and its answer.
"""

import random
import sys
import time
from collections.abc import Callable
from typing import Any

from families import ORTOOLS_PYTHON
from measuring import ROOT, Run, require_same_answer, row, run, side_by_side, times

Measured = tuple[float, object]
Board = tuple[int, ...]


class Queens:
    def root(self) -> Board:
        return ()

    def choices(self, s: Board) -> range:
        return range(10)

    def promising(self, s: Board, c: int) -> bool:
        return all(c != q and abs(c - q) != len(s) - i for i, q in enumerate(s))

    def apply(self, s: Board, c: int) -> Board:
        return (*s, c)

    def complete(self, s: Board) -> bool:
        return len(s) == 10


def timed(work: Callable[[], object]) -> Measured:
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


def state_constraints(variable: Callable[[int, int, str], Any],
                      add: Callable[[Any], object]) -> Measured:
    draw = random.Random(1)
    rows = [(*draw.sample(range(1000), 3), draw.randint(2, 9), draw.randint(2, 9))
            for _ in range(100_000)]

    def state() -> int:
        x = [variable(0, 100, f"x{index}") for index in range(1000)]
        for i, j, k, a, b in rows:
            add(a * x[i] + b * x[j] - x[k] <= 500)
        return len(rows)

    return timed(state)


def model_in_bt() -> Measured:
    import btsolve
    model = btsolve.Model()
    return state_constraints(model.integer, model.add)


def model_in_cp_sat() -> Measured:
    from ortools.sat.python import cp_model
    model = cp_model.CpModel()
    return state_constraints(model.NewIntVar, model.Add)


def queens_in_bt() -> Measured:
    import btsolve
    return timed(lambda: btsolve.solve(Queens(), goal="count").count)


def queens_by_recursion() -> Measured:
    model = Queens()

    def count(state: Board) -> int:
        if model.complete(state):
            return 1
        total = 0
        for choice in model.choices(state):
            if model.promising(state, choice):
                total += count(model.apply(state, choice))
        return total

    return timed(lambda: count(model.root()))


def conflicts() -> None:
    print(run("env", f"PYTHONPATH={ROOT}/build/release/lib/bt/python", "/usr/bin/python3", "-B",
              ROOT / "benchmarks/conflicts.py").output, end="")


def measure(side: Callable[[], Measured], python: object = "/usr/bin/python3") -> Run:
    seconds, answer = run("env", f"PYTHONPATH={ROOT}/build/release/lib/bt/python", python, "-B",
                          __file__, side.__name__).output.split()
    return Run(float(seconds), answer)


def python() -> None:
    plain, ours = side_by_side(lambda: measure(queens_by_recursion), lambda: measure(queens_in_bt))
    require_same_answer(ours, plain)
    row("10 queens in Python: times as long as a recursion", ours.seconds / plain.seconds,
        times(ours, plain))
    if not ORTOOLS_PYTHON.exists():
        print("100,000 constraints: not run; docs/benchmarks.md says how to install OR-Tools")
        return
    rival, ours = side_by_side(lambda: measure(model_in_cp_sat, ORTOOLS_PYTHON),
                               lambda: measure(model_in_bt))
    row("100,000 constraints: times as fast as CP-SAT's API", rival.seconds / ours.seconds,
        times(ours, rival))


if __name__ == "__main__":
    print(*globals()[sys.argv[1]]())
