"""Models written in Python, against brute forces."""

import itertools
import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import btsolve
import pytest
from example_models import Board, Queens

EXACT = ("auto", "dfs", "memoized", "beam", "best-first", "discrepancy", "restarts", "learning")
INEXACT = ("heuristic", "improve")


@dataclass(frozen=True)
class Partial:
    here: int
    left: frozenset[int]
    cost: int


class Tour:
    """The cheapest path through every city, from city 0. A choice is an object, not an int."""

    sense: Any = btsolve.Sense.minimize

    def __init__(self, seed: int) -> None:
        draw = random.Random(seed)
        self.costs = [[draw.randint(1, 30) for _ in range(6)] for _ in range(6)]
        self.closed = {(draw.randrange(6), draw.randrange(6)) for _ in range(6)}

    def brute_force(self) -> list[int]:
        paths = (list(zip((0, *order), order)) for order in itertools.permutations(range(1, 6)))
        return sorted(sum(self.costs[a][b] for a, b in arcs)
                      for arcs in paths if self.closed.isdisjoint(arcs))

    def root(self) -> Partial:
        return Partial(0, frozenset(range(1, 6)), 0)

    def choices(self, s: Partial) -> Iterator[tuple[str, int]]:
        return (("go", city) for city in sorted(s.left, key=lambda c: (self.costs[s.here][c], c)))

    def promising(self, s: Partial, c: tuple[str, int]) -> bool:
        return (s.here, c[1]) not in self.closed

    def apply(self, s: Partial, c: tuple[str, int]) -> Partial:
        return Partial(c[1], s.left - {c[1]}, s.cost + self.costs[s.here][c[1]])

    def complete(self, s: Partial) -> bool:
        return not s.left


class Summed(Tour):
    def value(self, s: Partial, c: tuple[str, int]) -> int:
        return self.costs[s.here][c[1]]


class Bounded(Summed):
    def bound(self, s: Partial) -> float:
        return sum(min(row[city] for row in self.costs) for city in s.left) - 0.5

    def guide(self, s: Partial) -> int:
        return 10 * len(s.left)

    def key(self, s: Partial) -> object:
        return s.here, s.left


class Dropping(Summed):
    def choices(self, s: Partial, to_beat: float = math.inf) -> Iterator[tuple[str, int]]:
        return (c for c in super().choices(s) if self.value(s, c) < to_beat)

    def bt_choice_id(self, s: Partial, c: tuple[str, int]) -> int:
        return c[1]

    def bt_hint(self) -> list[int]:
        return [2, 1]

    def bt_move(self, ids: list[int], random: int) -> None:
        ids.append(ids.pop(random % len(ids)))


class Total(Tour):
    state_is_key = True

    def objective(self, s: Partial) -> int:
        return s.cost

    def bound(self, s: Partial) -> int:
        return s.cost

    def group(self, s: Partial) -> object:
        return [s.here, set(s.left)]

    def dominates(self, a: Partial, b: Partial) -> bool:
        return a.cost <= b.cost


@pytest.mark.parametrize("kind", [Summed, Bounded, Dropping, Total])
@pytest.mark.parametrize("seed", range(3))
def test_each_strategy_agrees_with_the_brute_force(kind: type[Tour], seed: int) -> None:
    model, threads = kind(seed), 1 + seed % 2
    costs = model.brute_force()
    for strategy in EXACT + INEXACT:
        result = btsolve.solve(model, strategy=strategy, threads=threads,
                               node_limit=3000 if strategy in INEXACT else None)
        assert result.solution and result.objective == result.solution.state.cost
        assert result.status == "optimal" or strategy in INEXACT
        assert result.objective == costs[0] or result.status == "feasible"
        state = model.root()
        for choice in result.solution.choices:
            state = model.apply(state, choice)
        assert state == result.solution.state
    for strategy in ("auto", "dfs", "memoized"):
        options: dict[str, Any] = {"strategy": strategy, "threads": threads}
        assert btsolve.solve(model, goal="count", **options).count == len(costs)
        assert sorted(s.state.cost for s in btsolve.solutions(model, **options)) == costs
        assert [s.objective for s in btsolve.solve(model, keep=5, **options).kept] == costs[:5]
    assert btsolve.check(model).passed


@pytest.mark.parametrize("strategy", EXACT + INEXACT)
def test_ctrl_c_inside_any_member_leaves_a_true_result(strategy: str) -> None:
    class Interrupted:
        def __init__(self, model: Tour, calls: int) -> None:
            self.model, self.calls = model, itertools.count(calls, -1)

        def __getattr__(self, name: str) -> Any:
            def counted(*arguments: object) -> object:
                if next(self.calls) == 0:
                    raise KeyboardInterrupt
                return member(*arguments)

            member = getattr(self.model, name)
            return counted if callable(member) else member

    draw = random.Random(strategy)
    for kind in (Bounded, Total) * 20:
        model: Any = Interrupted(kind(draw.randrange(99)), draw.randrange(2 ** draw.randint(3, 10)))
        costs = model.model.brute_force()
        counts = strategy in ("auto", "dfs", "memoized") and draw.random() < 0.3
        try:
            result = btsolve.solve(model, strategy=strategy, goal="count" if counts else "best",
                                   node_limit=3000)
        except KeyboardInterrupt as interrupt:
            result = getattr(interrupt, "result")
        assert result.status != "infeasible" or not costs
        assert result.status != "optimal" or result.objective == costs[0]
        assert result.status != "complete" or result.count == len(costs)
        assert not costs or result.bound is None or result.bound <= costs[0]
        assert (result.count or 0) <= len(costs)


def test_a_state_that_is_its_key_is_memoized_and_a_count_has_any_size() -> None:
    class Stairs:
        state_is_key = True

        def root(self) -> int:
            return 200

        def choices(self, left: int) -> tuple[int, int]:
            return 1, 2

        def promising(self, left: int, step: int) -> bool:
            return step <= left

        def apply(self, left: int, step: int) -> int:
            return left - step

        def complete(self, left: int) -> bool:
            return left == 0

    ways = [1, 1]
    while len(ways) <= 200:
        ways.append(ways[-1] + ways[-2])
    assert btsolve.solve(Stairs(), goal="count", strategy="memoized").count == ways[200]


def test_keys_that_only_hash_alike_stay_apart() -> None:
    class Keyed(Queens):
        def key(self, s: Board) -> object:
            return tuple(-1 - q for q in s)  # hash(-1) == hash(-2)

    assert btsolve.solve(Keyed(), goal="count", strategy="memoized").count == 92


def test_symmetry_serves_only_counting() -> None:
    class Mirrored(Queens):
        def symmetry_starts(self) -> list[tuple[Board, int]]:
            return [((column,), 2) for column in range(4)]

    class Weighted(Queens):
        def choices(self, s: Board) -> range:
            return range(8 if s else 4)

        def symmetry_weight(self, s: Board) -> int:
            return 2

    class Chooser:
        def choose_model(self, goal: str) -> Queens:
            return Weighted() if goal == "count" else Queens()

    chooser: Any = Chooser()
    for model in (Mirrored(), chooser):
        assert btsolve.solve(model, goal="count").count == 92
        assert len(btsolve.solve(model, goal="all").solutions) == 92
    with pytest.raises(ValueError, match="can only count"):
        btsolve.solve(Weighted())


def test_the_printing_members_are_used() -> None:
    class Shown(Summed):
        decimal_places = 1

        def print_choice(self, s: Partial, c: tuple[str, int]) -> str:
            return f"to {c[1]}"

        def solution_data(self, solution: btsolve.Solution, data: btsolve.Data) -> None:
            data.set("end", solution.state.here)

        def draw(self, solution: btsolve.Solution, picture: btsolve.Picture) -> None:
            picture.text((0, 0), "a < b", 1)
            picture.box((0, 1), (2, 1), 0, tooltip="c & d")

        def why_infeasible(self) -> str:
            return "every road is closed"

    model = Shown(0)
    solution = btsolve.solve(model).solution
    assert solution and solution.objective == Decimal(model.brute_force()[0]) / 10
    assert str(solution) == ", ".join(f"to {city}" for _, city in solution.choices)
    assert solution.data == {"end": solution.state.here} and "a &lt; b" in solution.svg()
    assert "<title>c &amp; d</title>" in solution.svg()
    model.closed = set(itertools.product(range(6), range(6)))
    assert str(btsolve.solve(model)) == "infeasible: every road is closed"


@pytest.mark.parametrize("name, member", [
    ("bound", lambda s: 25 * len(s.left)), ("key", lambda s: s.left)])
def test_check_names_the_member_that_is_wrong(name: str, member: Any) -> None:
    model = Summed(0)
    setattr(model, name, member)
    report = btsolve.check(model)
    assert not report and report.faults[0].startswith(name)


@pytest.mark.parametrize("name, member, message", [
    ("promising", None, "needs a member promising"), ("undo", print, "remove undo"),
    ("sense", None, "needs sense"), ("sense", "min", "expected"), ("value", [1], "rename it"),
    ("dominates", min, "needs group"), ("apply", lambda s, c: None, "new state"),
    ("apply", lambda s, c: s, "new state"), ("value", lambda s, c: 0.5, "must return an int")])
def test_a_mistaken_member_is_named(name: str, member: Any, message: str) -> None:
    model = Summed(0)
    setattr(model, name, member)
    with pytest.raises((TypeError, ValueError), match=message):
        btsolve.solve(model)
