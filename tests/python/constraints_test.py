"""Declared constraints, against Python's own arithmetic."""

import itertools
import operator
import os
import pickle
import random
from collections.abc import Callable, Sequence
from typing import Any, Optional

import btsolve
import numpy
import pytest

SEEDS = range(int(os.environ.get("BT_SEEDS", "3")) * 50)

# Of variables, it makes an expression. Of ints, it gives the value, or raises if there is none.
Formula = Callable[[Any], Any]
NO_VALUE = (ZeroDivisionError, IndexError)


def is_plain(values: Sequence[Any]) -> bool:
    return isinstance(values[0], int)


def either(values: Sequence[Any], of_ints: Any, of_variables: Any) -> Any:
    return of_ints if is_plain(values) else of_variables


def item_at(items: list[int], position: int) -> int:
    if position < 0:
        raise IndexError(position)
    return items[position]


def random_number(draw: random.Random, depth: int) -> Formula:
    if depth == 0:
        index, factor, offset = draw.randrange(4), draw.choice([1, 1, -1, 2]), draw.randint(-1, 1)
        return lambda v: factor * v[index] + offset
    a, b, c = (random_number(draw, draw.randrange(depth)) for _ in range(3))
    condition = random_condition(draw, depth - 1)
    k = draw.choice([-3, -2, -1, 1, 2, 3])
    binary = getattr(operator, draw.choice(["add", "sub", "mul", "floordiv", "mod"]))
    formulas: list[Formula] = [
        lambda v: binary(a(v), b(v)), lambda v: binary(a(v), k), lambda v: binary(k, a(v)),
        lambda v: abs(a(v)), lambda v: (a(v) % 5 - 2) ** abs(k), lambda v: k ** (a(v) % 3),
        lambda v: condition(v) * k + a(v),
        lambda v: either(v, max, btsolve.maximum)(a(v), b(v), k),
        lambda v: either(v, min, btsolve.minimum)([a(v), b(v)]),
        lambda v: either(v, item_at, btsolve.element)([a(v), k, b(v)], c(v))]
    return draw.choice(formulas)


def random_condition(draw: random.Random, depth: int) -> Formula:
    if depth == 0 or draw.random() < 0.4:
        a, b = random_number(draw, depth), random_number(draw, draw.randint(0, depth))
        relation = getattr(operator, draw.choice(["lt", "le", "eq", "ne", "gt", "ge"]))
        values = draw.sample(range(-3, 4), 3)
        formulas: list[Formula] = [
            *[lambda v: relation(a(v), b(v))] * 4, lambda v: v[3],
            lambda v: a(v) in values if is_plain(v) else btsolve.member(a(v), values)]
        chosen = draw.choice(formulas)
        return lambda v: bool(value_of(chosen, v)) if is_plain(v) else chosen(v)
    p, q = random_condition(draw, depth - 1), random_condition(draw, depth - 1)
    formulas = [
        lambda v: p(v) & q(v), lambda v: p(v) | q(v), lambda v: p(v) ^ q(v),
        lambda v: not p(v) if is_plain(v) else ~p(v), lambda v: p(v) + q(v) == 1,
        lambda v: p(v) <= q(v) if is_plain(v) else p(v).implies(q(v))]
    return draw.choice(formulas)


def value_of(formula: Formula, values: Sequence[int]) -> Optional[int]:
    try:
        return int(formula(values))
    except NO_VALUE:
        return None


def test_seeded_models_agree_with_python() -> None:
    for seed in SEEDS:
        draw = random.Random(seed)
        model = btsolve.Model()
        domains = [range(low, low + 5) for low in (draw.randint(-4, 1) for _ in range(2))]
        listed = draw.sample(range(-4, 5), 3)
        variables = [*(model.integer(d[0], d[-1]) for d in domains), model.integer_from(listed),
                     model.boolean()]
        conditions = [random_condition(draw, 3) for _ in range(draw.randint(1, 2))]
        model.add(condition(variables) for condition in conditions)
        expected = sorted(v for v in itertools.product(*domains, listed, (False, True))
                          if all(condition(v) for condition in conditions))
        found = btsolve.solve(model, goal="all", threads=1).solutions
        assert sorted(tuple(solution[variables]) for solution in found) == expected, seed

        objective = random_number(draw, 2)
        expression = objective(variables)
        (model.minimize if seed % 2 else model.maximize)(expression)
        values = [value for v in expected if (value := value_of(objective, v)) is not None]
        for strategy in ("auto", "dfs", "learning"):
            result = btsolve.solve(model, strategy=strategy, threads=1)
            assert result.status == ("optimal" if values else "infeasible"), seed
            assert result.objective == (min if seed % 2 else max)(values, default=None), seed
            assert not result.solution or result.solution[expression] == result.objective, seed


def cycle_from(start: int, successors: Sequence[int]) -> set[int]:
    return set(itertools.accumulate(successors, lambda at, _: successors[at], initial=start))


def is_subcircuit(v: Sequence[int]) -> bool:
    moved = {node for node in range(4) if v[node] != node}
    return len(set(v)) == 4 and (not moved or cycle_from(min(moved), v) == moved)


def fits(starts: Sequence[int], lengths: Sequence[int], demands: Sequence[int], most: int) -> bool:
    return all(sum(demand for start, length, demand in zip(starts, lengths, demands)
                   if start <= time < start + length) <= most for time in range(9))


GLOBALS: list[tuple[Formula, Formula]] = [
    (lambda x: btsolve.all_different(x[0] + 1, x[1] * 2, x[2], 3),
     lambda v: len({v[0] + 1, v[1] * 2, v[2], 3}) == 4),
    (lambda x: btsolve.all_different(numpy.array(x).reshape(2, 2), by_values=True),
     lambda v: len(set(v)) == 4),
    (lambda x: btsolve.all_different([6 // x[0], x[1]]), lambda v: v[0] and 6 // v[0] != v[1]),
    (lambda x: btsolve.table(x[:2], numpy.array([[0, 1], [3, 2], [5, 0]])),
     lambda v: v[:2] in [(0, 1), (3, 2)]),
    (lambda x: btsolve.regular(x, [[0, 1], [0, None]], 0, [0], first_symbol=1),
     lambda v: set(v) <= {1, 2} and v[3] == 1 and (2, 2) not in zip(v, v[1:])),
    (lambda x: btsolve.cumulative(x[:3], [2, 1, 3], [1, 2, 2], x[3]),
     lambda v: fits(v[:3], [2, 1, 3], [1, 2, 2], v[3])),
    (lambda x: btsolve.disjunctive(x[:3], [2, 1, x[3] + 1]),
     lambda v: fits(v[:3], [2, 1, v[3] + 1], [1, 1, 1], 1)),
    (lambda x: btsolve.no_overlap(x[:2], x[2:], [2, 1], [1, 3]),
     lambda v: not (-1 < v[1] - v[0] < 2 and -3 < v[3] - v[2] < 1)),
    (btsolve.circuit, lambda v: len(set(v)) == len(cycle_from(0, v)) == 4),
    (lambda x: btsolve.subcircuit([node + 1 for node in x], first=1), is_subcircuit),
    (lambda x: btsolve.inverse(x[:2], x[2:], first_of_f=2),
     lambda v: v in [(0, 1, 2, 3), (1, 0, 3, 2)]),
    (lambda x: btsolve.lex_less(x[:2], x[2:]), lambda v: v[:2] < v[2:]),
    (lambda x: btsolve.lex_less_equal(x[:2], x[2:]), lambda v: v[:2] <= v[2:]),
    (lambda x: btsolve.global_cardinality(x[:3], [2, 0], [x[3], 1]),
     lambda v: v[:3].count(2) == v[3] and v[:3].count(0) == 1),
    (lambda x: btsolve.bin_packing_load(x[:2], x[2:], numpy.array([1, 2]), first=1),
     lambda v: v in [(3, 0, 1, 1), (1, 2, 1, 2), (2, 1, 2, 1), (0, 3, 2, 2)]),
    (lambda x: numpy.array([3, -1, 2, 1]) @ x <= numpy.int8(4) * x[0],
     lambda v: 3 * v[0] - v[1] + 2 * v[2] + v[3] <= 4 * v[0]),
    (lambda x: numpy.int64(1) + x[0] < numpy.array(x[1:]), lambda v: 1 + v[0] < min(v[1:])),
    (lambda x: x[x[0]] == 2, lambda v: v[v[0]] == 2),
    (lambda x: btsolve.array(numpy.arange(9).reshape(3, 3))[x[0]][x[1]] >= 2 * x[2],
     lambda v: max(v[:2]) < 3 and 3 * v[0] + v[1] >= 2 * v[2]),
    (lambda x: btsolve.array([x[:2], x[2:]])[x[0], -1] == btsolve.array([x, x])[1, x[1]],
     lambda v: v[0] < 2 and v[2 * v[0] + 1] == v[v[1]]),
    (lambda x: btsolve.array([x[1] > 1, True, x[2] == 0])[x[0]],
     lambda v: [v[1] > 1, True, v[2] == 0, False][v[0]]),
    (lambda x: btsolve.odd_number_of(item > 1 for item in x) & btsolve.any_of(x[0] == 0, False),
     lambda v: sum(item > 1 for item in v) % 2 and v[0] == 0),
]


@pytest.mark.parametrize("constraint, holds", GLOBALS)
def test_a_constraint_has_the_solutions_of_its_definition(constraint: Formula,
                                                          holds: Formula) -> None:
    model = btsolve.Model()
    model.add(constraint(model.integers(4, 0, 3, "x")))
    expected = [list(v) for v in itertools.product(range(4), repeat=4) if holds(v)]
    assert expected and sorted(s.data["x"] for s in btsolve.solutions(model)) == expected


@pytest.mark.parametrize("mistake, message", [
    (lambda m, x, y: 1 if x == y else 0, "implies"),
    (lambda m, x, y: 0 <= x <= 5, r"\(0 <= x\) & \(x <= 5\)"),
    (lambda m, x, y: max(x, y), "btsolve.maximum"),
    (lambda m, x, y: x == 1 | y == 2, "parentheses"),
    (lambda m, x, y: [1, 2][x], "btsolve.element"),
    (lambda m, x, y: x / 2, "//"),
    (lambda m, x, y: 0.5 * x // 2, "not a whole number"),
    (lambda m, x, y: m.add(x + 1), "compare it"),
    (lambda m, x, y: ~btsolve.all_different([x, y]), "only be given to Model.add"),
    (lambda m, x, y: btsolve.all_different({0: x, 1: y}), r"\.values\(\)"),
    (lambda m, x, y: m.add(btsolve.disjunctive([x, y], [1])), "2 starts but 1"),
    (lambda m, x, y: m.integer(5, 4), "no values"),
    (lambda m, x, y: m.add(x * 2**62 * 4 <= y), "63 bits"),
    (lambda m, x, y: m.add(x <= 10**30), "63 bits"),
    (lambda m, x, y: btsolve.Model().add(x < y), "another model"),
    (lambda m, x, y: btsolve.solve(m, callback=lambda _: m.add(x < y)), "cannot change")])
def test_a_mistake_says_what_to_write(mistake: Any, message: str) -> None:
    model = btsolve.Model()
    with pytest.raises((TypeError, ValueError, RuntimeError), match=message):
        mistake(model, *model.integers(2, 0, 9))
    assert btsolve.solve(model, goal="count").count == 100


def test_a_pickled_solution_gives_values_and_is_a_start() -> None:
    model = btsolve.Model()
    grid, flag = model.integers((2, 3), 0, 50, "grid"), model.boolean("flag")
    model.add([btsolve.all_different(grid), sum(grid[:, 0]) == 41, ~flag])
    values = {"grid": [[40, 7, 22], [1, 30, 9]], "flag": False}
    result = pickle.loads(pickle.dumps(btsolve.solve(model, start=values)))
    assert result.solution.data == values == result.solution[{"grid": grid, "flag": flag}]
    assert result.solution[flag] is False and result.solution[grid[0][0] // -7] == -6
    again = btsolve.solve(model, start=result).solution
    assert again and again.data == values


def test_infeasibility_is_explained_by_labels() -> None:
    model = btsolve.Model()
    x, y, z = model.integers(3, 0, 9)
    for label, constraint in {"first": x < y, "bystander": z > 2, "second": y < x}.items():
        model.add(constraint, label)
    model.explain_infeasibility()
    reason = btsolve.solve(model).reason
    assert "first" in reason and "second" in reason and "bystander" not in reason


def test_branching_is_followed_and_long_expressions_need_no_recursion() -> None:
    model = btsolve.Model()
    flags = model.booleans(5000)
    some = flags[0]
    for flag in flags:
        some |= flag
    model.add([some, sum(flags) <= 1])
    model.branch(flags[::-1], first="max")
    model.follow_branching()
    solution = btsolve.solve(model, threads=1).solution
    assert solution and solution[some] and solution[flags[-1]]
