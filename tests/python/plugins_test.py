"""Running plugins: inputs, keywords, batches and results."""

import csv
import io
import itertools
import json
import logging
import pickle
import subprocess
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import btsolve
import numpy
import pytest
from example_models import BUILD, CONFIGS

ITEMS = CONFIGS / "knapsack-items.csv"
TOUR = CONFIGS / "tsptw-deliveries.txt"
PACK = "name,value,weight\ntent,3.5,2\n<b>stove&,2,1\nchair,4,3\n"
QUEENS = {4: 2, 5: 10, 6: 4, 7: 40, 8: 92}  # OEIS A000170


def test_a_knapsack_has_the_values_of_a_brute_force() -> None:
    items = list(csv.DictReader(ITEMS.read_text().splitlines()))
    values = sorted((sum(int(item["value"]) for item in pack)
                     for size in range(len(items) + 1)
                     for pack in itertools.combinations(items, size)
                     if sum(Decimal(item["weight"]) for item in pack) <= 7.5), reverse=True)
    result = btsolve.solve("knapsack", input=ITEMS, params={"capacity": 7.5}, time_limit=10, keep=4)
    assert (result.status, result.objective, result.bound) == ("optimal", values[0], values[0])
    assert type(result.objective) is int
    assert [solution.objective for solution in result.kept] == values[:4]
    counted = btsolve.solve("knapsack", ITEMS, params_capacity=7.5, goal="count", cutoff=500)
    assert counted.count == sum(value >= 500 for value in values)


@pytest.mark.parametrize("given", [
    {"text": PACK}, {"text": PACK.encode("utf-16")}, {"text": PACK, "encoding": "utf-16le"},
    {"text": "\ufeff" + PACK.replace("\n", "\r\n")}, {"input": io.StringIO(PACK)},
    {"input": io.BytesIO(PACK.encode())}])
def test_text_and_open_files_are_read_and_decimals_are_exact(given: dict[str, Any]) -> None:
    result = btsolve.solve("knapsack", params={"capacity": numpy.int32(3)}, **given)
    assert result.objective == Decimal("5.5") and isinstance(result.objective, Decimal)
    assert result.solution and result.solution.data["names"] == ["tent", "<b>stove&"]


@pytest.mark.parametrize("options", [
    {"time_limit": 1 / 0.3}, {"time_limit": timedelta(minutes=1)}, {"limits_time": "2h"},
    {"time_limit": float("inf")},
    {"limits": {"memory": "200MiB", "nodes": 10**9}}, {"threads": "auto", "seed": None},
    {"strategy": {"name": "beam", "width": 1000}}, {"strategy": "beam", "strategy_width": 1000},
    {"limits_gap": 1e-7 / 3, "limits_grace": 2, "log_level": "off"}])
def test_an_option_may_be_written_in_several_ways(options: dict[str, Any]) -> None:
    assert btsolve.solve("tsptw", TOUR, **options).objective == 174


def test_limits_stop_a_search_without_a_claim() -> None:
    limits: list[tuple[dict[str, Any], str]] = [
        ({"node_limit": 100}, "nodes"), ({"time_limit": 0.02}, "time"),
        ({"solution_limit": 3}, "solutions")]
    for limit, reason in limits:
        result = btsolve.solve("nqueens", params={"n": 24}, goal="count", **limit)
        assert result.stopped_by == reason and result.status in ("feasible", "unknown")


@pytest.mark.parametrize("problem, options, message", [
    ("nqeens", {}, "did you mean 'nqueens'"),
    ("nqueens", {"time_limt": 1}, "did you mean 'time_limit'"),
    ("nqueens", {"time_limit": -1}, "time_limit is '-1'"),
    ("nqueens", {"goal": "best"}, "no objective"),
    ("nqueens", {"params": {"n": "many"}}, "expected a whole number"),
    ("nqueens", {"strategy": "beam", "goal": "count"}, "cannot count"),
    ("nqueens", {"n": 6}, "goes in params"),
    ("nqueens", {"params": 6}, "expected a dict"),
    ("nqueens", {"sweep": {"seed": [1]}}, "solve_each"),
    ("nqueens", {"text": "8"}, "takes no input"),
    ("nqueens", {"checkpoint": "a"}, "is for bt-run"),
    ("yahtzee", {}, "needs an input"),
    ("yahtzee", {"text": ""}, "no instance"),
    ("yahtzee", {"text": "11111\n12347\n"}, "line 2: .*7"),
    ("yahtzee", {"text": "11111\n" * 26}, "solve_each"),
    ("yahtzee", {"input": "11111\n12345\n"}, "use text=")])
def test_bad_input_names_its_cause(problem: str, options: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        btsolve.solve(problem, **options)


def test_a_batch_yields_what_comes_before_a_bad_line(tmp_path: Path) -> None:
    games = tmp_path / "games.txt"
    games.write_text((CONFIGS / "yahtzee-game.txt").read_text() + "12347\n")
    batch = btsolve.solve_each("yahtzee", games)
    assert next(batch).objective == 327
    with pytest.raises(ValueError, match="games.txt:15: "):
        next(batch)


def test_a_batch_takes_folders_and_sweeps(tmp_path: Path) -> None:
    (tmp_path / "b.txt").write_text("66666\n" * 13 + "11111\n" * 13)
    (tmp_path / "a.txt").write_text("12345\n" * 13)
    (tmp_path / ".hidden").write_text("junk")
    results = list(btsolve.solve_each("yahtzee", tmp_path))
    assert [(Path(r.input or "").name, r.instance, r.objective) for r in results] == [
        ("a.txt", 1, 15 + 15 + 25 + 35), ("b.txt", 1, 4 * 30 + 50), ("b.txt", 2, 4 * 5 + 50)]
    swept = btsolve.solve_each("nqueens", goal="count", strategy="auto",
                               sweep={"params.n": QUEENS.keys(), "strategy": ["dfs", "memoized"]})
    assert [(r.sweep["params.n"], r.count) for r in swept] == sorted([*QUEENS.items()] * 2)


def test_a_plugin_is_found_by_its_path_or_its_folder(tmp_path: Path) -> None:
    mine = tmp_path / "mine.so"
    mine.write_bytes((BUILD / "lib/bt/plugins/nqueens.so").read_bytes())
    assert btsolve.solve(mine, goal="count", params={"n": 6}).count == 4
    assert btsolve.solve("mine", plugin_path=tmp_path, goal="count", params={"n": 6}).count == 4
    (tmp_path / "junk.so").write_text("junk")
    with pytest.raises(btsolve.PluginError, match="junk.so"):
        btsolve.solve(tmp_path / "junk.so")


def test_a_search_starts_from_a_result_or_from_a_file_of_bt_run(tmp_path: Path) -> None:
    saved = tmp_path / "best.json"
    subprocess.run([BUILD / "bin/bt-run", "--problem", "tsptw", "--input", TOUR, "--format", "json",
                    "--output", saved], check=True)
    best = btsolve.solve("tsptw", TOUR)
    assert best.solution and best.objective == json.loads(saved.read_text())["objective"]
    assert btsolve.solve("tsptw", TOUR, strategy="dfs", node_limit=1).objective is None
    for start in (saved, best, [best.solution], pickle.loads(pickle.dumps(best))):
        again = btsolve.solve("tsptw", TOUR, strategy="dfs", node_limit=1, start=start)
        assert again.objective == best.objective
    with pytest.raises(ValueError, match="deliveries.txt:1: "):
        btsolve.solve("tsptw", TOUR, start=TOUR)


def test_constraints_start_from_the_values_in_a_file(tmp_path: Path) -> None:
    saved = tmp_path / "saved.json"
    saved.write_text(json.dumps({"solution": {"path": [], "data": {"x": 37, "note": "text"}}}))
    result = btsolve.solve("flatzinc", text="var 1..99: x :: output_var; solve satisfy;",
                           start=saved)
    assert result.solution and result.solution.data == {"x": 37}


def test_improvements_end_at_the_result() -> None:
    result = btsolve.solve("tsptw", TOUR, strategy="dfs", output_improvements=True)
    objectives = [solution.objective or 0 for solution in result.solutions]
    assert objectives == sorted(set(objectives), reverse=True) and objectives[-1] == 174


def test_logs_go_to_logging(caplog: pytest.LogCaptureFixture, capfd: pytest.CaptureFixture[str],
                            tmp_path: Path) -> None:
    caplog.set_level(logging.INFO, "btsolve")
    result = btsolve.solve("knapsack", text="1 5\n7 5\n", params={"capacity": 4},
                           log_file=tmp_path / "log")
    assert {record.levelname for record in caplog.records} == {"INFO", "WARNING"}
    assert result.warnings[0] in caplog.messages
    assert f"warning: {result.warnings[0]}" in (tmp_path / "log").read_text()
    assert capfd.readouterr() == ("", "")


def test_a_result_prints_pickles_and_has_a_picture() -> None:
    result = btsolve.solve("knapsack", text=PACK, params={"capacity": 3})
    assert repr(result) == "<btsolve.Result: optimal, objective 5.5>"
    assert "tent" in str(result) and str(result).endswith("optimal, objective 5.5")
    assert result.stats.nodes == result.stats["nodes"]
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result
    assert "<b>stove&" in "".join(ElementTree.fromstring(copy._repr_svg_()).itertext())
    assert "<b>" not in copy._repr_html_()


def test_a_plugin_can_be_checked() -> None:
    report = btsolve.check("nqueens", params={"n": 6})
    assert report.passed and report.conclusive and "check passed" in str(report)
