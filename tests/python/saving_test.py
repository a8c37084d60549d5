"""Saved, pickled and copied models."""

import copy
import json
import multiprocessing
import pickle
import resource
import subprocess
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

import btsolve
import pytest
from example_models import BUILD, ROOT

AWKWARD = 'a "name"\\n\n\t% ;é 日本 \\'
SAMPLE = ROOT / "tests/python/saved/workshop.fzn"


def workshop() -> btsolve.Model:
    """SAMPLE is this, as the first release with `save` wrote it. That file is never edited."""
    m = btsolve.Model()
    cut = m.interval(size=2, within=(0, 6), name="cut")
    weld = m.interval(size=(1, 2), within=(1, 6), name="weld")
    ways = [m.interval(size=size, within=(0, 6), optional=True) for size in (1, 2)]
    m.add(btsolve.alternative(weld, ways), "ways")
    m.add(btsolve.disjunctive([cut, ways[0]], setups=[[0, 2], [1, 0]]), AWKWARD)
    m.add(btsolve.disjunctive([cut, ways[1]], strict=True))
    rush, crew = m.boolean("rush"), m.integer_from([1, 3], AWKWARD)
    m.add(rush.implies(btsolve.cumulative([cut, weld], [2, 1], crew)))
    m.add(btsolve.no_overlap([cut, weld], [weld, cut]))
    vans = m.routes(places=3, vehicles=2, optional=[2], name="vans")
    vans.load([0, 1, 2], capacity=[3, 2])
    begins = vans.time([[0, 1, 2], [1, 0, 1], [2, 1, 0]], windows=[(0, 9), (5, 5), (3, 4)])
    m.add([weld.end <= begins[1], cut.start // crew <= 1])
    grid = m.booleans((2, 2), "grid")
    m.add([btsolve.exactly_one(grid), btsolve.at_most_one(rush, ~grid[0][1])])
    m.maximize(vans.visited[2] + rush)
    m.then_minimize(Decimal("0.25") * vans.total([[0, 1, 2], [4, 0, 1], [2, 3, 0]]) + crew)
    m.branch([cut.start], first="max")
    m.hint(crew, 3)
    return m


def answers(model: btsolve.Model) -> Any:
    best = btsolve.solve(model, threads=1)
    every = btsolve.solve(model, goal="all", threads=1).solutions
    return (best.status, best.objectives,
            sorted(str((s.data, s[[model["vans"], model["weld"], model["vans"].returns]]))
                   for s in every))


def saved_and_loaded(model: btsolve.Model, folder: Path) -> btsolve.Model:
    model.save(folder / "plan.fzn")
    return btsolve.load(folder / "plan.fzn")


Duplicate = Callable[[btsolve.Model, Path], Any]
DUPLICATES: list[Duplicate] = [
    saved_and_loaded, lambda m, _: pickle.loads(pickle.dumps(m)), lambda m, _: copy.copy(m),
    lambda m, _: pickle.loads(pickle.dumps(m, protocol=0)), lambda m, _: copy.deepcopy(m)]


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_a_duplicate_has_the_same_answers_and_can_be_extended_alone(duplicate: Duplicate,
                                                                    tmp_path: Path) -> None:
    model = workshop()
    before, other = answers(model), duplicate(model, tmp_path)
    assert len(before[2]) > 100 and answers(other) == before and list(other) == list(model)
    assert (other[AWKWARD].name, other["cut"].end.max, other["grid"].shape) == (AWKWARD, 6, (2, 2))

    def extend(m: btsolve.Model) -> btsolve.Model:
        m["vans"].load([0, 1, 1], capacity=1)
        m.add(btsolve.disjunctive([m["weld"], m.interval(1, (2, 3), name="break")]))
        m.add(m["rush"].implies(m["vans.begins"][2] == m[AWKWARD] + 1))
        return m

    assert before != answers(extend(other)) == answers(extend(workshop()))
    assert answers(model) == before and "break" in other and "break" not in model


def test_the_stored_sample_still_means_the_same() -> None:
    assert answers(btsolve.load(SAMPLE)) == answers(workshop())


def test_bt_run_solves_a_saved_model(tmp_path: Path) -> None:
    model = workshop()
    model.save(tmp_path / "plan.fzn")

    def run(goal: str) -> list[Any]:
        ran = subprocess.run([BUILD / "bin/bt-run", "--problem", "flatzinc", "--input", "plan.fzn",
                              "--goal", goal, "--format", "json", "--threads", "1"], cwd=tmp_path,
                             capture_output=True, text=True, check=True)
        assert "warning" not in ran.stderr
        return [json.loads(line, parse_float=Decimal) for line in ran.stdout.splitlines()]

    assert run("best")[-1]["objectives"] == btsolve.solve(model).objectives
    assert sorted(str(line["solution"]["data"]) for line in run("all") if line.get("solution")) == (
        sorted(str(solution.data) for solution in btsolve.solutions(model)))


@pytest.mark.parametrize("duplicate", DUPLICATES)
def test_labels_and_the_search_go_round(duplicate: Duplicate, tmp_path: Path) -> None:
    model = btsolve.Model()
    x, y = model.integer(0, None, "x"), model.integer(0, 9, "y")
    model.add([x < y, y // 2 != 4], AWKWARD)
    model.branch([y, x], first="max")
    model.follow_branching()
    solution = btsolve.solve(duplicate(model, tmp_path), threads=1).solution
    assert solution and solution.data == {"x": 6, "y": 7}
    model.add(x != 3, "bystander")
    model.add(x > 6, "late")
    model.explain_infeasibility()
    result = btsolve.solve(duplicate(model, tmp_path))
    assert sorted(map(str, result.conflict or [])) == [AWKWARD, "late"]


def least_with(model: btsolve.Model, cost: btsolve.Expression, rule: btsolve.Expression) -> Any:
    model.add(rule)
    model.minimize(cost)
    return btsolve.solve(model, threads=1)


def test_other_processes_take_a_model_with_its_expressions() -> None:
    model = btsolve.Model()
    x, y = model.integers(2, 0, 9)
    model.add(x + y == 9)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        results = pool.starmap(least_with, [(model, x * y, abs(x - 5) <= k) for k in (1, 3)], 1)
    assert [(r.objective, r.solution[[x, y]]) for r in results] == [(18, [6, 3]), (8, [8, 1])]


def test_an_unpickled_model_knows_only_the_variables_that_came_before() -> None:
    model = btsolve.Model()
    x = model.integer(0, 9)
    other = pickle.loads(pickle.dumps(model))
    later, its_own = model.integer(1, 1), other.integer(2, 2)
    other.add([x * x >= 49, x * its_own + x == 21, btsolve.maximum(x, its_own) > 6])
    solution = btsolve.solve(other).solution
    assert solution and solution[[x, its_own]] == [7, 2]
    for mistake in (lambda: solution[later], lambda: other.add(later <= x),
                    lambda: later + its_own):
        with pytest.raises(ValueError, match="declared after"):
            mistake()  # type: ignore[no-untyped-call]


def test_a_failed_save_leaves_the_earlier_file(tmp_path: Path) -> None:
    path, limits = tmp_path / "plan.fzn", resource.getrlimit(resource.RLIMIT_FSIZE)
    path.write_text("earlier")
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match="plan.fzn"):
            workshop().save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_text() == "earlier" and list(tmp_path.iterdir()) == [path]
    with pytest.raises(FileNotFoundError):
        workshop().save(tmp_path / "missing/plan.fzn")


@pytest.mark.parametrize("old, new, message", [
    ("bt_format(1)", "bt_format(2)", "a later bt"), ("satisfy;", "", "the file ends"),
    ("bt_view(1,", "bt_view(2,", "1 or -1"),
    ('bt_fleet("vans",[', 'bt_fleet("vans",[1,', "lengths")])
def test_a_damaged_file_is_refused_with_its_line(old: str, new: str, message: str,
                                                 tmp_path: Path) -> None:
    (tmp_path / "bad.fzn").write_text(SAMPLE.read_text().replace(old, new, 1))
    with pytest.raises(ValueError, match=rf"bad.fzn:\d+: .*{message}"):
        btsolve.load(tmp_path / "bad.fzn")


def test_an_unknown_name_gets_a_suggestion() -> None:
    with pytest.raises(KeyError, match="did you mean 'vans'"):
        workshop()["van"]
