"""Models run as the manual says, with scripts/minizinc. BT_MODELS is how many are drawn."""

import json
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
from random_decimals import DecimalModel
from random_minizinc import fault_in_seed

HERE = Path(__file__).resolve().parent
SCRIPT = HERE.parents[1] / "scripts/minizinc"

pytestmark = pytest.mark.skipif(not shutil.which("minizinc"), reason="MiniZinc is missing")


def solve(model: Path, *flags: str) -> tuple[list[dict[str, Any]], str]:
    """The solutions, and the status if there is a proof."""
    output = subprocess.check_output(
        [SCRIPT, "--json-stream", "--output-mode", "json", *flags, model], text=True)
    messages = [json.loads(line) for line in output.splitlines() if line.strip()]
    return ([message["output"]["json"] for message in messages if message["type"] == "solution"],
            "".join(message["status"] for message in messages if message["type"] == "status"))


def solve_text(folder: Path, text: str, *flags: str) -> tuple[list[dict[str, Any]], str]:
    (folder / "model.mzn").write_text(text)
    return solve(folder / "model.mzn", *flags)


def members(found: dict[str, Any]) -> set[int]:
    return {value for part in found["set"]
            for value in (range(part[0], part[1] + 1) if isinstance(part, list) else [part])}


def test_seeded_models_have_the_solutions_of_their_enumeration(tmp_path: Path) -> None:
    seeds = range(int(os.environ.get("BT_MODELS", 80)))
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        faults = threads.map(lambda seed: fault_in_seed(seed, [SCRIPT], tmp_path), seeds)
        assert not "\n".join(filter(None, faults))


@pytest.mark.parametrize("name, variable, best", [
    ("half-reified-fee", "fee", 5), ("table-unbounded", "crate", [2, 45, 6]),
    ("warm-start-from-zero", "level", [5, 5, 5]), ("decimal-prices", "sell", [1, 0, 1])])
def test_the_optimum_is_proved(name: str, variable: str, best: Any) -> None:
    solutions, status = solve(HERE / f"models/{name}.mzn")
    assert (solutions[-1][variable], status) == (best, "OPTIMAL_SOLUTION")


def test_lockers_differ_without_a_count_of_each_value() -> None:
    solutions, status = solve(HERE / "models/except-zero-wide.mzn", "-t", "10000")
    assert (sorted(solutions[-1]["locker"]), status) == ([9997, 9998, 9999, 10000],
                                                         "OPTIMAL_SOLUTION")


def test_all_optional_tasks_fit() -> None:
    solutions, status = solve(HERE / "models/optional-tasks.mzn", "-t", "10000")
    assert (solutions[-1]["s"].count(None), status) == (0, "OPTIMAL_SOLUTION")


def test_a_wide_set_has_a_solution() -> None:
    solutions, _ = solve(HERE / "models/wide-set.mzn", "-t", "60000")
    assert len(members(solutions[0]["tickets"])) == 3 and 77 in members(solutions[0]["tickets"])


# In model 431 the compiler subtracts near numbers, and loses four digits.
@pytest.mark.parametrize("seed", sorted({*range(int(os.environ.get("BT_MODELS", 80)) // 10), 431}))
def test_decimals_agree_with_exact_fractions(tmp_path: Path, seed: int) -> None:
    model = DecimalModel(seed)
    solutions, status = solve_text(tmp_path, model.text("satisfy"), "-a")
    assert {(*one["x"], one["b"]): one["total"] for one in solutions} == pytest.approx(
        {values: float(total) for values, total in model.totals.items()}, rel=1e-14)
    assert status == ("ALL_SOLUTIONS" if model.totals else "UNSATISFIABLE")
    if model.totals:
        solutions, status = solve_text(tmp_path, model.text("minimize total"))
        x, y, z = solutions[-1]["x"]
        assert (model.totals[x, y, z, solutions[-1]["b"]], status) == (
            min(model.totals.values()), "OPTIMAL_SOLUTION")


def test_the_compiler_drops_no_constraint() -> None:
    assert solve(HERE / "models/compiler-xor.mzn") == ([], "UNSATISFIABLE")


def test_loads_are_bounded_by_their_items() -> None:
    solutions, status = solve(HERE / "models/loads-unbounded.mzn")
    assert (max(solutions[-1]["load"]), status) == (7, "OPTIMAL_SOLUTION")


@pytest.mark.parametrize("constraint, count", [
    ("circuit(x)", 2), ("subcircuit(x)", 6), ("inverse(x, x)", 4),
    ("regular(x, 1, 2, [| 1, 1 |], 1, {1})", 8), ("global_cardinality([v, 1], [1, 2, 3], x)", 3)])
def test_a_global_bounds_its_variables(tmp_path: Path, constraint: str, count: int) -> None:
    spare = "1..3" if "v," in constraint else "1..1"
    solutions, status = solve_text(
        tmp_path, f'include "globals.mzn"; array[1..3] of var int: x; var {spare}: v;'
        f"constraint {constraint};", "-a")
    assert (len(solutions), status) == (count, "ALL_SOLUTIONS")


def test_a_symmetric_difference_has_each_pair_of_sets() -> None:
    solutions, status = solve(HERE / "models/set-symdiff.mzn", "-a")
    assert (len(solutions), status) == (16, "ALL_SOLUTIONS")
    assert all(members(one["monday"]) ^ members(one["tuesday"]) == {2, 3} for one in solutions)


def test_a_set_may_be_infinite() -> None:
    solutions, _ = solve(HERE / "models/infinite-set.mzn", "-a")
    assert sorted((one["x"], one["b"]) for one in solutions) == [
        (x, x not in (1, 2)) for x in range(-4, 5)]


@pytest.mark.parametrize("constraint, count", [
    ("s subset 2..infinity", 8), ("s intersect (-infinity..1 union 4..infinity) = {4}", 4),
    ("s diff 3..2000000000 = {}", 4), ("not (s subset -infinity..3)", 8)])
def test_a_set_variable_meets_a_huge_set(tmp_path: Path, constraint: str, count: int) -> None:
    solutions, status = solve_text(tmp_path, f"var set of 1..4: s; constraint {constraint};", "-a")
    assert (len(solutions), status) == (count, "ALL_SOLUTIONS")


@pytest.mark.parametrize("constraint", [
    "inverse(x, y)", "global_cardinality(x, [i | i in 1..n], [1 | i in 1..n]) /\\ y = x"])
@pytest.mark.parametrize("crowded", [False, True])
def test_a_large_assignment_needs_a_matching(tmp_path: Path, constraint: str,
                                             crowded: bool) -> None:
    """Each variable has a window round its own value. Crowded, 41 of them share 40 values."""
    solutions, status = solve_text(tmp_path, f"""include "globals.mzn"; int: n = 1000;
        array[1..n] of var 1..n: x; array[1..n] of var 1..n: y; constraint {constraint};
        constraint forall(i in 1..n)(let {{ int: own = 1 + i * 7919 mod n }} in
            x[i] >= own - i * i mod 31 /\\ x[i] <= own + i * 13 mod 29 /\\
            (own > {41 * crowded} \\/ x[i] <= 40));""", "-t", "30000")
    if crowded:
        assert status == "UNSATISFIABLE"
    else:
        assert sorted(solutions[0]["x"]) == list(range(1, 1001))
