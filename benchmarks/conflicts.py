"""The time to find a minimal conflict among 5,000 constraints under 50 labels.

It should be within ten times that of the refutation, or a second. Times are of the CPU.
"""

import itertools
import random
import time
from collections.abc import Callable, Iterator
from typing import Any

import btsolve
from measuring import require, row

Rules = Iterator[tuple[Any, str]]


def roster(model: btsolve.Model, draw: random.Random) -> Rules:
    """A ward that is two shifts short, which only counting shows."""
    nurses, days = 40, 28
    works = model.booleans((nurses, days, 3))
    for day, shift in itertools.product(range(days), range(3)):
        needed = 8 + (day < 10 and shift == 0)
        yield sum(works[:, day, shift]) >= needed, f"cover {day // 7} {shift}"
    for nurse in range(nurses):
        team = nurse % 10
        yield works[nurse].sum() <= 17, f"hours {team}"
        for day in range(days):
            yield sum(works[nurse][day]) <= 1, f"one shift {nurse % 8}"
        for today, tomorrow in itertools.pairwise(works[nurse]):
            for earlier, later in (2, 0), (2, 1), (1, 0):
                yield ~today[earlier] | ~tomorrow[later], f"rest {team}"
        for day in range(0, days - 3, 3):
            yield sum(works[nurse, day:day + 4, 2]) <= 3, f"nights {team}"
        yield works[nurse][draw.randrange(days)].sum() == 0, f"nights {team}"


def shift_numbers(model: btsolve.Model, draw: random.Random) -> Rules:
    """The same shortage, where a variable says which shift a nurse works, or 3 for none."""
    nurses, days = 10, 28
    shifts = model.integers((nurses, days), 0, 3)
    has = [shifts == shift for shift in range(4)]
    for day, shift in itertools.product(range(days), range(3)):
        yield has[shift][:, day].sum() == 2 + (day < 4 and shift == 0), f"cover {day // 7} {shift}"
    for nurse in range(nurses):
        yield has[3][nurse].sum() >= days - 17, f"hours {nurse}"
        yield has[3][nurse][draw.randrange(days)], f"leave {nurse % 2}"
        for day, earlier in itertools.product(range(days - 1), (1, 2)):
            yield has[earlier][nurse][day].implies(~has[0][nurse][day + 1]), f"rest {nurse}"
        for day, length, shift in itertools.product(range(days), range(4, 12), range(3)):
            if day + length <= days:
                yield (~btsolve.all_of(has[shift][nurse][day:day + length]),
                       f"runs {length} {nurse % 2}")


def precedences(model: btsolve.Model, draw: random.Random) -> Rules:
    """A project whose longest chain misses the deadline."""
    starts = model.integers(1000, 0, 10**6)
    earliest = [0] * len(starts)
    for first, second in sorted(sorted(draw.sample(range(1000), 2)) for _ in range(4999)):
        lag = draw.randint(1, 20)
        earliest[second] = max(earliest[second], earliest[first] + lag)
        yield starts[first] + lag <= starts[second], f"order {draw.randrange(49)}"
    yield btsolve.maximum(starts) < max(earliest), "deadline"


def colouring(model: btsolve.Model, draw: random.Random) -> Rules:
    """Exams in twelve periods, of which thirteen all clash."""
    periods = model.integers(1000, 0, 11)
    for a, b in itertools.combinations(draw.sample(range(1000), 13), 2):
        yield periods[a] != periods[b], f"course {draw.randrange(10)}"
    for _ in range(4922):
        a, b = draw.sample(range(1000), 2)
        yield periods[a] != periods[b], f"course {draw.randrange(50)}"


def clauses(model: btsolve.Model, draw: random.Random) -> Rules:
    """Random clauses, of which ten labels hold too many on a few variables."""
    flags = model.booleans(2000)
    for number in range(5000):
        label = number % 50
        chosen = draw.sample(flags[:200] if label < 10 else flags[200:], 3)
        yield btsolve.any_of(draw.choice([flag, ~flag]) for flag in chosen), f"rule {label}"


def machines(model: btsolve.Model, draw: random.Random) -> Rules:
    """A job shop in which one machine cannot meet the deadlines."""
    starts = model.integers((250, 20), 0, 10**5)
    routes = [draw.sample(range(500), 20) for _ in starts]
    tasks: list[list[tuple[Any, int]]] = [[] for _ in range(500)]
    for job, (steps, route) in enumerate(zip(starts, routes)):
        for step, machine in enumerate(route):
            length = draw.randint(400, 900) if machine == 0 else draw.randint(1, 9)
            tasks[machine].append((steps[step], length))
            if step < 19:
                yield steps[step] + length <= steps[step + 1], f"route {job % 20}"
    for machine, its in enumerate(tasks):
        yield btsolve.disjunctive(*zip(*its)), f"machine {machine % 20}"
    for job, steps in enumerate(starts):
        yield steps[-1] <= sum(length for _, length in tasks[0]) - 1000, f"due {job % 10}"


def timed_refutation(model: btsolve.Model) -> tuple[float, btsolve.Result]:
    start = time.process_time()
    result = btsolve.solve(model, threads=1, time_limit=20)
    require(result.status == "infeasible", f"no proof: {result}")
    return time.process_time() - start, result


def compare(family: Callable[[btsolve.Model, random.Random], Rules]) -> None:
    model = btsolve.Model()
    rules = list(family(model, random.Random(1)))
    for constraint, label in rules:
        model.add(constraint, label)
    refutation, _ = timed_refutation(model)
    model.explain_infeasibility()
    explanation, result = timed_refutation(model)
    require(result.conflict.is_minimal, f"{family.__name__}: the conflict may not be minimal")
    row(f"{family.__name__}: seconds to a minimal conflict", explanation,
        f"{len(result.conflict)} of {len({label for _, label in rules})} labels, {len(rules)} "
        f"constraints, refuted in {refutation:.2f} s", most=round(max(1, 10 * refutation), 2))


if __name__ == "__main__":
    for each in roster, shift_numbers, precedences, colouring, clauses, machines:
        compare(each)
