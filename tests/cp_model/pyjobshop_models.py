"""A small model of each kind that PyJobShop's documentation shows. It prints their optima."""

import itertools
import json
import random
import sys
from collections.abc import Callable
from typing import Any

from pyjobshop import Model

pick = random.Random()


def shop(m: Any, jobs: int, machines: int, *, is_open: bool = False, is_flow: bool = False,
         choices: int = 1, due: bool = False) -> tuple[list[Any], list[list[Any]]]:
    """Each task may run on any of the `choices` machines of its stage."""
    stages = [[m.add_machine() for _ in range(choices)] for _ in range(machines)]
    rows = []
    for _ in range(jobs):
        job = m.add_job(weight=pick.randint(1, 3), release_date=pick.randint(0, 5) * due,
                        due_date=pick.randint(10, 25) if due else None)
        rows.append([m.add_task(job) for _ in stages])
        for task, stage in zip(rows[-1], stages if is_flow else pick.sample(stages, machines)):
            for machine in stage:
                m.add_mode(task, machine, pick.randint(1, 9))
        if not is_open:
            for pair in itertools.pairwise(rows[-1]):
                m.add_end_before_start(*pair)
    return [stage[0] for stage in stages], rows


def job_shop(m: Any) -> None:
    shop(m, 6, 6)


def flexible_job_shop(m: Any) -> None:
    shop(m, 5, 3, choices=2)


def hybrid_flow_shop(m: Any) -> None:
    shop(m, 5, 3, is_flow=True, choices=2)


def parallel_machines(m: Any) -> None:
    shop(m, 9, 1, choices=3)


def open_shop(m: Any) -> None:
    machines = [m.add_machine() for _ in range(4)]
    for _ in range(4):
        job, worker = m.add_job(), m.add_machine()
        for machine in machines:
            m.add_mode(m.add_task(job), [machine, worker], pick.randint(1, 9))


def permutation_flow_shop(m: Any) -> None:
    for pair in itertools.pairwise(shop(m, 5, 3, is_flow=True)[0]):
        m.add_same_sequence(*pair)


def set_up_times(m: Any) -> None:
    machines, rows = shop(m, 5, 2, is_flow=True)
    for machine, tasks in zip(machines, zip(*rows)):
        for pair in itertools.permutations(tasks, 2):
            m.add_setup_time(machine, *pair, pick.randint(0, 6))
    m.set_objective(weight_makespan=2, weight_total_setup_time=1)


def no_wait_and_blocking(m: Any) -> None:
    machines = [m.add_machine() for _ in range(3)]
    for index in range(5):
        job = m.add_job()
        tasks = [m.add_task(job, allow_idle=index % 2 == 0) for _ in machines]
        for task, machine in zip(tasks, machines):
            m.add_mode(task, machine, pick.randint(1, 9))
        for pair in itertools.pairwise(tasks):
            m.add_end_at_start(*pair)


def project_with_modes(m: Any) -> None:
    resources = [m.add_renewable(7), m.add_renewable(6), m.add_consumable(30)]
    tasks = [m.add_task() for _ in range(10)]
    for task, slowness in itertools.product(tasks, (1, 2)):
        m.add_mode(task, resources, slowness * pick.randint(2, 5),
                   [pick.randint(2, 6) // slowness for _ in resources])
    for pair in itertools.combinations(tasks, 2):
        if pick.random() < 0.15:
            m.add_end_before_start(*pair)


def time_lags(m: Any) -> None:
    for first, second, third in shop(m, 4, 3, is_open=True)[1]:
        m.add_start_before_start(first, second, 2)
        m.add_end_before_end(second, third, 1)
        m.add_start_before_end(third, first, -12)


def breaks(m: Any) -> None:
    resources = [m.add_machine(breaks=[(4, 6), (12, 15)]), m.add_renewable(2, breaks=[(7, 9)])]
    for index in range(6):
        task = m.add_task(allow_breaks=index < 3)
        m.add_mode(task, resources[index % 2], pick.randint(3, 6), index % 2)


def no_idle_machines(m: Any) -> None:
    machines = [m.add_machine(no_idle=True) for _ in range(2)]
    for _ in range(4):
        tasks = [m.add_task(earliest_start=pick.randint(0, 12)) for _ in machines]
        for task, machine in zip(tasks, machines):
            m.add_mode(task, machine, pick.randint(1, 6))
        m.add_end_before_start(*tasks)


def optional_tasks(m: Any) -> None:
    machines = [m.add_machine() for _ in range(2)]
    tasks = [m.add_task(optional=True) for _ in range(9)]
    for task in tasks:
        m.add_mode(task, pick.choice(machines), pick.randint(1, 9))
    m.add_select_exactly_one(tasks[:3])
    m.add_select_at_least_one(tasks[3:5])
    m.add_select_all_or_none(tasks[4:7])
    m.add_select_exactly_one(tasks[7:], tasks[3])


def sequencing_and_assignment(m: Any) -> None:
    machines = [m.add_machine() for _ in range(2)]
    tasks = [m.add_task() for _ in range(6)]
    modes = [[m.add_mode(task, machine, pick.randint(1, 9)) for machine in machines]
             for task in tasks]
    m.add_identical_resources(tasks[0], tasks[1])
    m.add_consecutive(tasks[0], tasks[1])
    m.add_different_resources(tasks[2], tasks[3])
    m.add_mode_dependency(modes[4][0], [modes[5][1]])


def with_objective(**weights: int) -> Callable[[Any], None]:
    def build(m: Any) -> None:
        shop(m, 4, 3, due=True)
        m.set_objective(**weights)
    return build


def infeasible_deadlines(m: Any) -> None:
    machine = m.add_machine()
    for _ in range(4):
        m.add_mode(m.add_task(m.add_job(deadline=11)), machine, 3)


KINDS: dict[str, Callable[[Any], None]] = {
    **{build.__name__: build for build in (
        job_shop, flexible_job_shop, hybrid_flow_shop, parallel_machines, open_shop,
        permutation_flow_shop, set_up_times, no_wait_and_blocking, project_with_modes, time_lags,
        breaks, no_idle_machines, optional_tasks, sequencing_and_assignment, infeasible_deadlines)},
    **{name: with_objective(**{f"weight_{name}": 1})
       for name in ("tardy_jobs", "total_tardiness", "total_flow_time", "max_tardiness")},
    "just_in_time": with_objective(weight_total_earliness=1, weight_total_tardiness=2),
}

if __name__ == "__main__":
    answers = {}
    for kind in sys.argv[1:] or KINDS:
        pick.seed(kind)
        KINDS[kind](model := Model())
        result = model.solve(time_limit=20, display=False, num_workers=1)
        answers[kind] = [result.status.value, result.objective]
    again = model.solve(display=False, num_workers=1, initial_solution=result.best)
    print(json.dumps({**answers, "warm_start": again.objective}))
