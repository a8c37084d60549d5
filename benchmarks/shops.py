"""Shops and projects: their public files, their models in bt and in CP-SAT, and a dispatch rule."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, islice
from pathlib import Path
from typing import Any

Operation = dict[int, int]  # its time on each machine that may do it
Matrix = list[list[int]]


@dataclass
class Shop:
    jobs: list[list[Operation]]
    machines: int
    is_open: bool = False
    keeps_order: bool = False  # of the jobs, on all machines
    set_ups: list[Matrix] = field(default_factory=list)
    due: list[int] = field(default_factory=list)  # then the cost is the total lateness
    together: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)

    def horizon(self) -> int:
        longest_set_up = max((max(row) for matrix in self.set_ups for row in matrix), default=0)
        return sum(max(each.values()) + longest_set_up for job in self.jobs for each in job)


def matrix_from(numbers: Iterator[int], rows: int, columns: int) -> Matrix:
    return [list(islice(numbers, columns)) for _ in range(rows)]


def read_shop(path: Path) -> Shop:
    kind, numbers = path.stem.rpartition("-")[0], map(int, path.read_text().split())
    jobs, machines = next(numbers), next(numbers)
    if kind in ("flexible-shop", "parallel-machines"):
        lengths = list(islice(numbers, jobs)) if kind == "flexible-shop" else [1] * jobs
        return Shop([[{machine: time for machine, time in enumerate(row) if time}
                      for row in matrix_from(numbers, length, machines)] for length in lengths],
                    machines)
    times = matrix_from(numbers, jobs, machines)
    routes = (matrix_from(numbers, jobs, machines) if kind == "job-shop"
              else [list(range(1, machines + 1))] * jobs)
    steps = [[{machine - 1: time} for machine, time in zip(*job)] for job in zip(routes, times)]
    return Shop(steps, machines, kind == "open-shop", kind not in ("job-shop", "open-shop"),
                [matrix_from(numbers, jobs, jobs) for _ in range(machines * (kind == "set-ups"))],
                [0] * jobs if kind == "completion-time" else [])


def random_job_shop(jobs: int, machines: int) -> Shop:
    pick = random.Random(1)
    return Shop([[{each: pick.randint(1, 99)} for each in pick.sample(range(machines), machines)]
                 for _ in range(jobs)], machines)


def shop_in_bt(btsolve: Any, shop: Shop) -> Any:
    m, within = btsolve.Model(), (0, shop.horizon())
    on: list[list[Any]] = [[] for _ in range(shop.machines)]
    tasks, chosen = [], {}
    for number, job in enumerate(shop.jobs):
        tasks.append([m.interval((min(each.values()), max(each.values())), within) for each in job])
        for step, (task, each) in enumerate(zip(tasks[-1], job)):
            ways = {machine: m.interval(time, within, optional=True) if len(each) > 1 else task
                    for machine, time in each.items()}
            if len(each) > 1:
                m.add(btsolve.alternative(task, list(ways.values())))
            for machine, way in ways.items():
                on[machine].append(way)
                chosen[number, step, machine] = way.present
        m.add(btsolve.disjunctive(tasks[-1]) if shop.is_open else
              [first.end <= second.start for first, second in zip(tasks[-1], tasks[-1][1:])])
    for machine, ways_here in enumerate(on):
        set_ups = shop.set_ups[machine] if shop.set_ups else None
        m.add(btsolve.disjunctive(ways_here, setups=set_ups))
    for one, other in combinations(tasks if shop.keeps_order else [], 2):
        is_first = m.boolean()
        for a, b in zip(one, other):
            m.add([is_first.implies(a.end <= b.start), (~is_first).implies(b.end <= a.start)])
    for first, second in shop.together:
        m.add([chosen.get((*first, machine), 0) == chosen.get((*second, machine), 0)
               for machine in range(shop.machines)])
    m.minimize(sum(btsolve.maximum([0, job[-1].end - due]) for job, due in zip(tasks, shop.due))
               if shop.due else btsolve.maximum([task.end for job in tasks for task in job]))
    return m


def shop_in_cp_sat(cp_model: Any, shop: Shop) -> Any:
    """Of a flexible job shop."""
    m, horizon = cp_model.CpModel(), shop.horizon()
    on: list[list[Any]] = [[] for _ in range(shop.machines)]
    ends, chosen = [], {}
    for number, job in enumerate(shop.jobs):
        end = 0
        for step, each in enumerate(job):
            start, size = m.new_int_var(0, horizon, ""), m.new_int_var(0, max(each.values()), "")
            m.add(start >= end)
            end = m.new_int_var(0, horizon, "")
            m.new_interval_var(start, size, end, "")
            for machine, time in each.items():
                present = chosen[number, step, machine] = m.new_bool_var("")
                m.add(size == time).only_enforce_if(present)
                on[machine].append(m.new_optional_fixed_size_interval_var(start, time, present, ""))
            m.add_exactly_one(chosen[number, step, machine] for machine in each)
        ends.append(end)
    for ways in on:
        m.add_no_overlap(ways)
    for first, second in shop.together:
        for machine in range(shop.machines):
            m.add(chosen.get((*first, machine), 0) == chosen.get((*second, machine), 0))
    groups = [[0, end - due] for end, due in zip(ends, shop.due)] or [ends]
    costs = [m.new_int_var(0, horizon, "") for _ in groups]
    for cost, group in zip(costs, groups):
        m.add_max_equality(cost, group)
    m.minimize(sum(costs))
    return m


@dataclass
class Project:
    capacities: list[int]
    budgets: list[int]
    modes: list[Matrix]  # each is a duration, the demands, and what it takes of each budget
    successors: Matrix


def read_project(path: Path) -> Project:
    if "modes" not in path.stem:
        numbers = map(int, path.read_text().split())
        tasks, resources = next(numbers), next(numbers)
        project = Project(list(islice(numbers, resources)), [], [], [])
        for _ in range(tasks):
            project.modes.append(matrix_from(numbers, 1, 1 + resources))
            project.successors += matrix_from(numbers, 1, next(numbers))
        return project
    lines = [line.split() for line in path.read_text().splitlines()]
    rows = iter([list(map(int, words)) for words in lines if words and words[0].isdigit()])
    relations = list(islice(rows, int(lines[0][-1])))
    renewable, width = int(lines[2][-2]), 1 + int(lines[2][-2]) + int(lines[3][-2])
    modes = [[row[-width:] for row in islice(rows, relation[1])] for relation in relations]
    limits = next(rows)
    return Project(limits[:renewable], limits[renewable:], modes, [row[3:] for row in relations])


def project_in_bt(btsolve: Any, project: Project) -> Any:
    m = btsolve.Model()
    within = (0, sum(max(modes)[0] for modes in project.modes))
    tasks = [m.interval((min(modes)[0], max(modes)[0]), within) for modes in project.modes]
    ways = []
    for task, modes, successors in zip(tasks, project.modes, project.successors):
        m.add([task.end <= tasks[later - 1].start for later in successors])
        own = [m.interval(mode[0], within, optional=True) for mode in modes if len(modes) > 1]
        if own:
            m.add(btsolve.alternative(task, own))
        ways += list(zip(own or [task], modes))
    for column, capacity in enumerate(project.capacities, 1):
        demands = [mode[column] for _, mode in ways]
        m.add(btsolve.cumulative([way for way, _ in ways], demands, capacity))
    for column, budget in enumerate(project.budgets, 1 + len(project.capacities)):
        m.add(sum(mode[column] * way.present for way, mode in ways) <= budget)
    m.minimize(btsolve.maximum([task.end for task in tasks]))
    return m


def giffler_and_thompson(shop: Shop) -> int:
    """The makespan of a job shop's active schedule, by the most work remaining."""
    left = {number: [next(iter(each.items())) for each in reversed(job)]
            for number, job in enumerate(shop.jobs)}
    job_free, machine_free = [0] * len(left), [0] * shop.machines
    while left:
        next_steps = {job: steps[-1] for job, steps in left.items()}
        starts = {job: max(job_free[job], machine_free[on]) for job, (on, _) in next_steps.items()}
        end, machine = min((starts[job] + time, on) for job, (on, time) in next_steps.items())
        rivals = [job for job, (on, _) in next_steps.items() if on == machine and starts[job] < end]
        job = max(rivals, key=lambda rival: sum(time for _, time in left[rival]))
        job_free[job] = machine_free[machine] = starts[job] + left[job].pop()[1]
        if not left[job]:
            del left[job]
    return max(job_free)
