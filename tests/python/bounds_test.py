"""What bounds alone would only creep toward."""

import random
from collections.abc import Callable
from typing import Any

import pytest

import btsolve

WIDE = 10**12


@pytest.mark.parametrize("square", [lambda e: e * e, lambda e: e ** 2])
def test_a_sum_of_squares_is_never_below_zero(square: Callable[[Any], Any]) -> None:
    draw = random.Random(2)
    burdens = [draw.randint(10, 50) for _ in range(60)]
    m = btsolve.Model()
    does = m.booleans((12, 60))
    for duty in zip(*does):
        m.add(sum(duty) == 1)
    mean = sum(burdens) // 12
    m.minimize(sum(square(sum(b * x for b, x in zip(burdens, person)) - mean) for person in does))
    result = btsolve.solve(m, threads=1, node_limit=50_000)
    assert result.bound is not None and result.bound >= 0


@pytest.mark.parametrize("shift", [-1, 0, 1])
def test_a_product_of_sums_that_differ_is_no_square(shift: int) -> None:
    m = btsolve.Model()
    x, y = m.integer(-3, 3), m.integer(-3, 3)
    m.minimize((2 * x + y) * (2 * x + y + 2 * shift) + (x + y) * (x - y))
    assert btsolve.solve(m, strategy="learning").objective == min(
        (2 * a + b) * (2 * a + b + 2 * shift) + (a + b) * (a - b)
        for a in range(-3, 4) for b in range(-3, 4))


@pytest.mark.parametrize("rules", [
    lambda x, y, z: [x <= y, y <= x, x != y],
    lambda x, y, z: [x <= y, y <= z, z <= x, x != z],
    lambda x, y, z: [x == 2 * y, x == 2 * z + 1],
    lambda x, y, z: [z <= 1, z + 5 * x - 5 * y == 2],
    lambda x, y, z: [x % 6 == 1, x == 4 * y + 2 * z],
])
def test_a_contradiction_is_found_in_wide_domains(rules: Callable[..., Any]) -> None:
    m = btsolve.Model()
    m.add(rules(*m.integers(3, 0, WIDE)))
    assert btsolve.solve(m, threads=1, node_limit=1_000_000, time_limit=20).status == "infeasible"


@pytest.mark.parametrize("strategy", ["auto", "dfs", "learning"])
def test_a_choice_that_leaves_no_multiple_is_given_up_at_once(strategy: str) -> None:
    m = btsolve.Model()
    rest, x, y = m.integer(0, 3), m.integer(0, WIDE), m.integer(0, WIDE)
    m.add(rest + 10 * x - 15 * y == 8)
    m.minimize(x + y)
    result = btsolve.solve(m, strategy=strategy, threads=1, time_limit=20)
    assert (result.status, result.objective) == ("optimal", 3)  # 3 + 10 * 2 - 15 * 1
