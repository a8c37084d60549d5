"""Assumptions and conflicts, against brute forces."""

import itertools
import pickle
import random
from collections.abc import Callable
from typing import Any

import btsolve

Point = tuple[int, ...]
POINTS = list(itertools.product(range(4), repeat=4))


def random_rule(rng: random.Random, xs: Any) -> tuple[Any, Callable[[Point], bool]]:
    """A constraint, and its definition."""
    i, j, k = rng.sample(range(4), 3)
    n = rng.randrange(4)
    rows = rng.sample(list(itertools.product(range(4), repeat=2)), 7)
    rules: list[tuple[Any, Callable[[Point], bool]]] = [
        (xs[i] < xs[j], lambda p: p[i] < p[j]),
        (xs[i] == xs[j], lambda p: p[i] == p[j]),
        (xs[i] != n, lambda p: p[i] != n),
        (xs[i] + xs[j] + xs[k] == n + 3, lambda p: p[i] + p[j] + p[k] == n + 3),
        (xs[i] * xs[j] >= n, lambda p: p[i] * p[j] >= n),
        ((xs[i] >= n).implies(xs[j] > xs[k]), lambda p: p[i] < n or p[j] > p[k]),
        (btsolve.all_different([xs[i], xs[j], xs[k]]), lambda p: len({p[i], p[j], p[k]}) == 3),
        (btsolve.table([xs[i], xs[j]], rows), lambda p: (p[i], p[j]) in rows),
        (btsolve.disjunctive([xs[i], xs[j]], [2, 2]), lambda p: abs(p[i] - p[j]) >= 2)]
    return rng.choice(rules)


def test_a_conflict_is_true_and_has_nothing_spare() -> None:
    sizes = []
    for seed in range(400):
        rng = random.Random(seed)
        explains = seed % 3 != 0
        model = btsolve.Model()
        xs = model.integers(4, 0, 3)
        allowed: dict[Any, set[Point]] = {}  # by label, or by the position of an assumption
        for label in rng.choices(["", "a", "b", "c", "d", "e"], k=rng.randint(2, 8)):
            constraint, holds = random_rule(rng, xs)
            model.add(constraint, label)
            rule = label if explains else ""
            allowed[rule] = set(filter(holds, allowed.get(rule, POINTS)))
        assumptions: list[Any] = []
        for _ in range(rng.randint(0, 5)):
            constraint, holds = random_rule(rng, xs)
            if isinstance(constraint, btsolve.Expression):
                allowed[len(assumptions)] = set(filter(holds, POINTS))
                assumptions.append(constraint)
        if explains:
            model.explain_infeasibility()
        given = allowed.pop("", set(POINTS))

        def count(rules: Any) -> int:
            return len(given.intersection(*(allowed[rule] for rule in rules)))

        result = btsolve.solve(model, assume=assumptions, threads=1, goal="count")
        assert result.count == count(allowed), seed
        conflict = result.conflict
        if result.count or not (explains or assumptions):
            assert conflict == []
            continue
        assert conflict == [*(assumptions[place] for place in conflict.positions), *conflict.labels]
        rules = {*conflict.positions, *conflict.labels}
        assert conflict.is_minimal and count(rules) == 0, seed
        assert all(count(rules - {rule}) for rule in rules), seed
        sizes.append(len(rules))
    assert len(sizes) > 100 and max(sizes) >= 4


def test_assumptions_are_for_one_solve() -> None:
    model = btsolve.Model()
    a, b, c = (model.boolean(name) for name in "abc")
    model.add(a.implies(b))
    result = btsolve.solve(model, assume=[c, a, ~b])
    assert result.status == "infeasible" and result.conflict == [a, ~b]
    assert ~b in result.conflict and b not in result.conflict and "c" not in result.conflict
    assert "assumption 2 (a); assumption 3 (not b)" in result.reason
    assert pickle.loads(pickle.dumps(result)).conflict == [1, 2]
    assert btsolve.solve(model, goal="count").count == 6
    batch = btsolve.solve_each(model, assume=iter([a, ~b]), sweep={"seed": [1, 2]})
    assert [each.status for each in batch] == ["infeasible"] * 2


def test_a_bound_that_only_a_rule_gives_is_not_taken_for_granted() -> None:
    model = btsolve.Model()
    x, y, z = (model.integer(0, None) for _ in range(3))
    model.add(x >= 100_000, "large")
    model.add(y >= 100_000 * x, "far larger")
    model.add(z >= 100_000 * y, "larger still")
    model.add(y <= 5, "small")
    model.minimize(x + y + z)
    model.explain_infeasibility()
    conflict = btsolve.solve(model).conflict
    assert conflict == ["large", "far larger", "small"] and conflict.is_minimal


def test_rules_that_conflict_only_by_counting_are_found() -> None:
    model = btsolve.Model()
    rooms = model.integers(30, 0, 40)
    model.add([a != b for a, b in itertools.combinations(rooms, 2)], "no sharing")
    model.add(rooms[0] < rooms[1], "seniority")
    model.add([room < 29 for room in rooms], "building work")
    model.explain_infeasibility()
    conflict = btsolve.solve(model, threads=1, time_limit=20).conflict
    assert conflict == ["no sharing", "building work"] and conflict.is_minimal


def test_a_cycle_of_rules_is_found_whatever_the_size_of_the_domains() -> None:
    model = btsolve.Model()
    times = model.integers(11, 0, 10**12)
    for step in range(10):
        model.add(times[step] < times[step + 1], f"step {step}")
    model.add(times[10] < times[0] + 3, "deadline")
    model.explain_infeasibility()
    conflict = btsolve.solve(model, threads=1, time_limit=20).conflict
    assert len(conflict) == 11 and conflict.is_minimal


def test_a_limit_leaves_a_true_conflict_that_may_not_be_minimal() -> None:
    model = btsolve.Model()
    # Whether a ruler of 16 marks can be this short is far too hard to settle here.
    at = model.integers(16, 0, 176)
    model.add([a < b for a, b in zip(at, at[1:])], "ruler")
    model.add(btsolve.all_different(b - a for a, b in itertools.combinations(at, 2)), "ruler")
    model.add(at[1] < at[0], "backwards")
    model.explain_infeasibility()
    result = btsolve.solve(model, threads=1, time_limit=0.5)
    assert result.status == "infeasible" and result.conflict == ["ruler", "backwards"]
    assert not result.conflict.is_minimal and "perhaps fewer would do" in result.reason
