"""Prints the figures of docs/benchmarks.md. Arguments name the groups to run; default: all."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import challenge
import constraints
import families
import flattening
import good_answers
import large_cp_model
import large_flatzinc
import large_globals
import limit_matrix
import linear_models
import plans
import puzzles
import python_costs
from measuring import (BASELINES, bt, geometric_mean, require, require_same_answer, row, run,
                       side_by_side, times)


def queens() -> None:
    count = ("--problem", "nqueens", "--set", "params.n=16", "--goal", "count")
    rows = [(cpu, symmetry) for symmetry in (True, False) for cpu in ("avx512", "avx2", "baseline")]
    hand, *runs = side_by_side(
        lambda: run(BASELINES / "queens_by_hand", 16),
        *(partial(bt, *count, "--set", f"params.symmetry={symmetry}", cpu=cpu)
          for cpu, symmetry in rows))
    for (cpu, symmetry), ours in zip(rows, runs):
        require_same_answer(ours, hand)
        name = f"16 queens, {cpu}{'' if symmetry else ', no symmetry'}: times as fast"
        if ours.results()[0]["stats"]["kernel"] == f"lanes/{cpu}":
            row(name, hand.seconds / ours.seconds, times(ours, hand))
        else:
            print(f"{name:<54}  not run: this CPU lacks it")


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
        times(ours, table))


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
                times(ours, hand))
        else:
            ratios.append(ours.seconds / hand.seconds)
            row(f"{name}: times as long as by hand", ratios[-1], times(ours, hand))
    row("those five, by geometric mean", geometric_mean(ratios))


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
            hand.seconds / ours.seconds, times(ours, hand))


GROUPS_WITH_DATA = {**families.GROUPS, **good_answers.GROUPS, **constraints.GROUPS,
                    "sudoku": puzzles.sudoku, **linear_models.GROUPS, **plans.GROUPS,
                    **challenge.GROUPS}
GROUPS = {"queens": queens, "yahtzee": yahtzee, "generality": generality, "lanes": lanes,
          "exact-cover": puzzles.exact_cover, "sliding": puzzles.sliding,
          **GROUPS_WITH_DATA, "roster": constraints.roster,
          "large-flatzinc": large_flatzinc.large_flatzinc, "python": python_costs.python,
          "limit-matrix": limit_matrix.limit_matrix, "large-globals": large_globals.large_globals,
          "scaling": large_globals.scaling,
          "conflicts": python_costs.conflicts, "large-cp-model": large_cp_model.large_cp_model}
WITH_ORTOOLS = {**dict.fromkeys(("tsptw", "knapsack", "jobshop"), families.ORTOOLS_PYTHON),
                **dict.fromkeys(("cpsat", "roster"), flattening.CPSAT)}

if __name__ == "__main__":
    for group in sys.argv[1:]:
        require(group in GROUPS, f"unknown group '{group}'; use {', '.join(GROUPS)}")
    for group in sys.argv[1:] or GROUPS:
        if group in GROUPS_WITH_DATA and not families.have_data():
            print(f"{group}: not run; set BT_DATA to the folder of public instances")
        elif group in WITH_ORTOOLS and not WITH_ORTOOLS[group].exists():
            print(f"{group}: not run; docs/benchmarks.md says how to install OR-Tools")
        else:
            GROUPS[group]()
