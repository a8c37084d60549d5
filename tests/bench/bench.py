"""Prints each speed figure beside its target. Arguments name the groups to run; default: all."""

import signal
import sys
import tempfile
from functools import partial
from pathlib import Path

import against_release
import compiling
import constraints
import families
import flattening
import good_answers
import large_flatzinc
import large_globals
import limit_matrix
import long_runs
import puzzles
import python_costs
import reading
import sparse_clique
from measuring import (BASELINES, BT_RUN, bt, geometric_mean, require, require_same_answer, row,
                       run, side_by_side, times)


def queens() -> None:
    count = ("--problem", "nqueens", "--set", "params.n=16", "--goal", "count")
    hertz = float(run(BASELINES / "clock_speed").output)
    print(f"the clock runs at {hertz / 1e9:.2f} GHz")
    rows = [(cpu, symmetry) for symmetry in (True, False) for cpu in ("avx512", "avx2", "baseline")]
    hand, *runs = side_by_side(
        lambda: run(BASELINES / "queens_by_hand", 16),
        *(partial(bt, *count, "--set", f"params.symmetry={symmetry}", cpu=cpu)
          for cpu, symmetry in rows))
    for (cpu, symmetry), ours in zip(rows, runs):
        require_same_answer(ours, hand)
        name = f"16 queens, {cpu}{'' if symmetry else ', no symmetry'}: times as fast"
        stats = ours.results()[0]["stats"]
        if stats["kernel"] != f"lanes/{cpu}":
            print(f"{name:<54}  not run: this CPU lacks it")
            continue
        cycles = stats["seconds"] * hertz / stats["nodes"]
        row(name, hand.seconds / ours.seconds, f"{times(ours, hand)}; {cycles:.2f} cycles a node",
            least={"avx512": 60, "avx2": 32}.get(cpu) if symmetry else None)
    for size in (16, 17):
        sized = (*count, "--set", f"params.n={size}")
        one, two = side_by_side(lambda: bt(*sized), lambda: bt(*sized, threads=2), rounds=21)
        row(f"{size} queens: two threads against one", one.seconds / two.seconds, times(two, one),
            least=1.85)


def yahtzee() -> None:
    with tempfile.NamedTemporaryFile("w") as file:
        games = Path(file.name)
        games.write_text(run(BASELINES / "yahtzee_by_table", 2000).output)
        table, ours = side_by_side(
            lambda: run(BASELINES / "yahtzee_by_table", stdin=games),
            lambda: bt("--problem", "yahtzee", "--input", games, "--format", "text",
                       "--set", "params.style=line"))
    totals = [line.split()[-1] for line in ours.output.splitlines()]
    require(totals == table.output.split(), "the Yahtzee totals differ")
    row("2,000 Yahtzee games: times as fast as the table", table.seconds / ours.seconds,
        times(ours, table), least=100)
    shipped, = side_by_side(lambda: run(BT_RUN, "--config", "yahtzee.yaml", "--format", "json",
                                        "--log-level", "error"), rounds=9)
    row("the shipped game: milliseconds", shipped.seconds * 1e3, most=20)
    row("the shipped game: MB", shipped.results()[0]["stats"]["peak_memory_bytes"] / 1e6, most=20)


def generality() -> None:
    ratios = []
    for name, goal in (("assignment", "best"), ("colourings", "count"), ("golomb", "best"),
                       ("subsets", "best"), ("walks", "count"), ("skolem", "count")):
        hand, ours = side_by_side(
            lambda: run(BASELINES / "generality_by_hand", name),
            lambda: bt("--problem", BASELINES / f"{name}.so", "--goal", goal, "--strategy", "dfs"),
            rounds=15)
        require_same_answer(ours, hand)
        if name == "skolem":
            row("skolem: times as fast as by hand", hand.seconds / ours.seconds,
                times(ours, hand), least=3)
        else:
            ratios.append(ours.seconds / hand.seconds)
            row(f"{name}: times as long as by hand", ratios[-1], times(ours, hand), most=1.03)
    row("those five, by geometric mean", geometric_mean(ratios), most=1)


def lanes() -> None:
    for goal, size in (("first", 29), ("all", 19), ("best", 19)):
        hand, ours = side_by_side(
            lambda: run(BASELINES / "torus_by_hand", goal, size),
            lambda: bt("--problem", BASELINES / "torus.so", "--goal", goal, "--strategy", "dfs",
                       "--set", f"params.n={size}"))
        result = ours.results()[-1]
        answer = result["objective"] if goal == "best" else result["stats"]["solutions"]
        require(str(answer) == hand.answer(), f"the sides disagree on {goal}")
        row(f"{size} queens on a torus, {goal}: times as fast as by hand",
            hand.seconds / ours.seconds, times(ours, hand), least=1)


def library() -> None:
    usual, dearest, timed, latest = map(float, run(BASELINES / "library_costs").output.split())
    row("a tiny bt::solve: microseconds", usual, most=50)
    row("the same under the dearest strategy", dearest, most=50)
    row("the same with a time limit", timed, most=50)
    row("from a stop token to the return: milliseconds", latest, "the latest strategy", most=50)


GROUPS = {"queens": queens, "yahtzee": yahtzee, "generality": generality, "lanes": lanes,
          **families.GROUPS, **puzzles.GROUPS, **long_runs.GROUPS, "reading": reading.reading,
          "sparse-clique": sparse_clique.sparse_clique,
          "library": library, "release": against_release.release,
          "specialists": against_release.specialists,
          "large-globals": large_globals.large_globals,
          "proofs": against_release.proofs, "limit-matrix": limit_matrix.limit_matrix,
          **good_answers.GROUPS, **constraints.GROUPS, **constraints.GROUPS_WITHOUT_DATA,
          "compiling": compiling.compiling,
          "large-flatzinc": large_flatzinc.large_flatzinc, "python": python_costs.python}
WITH_DATA = (*families.GROUPS, *good_answers.GROUPS, *constraints.GROUPS, "sudoku", "ranks",
             "release", "proofs", "specialists")
WITH_ORTOOLS = {**dict.fromkeys(("tsptw", "knapsack", "jobshop"), families.ORTOOLS_PYTHON),
                **dict.fromkeys(("flatten", "cpsat", "roster"), flattening.CPSAT)}

if __name__ == "__main__":
    # A shell's background job ignores Ctrl-C, and would pass that on to the sides that time it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for group in sys.argv[1:]:
        require(group in GROUPS, f"unknown group '{group}'; use {', '.join(GROUPS)}")
    for group in sys.argv[1:] or GROUPS:
        if group in WITH_DATA and not families.have_data():
            print(f"{group}: not run; set BT_DATA to the folder of public instances")
        elif group in WITH_ORTOOLS and not WITH_ORTOOLS[group].exists():
            print(f"{group}: not run; docs/benchmarks.md says how to install OR-Tools")
        else:
            GROUPS[group]()
