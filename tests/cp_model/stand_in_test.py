"""btsolve.cp_model, as a program that was written for CP-SAT uses it."""

import itertools
import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import btsolve.cp_model
import pandas
import pytest
from ortools.sat.python import cp_model as ortools

cp_model: Any = btsolve.cp_model


class Callback(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
    def __init__(self, read: Callable[[Any], Any]) -> None:
        super().__init__()
        self.read = read
        self.seen: list[Any] = []

    def on_solution_callback(self) -> None:
        self.seen.append(self.read(self))


def solver_with(**parameters: Any) -> Any:
    solver = cp_model.CpSolver()
    for name, value in {"num_workers": 1, **parameters}.items():
        setattr(solver.parameters, name, value)
    return solver


def permutations(size: int) -> tuple[Any, list[Any]]:
    model = cp_model.CpModel()
    x = [model.new_int_var(0, size - 1, f"x{index}") for index in range(size)]
    model.add_all_different(x)
    return model, x


def long_ruler() -> Any:
    """A solution is easy to find, and a proof is out of reach."""
    model = cp_model.CpModel()
    marks = [model.new_int_var(0, 3000, "") for _ in range(18)]
    gaps = []
    for left, right in itertools.combinations(marks, 2):
        gaps.append(model.new_int_var(1, 3000, ""))
        model.add(gaps[-1] == right - left)
    model.add_all_different(gaps)
    model.minimize(marks[-1])
    return model


def test_every_public_name_of_or_tools_is_there() -> None:
    assert {name for name in dir(ortools) if name[0] != "_"} <= set(dir(cp_model))
    for name, member in vars(ortools.cmh.SolutionCallback).items():
        if name[0] != "_" and name != "OnSolutionCallback":
            assert name in vars(cp_model.CpSolverSolutionCallback), member


def test_the_solver_answers_as_cp_sat_does_in_both_spellings() -> None:
    model, x = permutations(4)
    b = model.new_bool_var("b")
    model.add(x[0] == 3).only_enforce_if(b)
    model.maximize(sum(index * item for index, item in enumerate(x)) + 9.5 * b)

    def answers(s: Any) -> list[Any]:
        with pytest.raises(RuntimeError):
            s.value(b)
        status = s.Solve(model)
        assert s.WallTime() == s.wall_time > 0 and s.UserTime() >= 0 <= s.deterministic_time
        assert s.NumConflicts() >= 0 <= s.NumBranches() and s.NumBooleans() >= 0
        assert s.num_binary_propagations >= 0 <= s.num_integer_propagations
        return [status, s.StatusName(status), s.Value(x[0] + 2 * x[3]), s.value(7), s.solve_log,
                s.BooleanValue(~b), s.boolean_value(True), s.float_value(0.5 * x[0]),
                s.ObjectiveValue(), s.objective_value, s.BestObjectiveBound(),
                list(s.Values(pandas.Series(x))), list(s.boolean_values(pandas.Series([b]))),
                list(s.ResponseProto().solution), s.ResponseStats().splitlines()[:4],
                list(s.SufficientAssumptionsForInfeasibility())]

    assert answers(solver := cp_model.CpSolver()) == answers(ortools.CpSolver())
    assert (solver.status_name(), solver.solve_info) == ("OPTIMAL", "bt")


def test_a_callback_sees_each_improvement() -> None:
    model, x = permutations(6)
    model.maximize(cost := sum((index % 4) * item for index, item in enumerate(x)) + 5)
    callback = Callback(lambda c: (c.objective_value, c.Value(cost), c.best_objective_bound,
                                   c.WallTime(), c.num_conflicts, c.response_proto.solution[0]))
    bounds: list[float] = []
    (solver := solver_with()).best_bound_callback = bounds.append
    assert solver.solve(model, callback) == cp_model.OPTIMAL
    values = [seen[0] for seen in callback.seen]
    assert values == sorted(set(values)) and values[-1] == solver.objective_value == 33
    assert all(value == total <= 33 <= bound < 99 for value, total, bound, *_ in callback.seen)
    assert bounds == sorted(set(bounds), reverse=True) and bounds[-1] == 33


@pytest.mark.parametrize("workers", [0, 1, 3])
def test_all_solutions_are_listed_once(workers: int) -> None:
    model, x = permutations(5)
    callback = Callback(lambda c: tuple(map(c.value, x)))
    assert solver_with(num_workers=workers).SearchForAllSolutions(model,
                                                                  callback) == cp_model.OPTIMAL
    assert sorted(callback.seen) == list(itertools.permutations(range(5)))


def test_a_fixed_search_lists_them_in_its_order() -> None:
    model, x = permutations(4)
    model.add_decision_strategy(x, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    callback = Callback(lambda c: tuple(map(c.value, x)))
    solver_with(search_branching=cp_model.FIXED_SEARCH,
                enumerate_all_solutions=True).solve(model, callback)
    assert callback.seen == list(itertools.permutations([3, 2, 1, 0]))


def test_a_callback_of_or_tools_own_class_serves_both_solvers(capsys: Any) -> None:
    model, x = permutations(3)
    printer = cp_model.VarArraySolutionPrinter(x)
    for solver in (solver_with(), ortools.CpSolver()):
        solver.SearchForAllSolutions(model, printer)
        assert len(set(re.findall("x0.*", capsys.readouterr().out))) == 6


def test_statuses_without_a_solution() -> None:
    model, x = permutations(3)
    assert solver_with().solve(cp_model.CpModel()) == cp_model.OPTIMAL
    assert solver_with(max_time_in_seconds=0).solve(long_ruler()) == cp_model.UNKNOWN
    assert solver_with(num_workers=-1).solve(model) == cp_model.MODEL_INVALID
    model.add(sum(x) == 4)
    for lists in (False, True):
        assert solver_with(enumerate_all_solutions=lists).solve(model) == cp_model.INFEASIBLE
    model.add_division_equality(x[0], x[1], x[2])
    assert (solver := solver_with()).solve(model) == cp_model.MODEL_INVALID
    assert "divisor" in solver.solution_info()


def test_a_callback_stops_a_list_at_once() -> None:
    callback = Callback(lambda c: len(c.seen) == 4 and c.stop_search())
    solver = solver_with(enumerate_all_solutions=True, num_workers=3)
    assert (solver.solve(permutations(12)[0], callback), len(callback.seen)) == (
        cp_model.FEASIBLE, 5)
    assert solver.solve(permutations(3)[0]) == cp_model.OPTIMAL


@pytest.mark.parametrize("parameters", [
    {"max_time_in_seconds": 0.5}, {"stop_after_first_solution": True},
    {"relative_gap_limit": 0.97}, {"absolute_gap_limit": 2000.0}])
def test_a_limit_ends_the_search(parameters: dict[str, Any]) -> None:
    solver = solver_with(**{"max_time_in_seconds": 60, **parameters})
    assert solver.solve(long_ruler()) == cp_model.FEASIBLE
    assert solver.wall_time < 30 and solver.best_objective_bound <= 216 <= solver.objective_value


@pytest.mark.parametrize("is_ctrl_c", [False, True])
def test_another_thread_or_ctrl_c_ends_the_search_with_its_best(is_ctrl_c: bool) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a search by CP-SAT removes it
    solver = solver_with(max_time_in_seconds=60)
    timer = threading.Timer(0.1, (lambda: os.kill(os.getpid(), signal.SIGINT)) if is_ctrl_c
                            else solver.StopSearch)
    callback = Callback(lambda c: c.objective_value if c.seen else timer.start())
    assert solver.solve(long_ruler(), callback) == cp_model.FEASIBLE
    assert solver.wall_time < 30 and solver.objective_value >= 216


def test_an_error_in_a_callback_reaches_the_caller() -> None:
    with pytest.raises(ValueError, match="literal"):
        solver_with().solve(permutations(3)[0], Callback(lambda c: int("?")))


def test_the_assumptions_that_conflict_are_given() -> None:
    model, x = permutations(4)
    a, b, c, d = (model.new_bool_var(name) for name in "abcd")
    for literal, rule in ((a, x[0] < x[1]), (b, x[3] == 0), (~c, x[1] < x[2]), (d, x[2] < x[0])):
        model.add(rule).only_enforce_if(literal)
    model.add_assumptions([d, b, ~c, a])
    assert (solver := solver_with()).solve(model) == cp_model.INFEASIBLE
    assert sorted(solver.sufficient_assumptions_for_infeasibility()) == [
        (~c).index, a.index, d.index]


def test_a_hint_is_the_first_solution_or_is_fixed() -> None:
    model, x = permutations(5)
    model.minimize(x[0] + 2 * x[1])
    for item, value in zip(x, [3, 4, 1, 0, 2]):
        model.add_hint(item, value)
    solver_with().solve(model, callback := Callback(lambda c: c.objective_value))
    assert (callback.seen[0], callback.seen[-1]) == (11, 1)
    solver = solver_with(fix_variables_to_their_hinted_value=True)
    assert (solver.solve(model), solver.objective_value) == (cp_model.OPTIMAL, 11)


def test_the_response_can_hold_more_solutions() -> None:
    solver = solver_with(enumerate_all_solutions=True, solution_pool_size=100,
                         fill_additional_solutions_in_response=True)
    solver.solve(permutations(3)[0])
    assert sorted(tuple(item.values) for item in solver.response_proto.additional_solutions) == (
        list(itertools.permutations(range(3))))


def test_a_parameter_is_refused_by_name_or_ignored_with_one_line(caplog: Any) -> None:
    model = permutations(3)[0]
    with pytest.raises(ValueError, match="max_number_of_conflicts"):
        solver_with(max_number_of_conflicts=5).solve(model)
    for _ in range(2):
        solver_with(linearization_level=2, cp_model_presolve=False, random_seed=-4).solve(model)
    assert [line.split(": ")[1] for line in caplog.messages] == [
        "cp_model_presolve, linearization_level"]


def test_the_log_goes_where_it_is_sent(capsys: Any) -> None:
    model, x = permutations(3)
    model.minimize(x[0] + 4)
    lines: list[str] = []
    solver = solver_with(log_search_progress=True, log_to_stdout=False, log_to_response=True)
    solver.log_callback = lines.append
    solver.solve(model)
    assert solver.solve_log == "\n".join(lines) + "\n" and not capsys.readouterr().out
    assert "best:4" in solver.solve_log and "status: OPTIMAL" in solver.solve_log
    solver_with(log_search_progress=True).solve(model)
    assert "status: OPTIMAL" in capsys.readouterr().out


def python(*arguments: Any, folder: Path) -> "subprocess.CompletedProcess[str]":
    path = os.pathsep.join(map(os.path.abspath, os.environ["PYTHONPATH"].split(os.pathsep)))
    return subprocess.run([sys.executable, "-B", *arguments], cwd=folder, capture_output=True,
                          text=True, env={**os.environ, "PYTHONPATH": path})


@pytest.mark.parametrize("command", [
    ("-m", "btsolve.cp_model", "sub/program.py"), ("-m", "btsolve.cp_model", "-m", "sub.program"),
    ("-c", "import sub.library, btsolve.cp_model as c; c.install(); import sub.program")])
def test_an_unchanged_program_runs_on_bt(command: tuple[str, ...], tmp_path: Path) -> None:
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/library.py").write_text(
        "from ortools.sat.python.cp_model import CpModel, CpSolver")
    (tmp_path / "sub/program.py").write_text(
        f"import sys, {'' if 'sub/program.py' in command else 'sub.library as '}library\n"
        "(solver := library.CpSolver()).Solve(library.CpModel())\n"
        "print(solver.SolutionInfo(), sys.argv[1:]); sys.exit(7)")
    ran = python(*command, "-x", "1", folder=tmp_path)
    assert (ran.stdout, ran.returncode) == ("bt ['-x', '1']\n", 7), ran.stderr


def test_another_version_of_or_tools_is_refused(tmp_path: Path) -> None:
    (tmp_path / "ortools.py").write_text("__version__ = '9.14.6206'")
    ran = python("-c", "from btsolve import cp_model", folder=tmp_path)
    assert "needs OR-Tools 9.15" in ran.stderr and "9.14.6206" in ran.stderr


def test_the_manuals_example_prints_what_it_shows(tmp_path: Path) -> None:
    page = (Path(__file__).resolve().parents[2] / "docs/cp-sat.md").read_text()
    code, shown = ("".join(re.findall(f"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
                   for language in ("python", "text"))
    ran = python("-c", code, folder=tmp_path)
    assert (ran.stderr, ran.stdout) == ("", shown)
