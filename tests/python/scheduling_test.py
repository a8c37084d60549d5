"""Intervals, routes and conditions, against brute forces that follow the manual's words."""

import itertools
import os
import random
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, Optional

import btsolve
import numpy
import pytest

SEEDS = range(int(os.environ.get("BT_SEEDS", "3")) * 40)
HORIZON = 6


class Placed(NamedTuple):
    start: int
    size: int
    end: int
    present: bool


Tasks = Sequence[Placed]


def random_task(model: btsolve.Model, draw: random.Random) -> tuple[btsolve.Interval, list[Placed]]:
    first = draw.randint(-1, 2)
    last, least = first + draw.randint(2, 4), draw.randint(0, 2)
    most, optional = least + draw.choice([0, 0, 1]), draw.random() < 0.5
    size: Any = least if least == most else (least, most)
    return (model.interval(size=size, within=(first, last), optional=optional),
            [Placed(start, size, start + size, True) for size in range(least, most + 1)
             for start in range(first, last - size + 1)]
            + [Placed(first, 0, first, False)] * optional)


def are_apart(one: Placed, other: Placed) -> bool:
    return not (one.present and other.present) or one.end <= other.start or other.end <= one.start


def has_setups(tasks: Tasks, setups: list[list[int]]) -> bool:
    order = sorted((task.start, task.end, i) for i, task in enumerate(tasks) if task.present)
    return all(end + setups[i][j] <= start for (_, end, i), (start, _, j) in zip(order, order[1:]))


def random_rule(tasks: list[btsolve.Interval],
                draw: random.Random) -> tuple[Any, Callable[[Tasks], bool]]:
    strict, capacity = draw.random() < 0.5, draw.randint(1, 3)
    demands = [draw.randint(0, 2) for _ in tasks]
    setups = [[draw.choice([0, 0, 1, 3]) for _ in tasks] for _ in tasks]
    rules: list[tuple[Any, Callable[[Tasks], bool]]] = [
        (btsolve.alternative(tasks[0], tasks[1:]),
         lambda v: [way for way in v[1:] if way.present] == [v[0]] * v[0].present),
        (btsolve.disjunctive(tasks, strict=strict),
         lambda v: all(are_apart(a, b) or (not strict and 0 in (a.size, b.size))
                       for a, b in itertools.combinations(v, 2))),
        (btsolve.disjunctive(tasks, setups=numpy.array(setups) if strict else setups),
         lambda v: has_setups(v, setups)),
        (btsolve.cumulative(tasks, demands=demands, capacity=capacity),
         lambda v: all(sum(demand for task, demand in zip(v, demands)
                           if task.start <= time < task.end) <= capacity
                       for time in range(-1, HORIZON))),
        (btsolve.no_overlap(tasks[:2], tasks[-2:]),
         lambda v: are_apart(v[0], v[1]) or are_apart(v[-2], v[-1])),
        (tasks[0].end <= tasks[1].start + tasks[2].size,
         lambda v: v[0].end <= v[1].start + v[2].size),
    ]
    return draw.choice(rules)


def test_small_schedules_have_the_solutions_and_the_optimum_of_a_brute_force() -> None:
    for seed in SEEDS:
        draw, model = random.Random(seed), btsolve.Model()
        drawn = [random_task(model, draw) for _ in range(draw.randint(3, 4))]
        tasks, flag = [task for task, _ in drawn], model.boolean()
        (rule, holds), (other, other_holds) = random_rule(tasks, draw), random_rule(tasks, draw)
        is_conditional = draw.random() < 0.5
        model.add([flag.implies(rule) if is_conditional else rule, (~flag).implies(other)])
        expected = sorted(
            (v, on) for v in itertools.product(*(places for _, places in drawn))
            for on in (False, True)
            if (holds(v) or (is_conditional and not on)) and (on or other_holds(v)))
        found = [(tuple(Placed(*s[[t.start, t.size, t.end, t.present]]) for t in tasks), s[flag])
                 for s in btsolve.solve(model, goal="all", threads=1).solutions]
        assert sorted(found) == expected, seed
        model.maximize(sum(4 * task.present + task.size - task.end for task in tasks))
        values = [sum(4 * t.present + t.size - t.end for t in v) for v, _ in expected]
        best = btsolve.solve(model, strategy="learning", threads=1).objective
        assert best == max(values, default=None), seed


def test_a_size_that_is_an_expression_is_left_free_and_needs_a_value_only_if_present() -> None:
    model = btsolve.Model()
    crew = model.integer(0, 3)
    task = model.interval(size=6 // crew, within=(1, 5), optional=True)
    found = [(s[crew], s[task]) for s in btsolve.solve(model, goal="all").solutions]
    assert sorted(found, key=str) == sorted(
        [*((n, None) for n in range(4)), (2, (1, 4)), (2, (2, 5)), (3, (1, 3)), (3, (2, 4)),
         (3, (3, 5))], key=str)


def plans(places: int, vehicles: int, optional: Sequence[int]) -> Iterator[list[list[int]]]:
    for owners in itertools.product(*(range(-(place in optional), vehicles)
                                      for place in range(1, places))):
        shares = [[place for place, owner in enumerate(owners, 1) if owner == vehicle]
                  for vehicle in range(vehicles)]
        for orders in itertools.product(*(itertools.permutations(share) for share in shares)):
            yield [list(order) for order in orders]


def timetables(route: list[int], minutes: list[list[int]], windows: list[tuple[int, int]],
               shift: tuple[int, int]) -> Iterator[tuple[int, ...]]:
    for begins in itertools.product(*(range(windows[at][0], windows[at][1] + 1) for at in route)):
        times, stops = [shift[0], *begins, shift[1]], [0, *route, 0]
        if not route or all(times[k] + minutes[stops[k]][stops[k + 1]] <= times[k + 1]
                            for k in range(len(route) + 1)):
            yield begins


def test_small_fleets_have_the_solutions_and_the_optimum_of_a_brute_force() -> None:
    for seed in SEEDS:
        draw, model = random.Random(seed), btsolve.Model()
        places, vehicles = draw.randint(2, 5), draw.randint(1, 2)
        optional = [place for place in range(1, places) if draw.random() < 0.3]
        costs, minutes = ([[draw.randint(0, most) for _ in range(places)] for _ in range(places)]
                          for most in (9, 2))
        demands = [0] + [draw.randint(-1, 3) for _ in range(1, places)]
        capacities = [draw.randint(3, 7) for _ in range(vehicles)]
        windows = [(0, 9)] + [(first, first + draw.randint(0, 2))
                              for first in (draw.randint(1, 6) for _ in range(1, places))]
        shifts: Optional[list[tuple[int, int]]] = draw.choice(
            [None, [(draw.randint(0, 2), draw.randint(6, 10)) for _ in range(vehicles)]])
        has_load, has_time = draw.random() < 0.5, draw.random() < 0.5

        vans = model.routes(places=places, vehicles=vehicles, optional=optional)
        if has_load:
            vans.load(numpy.array(demands), capacity=capacities)
        begins: Any = vans.time(numpy.array(minutes), windows, shifts=shifts) if has_time else []
        total = vans.total(costs)

        expected: list[Any] = []
        for plan in plans(places, vehicles, optional):
            if has_load and not all(0 <= load <= most for route, most in zip(plan, capacities)
                                    for load in itertools.accumulate(demands[at] for at in route)):
                continue
            cost = sum(costs[i][j] for route in plan if route
                       for i, j in zip([0, *route], [*route, 0]))
            owners = [next((v for v, route in enumerate(plan) if at in route), -1)
                      for at in range(places)]
            for tables in itertools.product(*(
                    timetables(route, minutes, windows, shifts[v] if shifts else windows[0])
                    for v, route in enumerate(plan) if has_time)):
                times = dict(zip(sum(plan, []), sum(tables, ())))
                expected.append([plan, [times.get(at, windows[at][0]) for at in range(len(begins))],
                                 cost, owners, [owner >= 0 for owner in owners[1:]],
                                 list(map(bool, plan))])
        found = btsolve.solve(model, goal="all", threads=1).solutions
        shown = [vans, begins, total, vans.vehicle, vans.visited[1:], vans.used]
        assert sorted(solution[shown] for solution in found) == sorted(expected), seed

        model.minimize(total + 8 * sum(~vans.visited[1:]))
        best = min((row[2] + 8 * row[4].count(False) for row in expected), default=None)
        assert btsolve.solve(model, strategy="learning", threads=1).objective == best, seed


def test_a_vehicle_returns_when_it_has_driven_back_from_its_last_place() -> None:
    model = btsolve.Model()
    vans = model.routes(places=3, vehicles=2)
    with pytest.raises(AttributeError, match="time"):
        vans.returns
    begins = vans.time([[0, 4, 6], [5, 0, 1], [7, 3, 0]], windows=[(0, 30), (10, 20), (0, 20)])
    model.add([vans.vehicle[1] == 1, vans.vehicle[2] == 1])
    model.minimize(vans.returns[1])
    solution = btsolve.solve(model).solution
    assert solution and solution[[vans, begins[1], vans.returns[1]]] == [[[], [2, 1]], 10, 15]


def test_a_plan_is_a_start() -> None:
    model = btsolve.Model()
    vans = model.routes(places=6, vehicles=3, optional=[2], name="vans")
    plan = [[5, 1], [], [4, 3]]
    solution = btsolve.solve(model, start={"vans": plan}).solution
    assert solution and solution[vans] == plan
    assert btsolve.solve(model, start=solution.data).solution == solution
    with pytest.raises(ValueError, match="none twice"):
        btsolve.solve(model, start={"vans": [[1], [1], []]})


def test_a_total_of_decimal_costs_is_exact() -> None:
    model = btsolve.Model()
    vans = model.routes(places=3, vehicles=1)
    model.minimize(vans.total(numpy.array([[0, 0.1, 1], [1, 0, 0.2], [2.125, 1, 0]])) + 1)
    assert btsolve.solve(model).objective == Decimal("3.425")


def test_a_thousand_places_need_few_objects() -> None:
    distances = numpy.random.default_rng(1).integers(300, 9000, (1000, 1000))
    model = btsolve.Model()
    tracemalloc.start()
    vans = model.routes(places=1000, vehicles=20)
    vans.time(distances, windows=numpy.array([(0, 10**6)] * 1000))
    model.minimize(vans.total(distances))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4_000_000  # a million ints would take 28 MB


CONDITIONAL: list[tuple[Callable[[Any, Any], Any], Callable[[Any, Any], Any]]] = [
    (lambda b, x: b[0].implies(btsolve.all_different(6 // x[0], x[1], 2)),
     lambda b, v: not b[0] or (v[0] and len({6 // v[0], v[1], 2}) == 3)),
    (lambda b, x: (x[0] > 0).implies((~b[1]).implies(btsolve.table([x[x[0]]], [[1], [3]]))),
     lambda b, v: v[0] == 0 or b[1] or (v[0] < 2 and v[v[0]] in (1, 3))),
    (lambda b, x: btsolve.implies(b[0] | b[1], btsolve.circuit(x)),
     lambda b, v: not (b[0] or b[1]) or v == (1, 0)),
    (lambda b, x: b.implies(btsolve.lex_less(x[:1], x[1:])),
     lambda b, v: not any(b) or v[0] < v[1]),
    (lambda b, x: btsolve.at_most_one(b, x[0] == 1), lambda b, v: sum(b) + (v[0] == 1) <= 1),
    (lambda b, x: btsolve.exactly_one(b[0], ~b[1], b[0]), lambda b, v: not b[0] and not b[1]),
    (lambda b, x: ~btsolve.exactly_one(b), lambda b, v: sum(b) != 1),
    (lambda b, x: (x[0] < 2).implies(btsolve.exactly_one(b)), lambda b, v: v[0] > 1 or sum(b) == 1),
    (lambda b, x: btsolve.at_most_one(b) == x[1], lambda b, v: (sum(b) <= 1) == v[1]),
]


@pytest.mark.parametrize("constraint, holds", CONDITIONAL)
def test_a_condition_has_the_solutions_of_its_definition(constraint: Any, holds: Any) -> None:
    model = btsolve.Model()
    flags, numbers = model.booleans(3), model.integers(2, 0, 3)
    model.add(constraint(flags, numbers))
    expected = [[list(b), list(v)] for b in itertools.product((False, True), repeat=3)
                for v in itertools.product(range(4), repeat=2) if holds(b, v)]
    assert sorted(s[[flags, numbers]] for s in btsolve.solutions(model)) == expected


def test_a_variable_has_a_name_and_bounds() -> None:
    model = btsolve.Model()
    grid, cut = model.integers((2, 3), -1, None, "grid"), model.interval(30, (5, 480), name="cut")
    variables = [grid[1][2], model.boolean("on"), model.integer_from([7, 2], "on"),
                 cut.start, cut.end]
    assert [(x.name, x.min, x.max) for x in variables] == [
        ("grid[1, 2]", -1, None), ("on", 0, 1), ("on#2", 2, 7), ("cut.start", 5, 450),
        ("cut.end", 35, 480)]
    assert (cut.size.min, cut.size.max) == (30, 30) and not hasattr(cut.start + cut.end, "min")


@pytest.mark.parametrize("mistake, message", [
    (lambda m, t, r: m.interval(3, within=480), "its least and its most"),
    (lambda m, t, r: m.interval(2.5, within=(0, 9)), "not a whole number"),
    (lambda m, t, r: btsolve.disjunctive([t, t.start]), "takes intervals"),
    (lambda m, t, r: btsolve.disjunctive([t, t], [1, 2]), "has its own size"),
    (lambda m, t, r: btsolve.disjunctive([t.start], [1], setups=[[0]]), "setups are for intervals"),
    (lambda m, t, r: btsolve.cumulative([t], [1]), "a capacity"),
    (lambda m, t, r: m.add(btsolve.disjunctive([t, t], setups=[[0, 1]])), "2"),
    (lambda m, t, r: m.add(btsolve.cumulative([t], [1, 2], 2)), "2 demands"),
    (lambda m, t, r: btsolve.Model().add(btsolve.disjunctive([t])), "another model"),
    (lambda m, t, r: m.routes(-1, 2), "-1 places"),
    (lambda m, t, r: r.load([0, 1], 5), "demands has 2"),
    (lambda m, t, r: r.total([[0, 1000, 1 / 3]] * 3), "round the costs"),
    (lambda m, t, r: r.time([[0] * 3] * 3, windows=[0, 9, 9]), "a window is 0"),
    (lambda m, t, r: t.present.implies(btsolve.disjunctive([t])) | t.present, "Model.add")])
def test_a_mistake_says_what_is_wrong(mistake: Any, message: str) -> None:
    model = btsolve.Model()
    with pytest.raises((TypeError, ValueError), match=message):
        mistake(model, model.interval(2, (0, 4)), model.routes(3, 1))
    assert btsolve.solve(model, goal="count").count == 3 * 2


def test_a_first_schedule_puts_each_task_on_the_machine_that_ends_it_first() -> None:
    """Each task takes 1 on its own machine and 50 on the others, and each machine has five."""
    m = btsolve.Model()
    machines: list[list[btsolve.Interval]] = [[] for _ in range(8)]
    ends = []
    for number in range(40):
        task = m.interval(size=(1, 50), within=(0, 2**42))
        ways = [m.interval(size=1 if machine == number % 8 else 50, within=(0, 2**42),
                           optional=True) for machine in range(8)]
        m.add(btsolve.alternative(task, ways))
        for machine, way in zip(machines, ways):
            machine.append(way)
        ends.append(task.end)
    m.add([btsolve.disjunctive(machine) for machine in machines])
    solution = btsolve.solve(m, strategy="learning", threads=1).solution
    assert solution and max(solution[end] for end in ends) == 5


def test_a_thousand_boxes_are_packed() -> None:
    draw, m = random.Random(1), btsolve.Model()
    x, y = ([m.interval(draw.randint(1, 9), (0, 200)) for _ in range(1000)] for _ in "xy")
    m.add(btsolve.no_overlap(x, y))
    solution = btsolve.solve(m, threads=1, limits_nodes=10_000).solution
    assert solution
    cells = [(column, row) for across, up in zip(x, y)
             for column in range(solution[across.start], solution[across.end])
             for row in range(solution[up.start], solution[up.end])]
    assert len(set(cells)) == len(cells)
