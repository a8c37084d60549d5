"""Solves one file with OR-Tools on one thread: with_ortools.py FAMILY FILE LIMIT.

Prints the seconds that solving took, without start-up or reading, and the last instance's optimum.
With no proof in time it prints the limit and 'none'.
"""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from decimal import Decimal
from itertools import islice
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Optional

from ortools.algorithms.python.knapsack_solver import KnapsackSolver, SolverType
from ortools.sat.python import cp_model

Proof = Optional[tuple[float, Decimal]]


def scaled(words: list[str]) -> tuple[list[int], int]:
    numbers = [Decimal(word) for word in words]
    places = max(len(f"{number.normalize():f}".partition(".")[2]) for number in numbers)
    return [int(number * 10**places) for number in numbers], 10**places


def tsptw(text: str, limit: float) -> Proof:
    words = " ".join(line.partition("#")[0] for line in text.splitlines()).split()
    size = int(words[0])
    numbers, unit = scaled(words[1:])
    earliest, latest = numbers[size * size::2], numbers[size * size + 1::2]

    model = cp_model.CpModel()
    start = [model.NewIntVar(earliest[node], latest[node], "") for node in range(size)]
    arcs, costs = [], []
    for a in range(size):
        for b in range(size):
            travel = numbers[a * size + b]
            if a == b or earliest[a] + travel > latest[b]:
                continue
            used = model.NewBoolVar("")
            arcs.append((a, b, used))
            costs.append(travel * used)
            # The depot's variable is the time of return; the tour leaves at 0.
            model.Add(start[b] >= (start[a] if a else 0) + travel).OnlyEnforceIf(used)
    model.AddCircuit(arcs)
    model.Minimize(sum(costs))
    return minimum(model, limit, unit)


def jobshop(text: str, limit: float) -> Proof:
    words = " ".join(line.partition("#")[0] for line in text.splitlines()).split()
    jobs, machines, *numbers = map(int, words)
    horizon = sum(numbers[1::2])
    operations = zip(numbers[::2], numbers[1::2])

    model = cp_model.CpModel()
    tasks: list[list[Any]] = [[] for _ in range(machines)]
    ends = []
    for _ in range(jobs):
        ready = 0
        for machine, duration in islice(operations, machines):
            start = model.NewIntVar(0, horizon, "")
            tasks[machine].append(model.NewFixedSizeIntervalVar(start, duration, ""))
            model.Add(start >= ready)
            ready = start + duration
        ends.append(ready)
    for on_one_machine in tasks:
        model.AddNoOverlap(on_one_machine)
    makespan = model.NewIntVar(0, horizon, "")
    model.AddMaxEquality(makespan, ends)
    model.Minimize(makespan)
    return minimum(model, limit, 1)


def minimum(model: Any, limit: float, unit: int) -> Proof:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = limit
    if solver.Solve(model) != cp_model.OPTIMAL:
        return None
    return solver.WallTime(), Decimal(round(solver.ObjectiveValue())) / unit


def knapsacks(text: str) -> list[tuple[str, list[list[str]]]]:
    """Each instance's capacity, and its items as profit and weight."""
    lines = [line.replace(",", " ").split() for line in text.splitlines() if line.strip()]
    if lines[1][0] == "n":
        return [(lines[at + 1][1], [item[1:3] for item in lines[at + 4:at + 4 + int(line[1])]])
                for at, line in enumerate(lines) if line[0] == "n"]
    items = lines[1:1 + int(lines[0][0])]
    if len(lines[0]) == 1:
        return [(lines[-1][0], [item[1:] for item in items])]
    return [(lines[0][1], items)]


def pack(text: str, kind: Any) -> Proof:
    seconds, best = 0.0, Decimal(0)
    for capacity, items in knapsacks(text):
        profits, unit = scaled([item[0] for item in items])
        *weights, room = scaled([item[1] for item in items] + [capacity])[0]
        start = time.perf_counter()
        solver = KnapsackSolver(kind, "")
        solver.init(profits, [weights], [room])
        best = Decimal(solver.solve()) / unit
        seconds += time.perf_counter() - start
    return seconds, best


def within(limit: float, solve: Callable[[], Proof]) -> Proof:
    """In a process of its own, since these solvers may ignore a limit or run out of memory."""
    def child(sender: Connection) -> None:
        resource.setrlimit(resource.RLIMIT_AS, (12 << 30, 12 << 30))
        try:
            sender.send(solve())
        except MemoryError:
            sender.send(None)

    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=child, args=(sender,))
    process.start()
    proof: Proof = receiver.recv() if receiver.poll(limit + 0.2) else None
    process.kill()
    process.join()
    return proof if proof and proof[0] <= limit else None


def knapsack(text: str, limit: float) -> Proof:
    kinds = SolverType
    first = within(limit, lambda: pack(text, kinds.KNAPSACK_MULTIDIMENSION_BRANCH_AND_BOUND_SOLVER))
    second = within(first[0] if first else limit,
                    lambda: pack(text, kinds.KNAPSACK_DIVIDE_AND_CONQUER_SOLVER))
    return second or first


if __name__ == "__main__":
    family, file, seconds_allowed = sys.argv[1:]
    method = {"tsptw": tsptw, "jobshop": jobshop, "knapsack": knapsack}[family]
    print(*(method(Path(file).read_text(), float(seconds_allowed)) or (seconds_allowed, "none")))
