"""Several objectives, decimal costs, hints, starts and progress, against brute forces."""

import itertools
import operator
import random
from decimal import Decimal
from typing import Any

import btsolve
import numpy
import pytest


def dot(weights: list[Any], values: Any) -> Any:
    return sum(weight * value for weight, value in zip(weights, values))


@pytest.mark.parametrize("strategy", ["auto", "dfs", "learning", "best-first"])
def test_priorities_agree_with_a_brute_force(strategy: str) -> None:
    for seed in range(40):
        rng = random.Random(seed)
        model = btsolve.Model()
        xs = model.integers(4, -1, 2)
        rows = [([rng.randint(-3, 3) for _ in xs], rng.randint(-4, 4)) for _ in range(3)]
        model.add([dot(weights, xs) <= limit for weights, limit in rows])
        # Together these ranges are far past what one weighted sum could hold.
        units: list[Any] = [1, 10**16, Decimal("0.125")]
        aims = [(rng.choice([1, -1]), [rng.randint(-1, 1) * unit for _ in xs])
                for unit in rng.choices(units, k=3)]
        for priority, (sign, weights) in enumerate(aims):
            name = "then_" * (priority > 0) + ("minimize" if sign > 0 else "maximize")
            getattr(model, name)(dot(weights, xs))
        costs = [[sign * dot(weights, values) for sign, weights in aims]
                 for values in itertools.product(range(-1, 3), repeat=4)
                 if all(dot(weights, values) <= limit for weights, limit in rows)]
        seen: list[btsolve.Solution] = []
        result = btsolve.solve(model, strategy=strategy, threads=1 + seed % 2, callback=seen.append)
        if not costs:
            assert (result.status, result.objectives) == ("infeasible", [])
            continue
        best = [sign * cost for (sign, _), cost in zip(aims, min(costs))]
        assert (result.status, result.objectives, result.bounds) == ("optimal", best, best), seed
        assert (result.objective, result.bound, result.gap) == (best[0], best[0], 0)
        assert result.solution and result.solution[[dot(w, xs) for _, w in aims]] == best
        steps = [[sign * value for (sign, _), value in zip(aims, s.objectives)] for s in seen]
        assert steps[-1] == min(costs) and all(a > b for a, b in zip(steps, steps[1:]))


def ruler(marks: int) -> tuple[btsolve.Model, Any]:
    model = btsolve.Model()
    at = model.integers(marks, 0, marks * marks, "at")
    model.add([at[0] == 0, *(a < b for a, b in zip(at, at[1:]))])
    model.add(btsolve.all_different(b - a for a, b in itertools.combinations(at, 2)))
    return model, at


@pytest.mark.parametrize("limit, stop", [({"time_limit": 0.3}, "time"),
                                         ({"node_limit": 3000}, "nodes")])
def test_a_limit_covers_all_stages_and_leaves_a_value_for_each(limit: Any, stop: str) -> None:
    for hard_stage in 0, 1:
        model, at = ruler(13)
        aims = [at[1], at[1], at[2]]
        aims[hard_stage] = at[-1]
        for aim in aims:
            model.then_minimize(aim)
        result = btsolve.solve(model, threads=1, **limit)
        assert (result.status, result.stopped_by) == ("feasible", stop)
        assert result.solution and result.objectives == result.solution[aims]
        assert result.stats.nodes <= limit.get("node_limit", 10**9)
        assert result.bounds[:hard_stage] == [1] * hard_stage
        # The shortest ruler with 13 marks is known to have length 106.
        assert (result.bounds[hard_stage] or 0) <= 106 <= result.objectives[hard_stage]


def test_a_callback_that_declines_ends_every_stage() -> None:
    model = btsolve.Model()
    x, y = model.integers(2, 0, 9)
    model.minimize(x)
    model.then_maximize(y)
    model.hint(x, 0)
    model.hint(y, 3)
    result = btsolve.solve(model, callback=lambda _: False)
    assert (result.status, result.objectives) == ("feasible", [0, 3])


def test_a_stage_that_rests_on_an_implicit_limit_proves_nothing() -> None:
    model = btsolve.Model()
    x, y = model.integer(0, 9), model.integer(0, None)
    model.minimize(x)
    model.then_maximize(y)
    result = btsolve.solve(model, threads=1, time_limit=1)
    assert result.status == "feasible" and result.bounds[1] is None


@pytest.mark.parametrize("option, name", [({"keep": 2}, "keep"), ({"cutoff": 3}, "cutoff"),
                                          ({"limits_target": 3}, "target"),
                                          ({"limits_gap": 0.1}, "gap")])
def test_what_needs_one_objective_is_refused_by_name(option: Any, name: str) -> None:
    model, at = ruler(4)
    model.minimize(at[-1])
    model.then_maximize(at[1])
    with pytest.raises(ValueError, match=name):
        btsolve.solve(model, **option)
    model.minimize(at[-1])
    assert len(btsolve.solve(model, **option).bounds) == 1


def test_decimals_are_read_as_they_print() -> None:
    for seed in range(60):
        rng = random.Random(seed)
        texts = [f"{rng.randint(-300, 300)}e-{rng.randint(0, 3)}" for _ in range(6)] + ["0.125"]
        kind: Any = [float, Decimal, numpy.float64, numpy.float32][seed % 4]

        def parts(number: Any, x: Any, y: Any, pick: Any) -> tuple[Any, Any]:
            a, b, c, d, e, f, g = map(number, texts)
            rule: Any = [operator.lt, operator.ge, operator.ne][seed % 3]
            return rule(x * a - y * b, c), x * d * y + abs(y * g - e) + pick([e, f, g], y)

        model = btsolve.Model()
        x, y = model.integer(-4, 4), model.integer(0, 2)
        rule, cost = parts(kind, x, y, btsolve.element)
        model.add(rule)
        model.minimize(cost)
        points = [parts(Decimal, p, q, list.__getitem__) for p in range(-4, 5) for q in range(3)]
        best = min((value for holds, value in points if holds), default=None)
        result = btsolve.solve(model, threads=1)
        assert result.objective == result.bound == best, seed
        if result.solution:
            assert type(result.objective) is Decimal and result.solution[cost] == best


@pytest.mark.parametrize("mistake, message", [
    (lambda m, x: m.add(btsolve.all_different([0.5 * x, x])), "only in an objective"),
    (lambda m, x: x % 1.5, "not a whole number"),
    (lambda m, x: m.minimize(x * (1 / 3)), "round"),
    (lambda m, x: m.minimize(x * 1e-30), "round"),
    (lambda m, x: m.minimize(x * float("nan")), "not a whole number")])
def test_a_fraction_that_cannot_be_exact_is_refused(mistake: Any, message: str) -> None:
    model = btsolve.Model()
    with pytest.raises(ValueError, match=message):
        mistake(model, model.integer(0, 1000))


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("goal", ["first", "best"])
def test_a_complete_hint_is_the_first_solution(threads: int, goal: str) -> None:
    model, at = ruler(6)
    model.minimize(at[-1])
    hint = [0, 3, 7, 19, 30, 36]
    for mark, value in zip(at, hint):
        model.hint(mark, value)
    seen: list[btsolve.Solution] = []
    result = btsolve.solve(model, threads=threads, goal=goal, callback=seen.append)
    assert seen[0][at] == hint and result.objective == (17 if goal == "best" else 36)


def test_a_name_in_a_start_must_match_unless_a_search_found_it() -> None:
    model, _ = ruler(3)
    with pytest.raises(ValueError, match="no variable named 'att'; did you mean 'at'"):
        btsolve.solve(model, start={"att": [0, 1, 3]})
    with pytest.raises(ValueError, match="dimensions"):
        btsolve.solve(model, start={"at": 3})
    earlier, _ = ruler(3)
    earlier.boolean("dropped")
    assert btsolve.solve(model, start=btsolve.solve(earlier)).status == "feasible"


def test_progress_has_no_bound_for_a_model_that_fails_at_once(capsys: Any) -> None:
    model = btsolve.Model()
    a, b = model.boolean(), model.boolean()
    model.add(~a | ~b)
    model.minimize(a)
    assert btsolve.solve(model, assume=[a, b], progress=True).status == "infeasible"
    assert "bound" not in capsys.readouterr().err


def test_progress_is_printed_and_a_callback_hears_the_bound(capsys: Any) -> None:
    model, at = ruler(6)
    model.minimize(at[-1])
    seen: list[Any] = []
    btsolve.solve(model, threads=1, progress=True, callback=seen.append)
    out, lines = capsys.readouterr()
    assert out == "" and "objective 17, bound 17" in lines.splitlines()[-1]
    assert all(f"objective {s.objective}" in lines and s.bound <= 17 for s in seen)
    assert all(0 < a.seconds <= b.seconds for a, b in zip(seen, seen[1:]))
