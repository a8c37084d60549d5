"""Prints each speed figure beside its target. Arguments name the groups to run; default: all."""

import sys
import tempfile
from pathlib import Path

import families
import long_runs
import puzzles
import reading
from measuring import (BASELINES, BT_RUN, bt, require, require_same_answer, row, run, side_by_side,
                       times)


def queens() -> None:
    count = ("--problem", "nqueens", "--set", "params.n=16", "--goal", "count")
    hand, = side_by_side(lambda: run(BASELINES / "queens_by_hand", 16), rounds=2)
    for cpu, target in (("avx512", 60), ("avx2", 32), ("baseline", None)):
        ours, = side_by_side(lambda: bt(*count, cpu=cpu))
        require_same_answer(ours, hand)
        name = f"16 queens, {cpu}: times as fast as by hand"
        if ours.results()[0]["stats"]["kernel"] == f"lanes/{cpu}":
            row(name, hand.seconds / ours.seconds, times(ours, hand), least=target)
        else:
            print(f"{name:<54}  not run: this CPU lacks it")
    plain, = side_by_side(lambda: bt(*count, "--set", "params.symmetry=false"))
    require_same_answer(plain, hand)
    row("16 queens without symmetry: times as fast as by hand", hand.seconds / plain.seconds,
        times(plain, hand))
    one, two = side_by_side(lambda: bt(*count), lambda: bt(*count, threads=2), rounds=9)
    row("16 queens: two threads against one", one.seconds / two.seconds, times(two, one),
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
    for name, goal in (("assignment", "best"), ("colourings", "count"), ("skolem", "count")):
        hand, ours = side_by_side(
            lambda: run(BASELINES / "generality_by_hand", name),
            lambda: bt("--problem", BASELINES / f"{name}.so", "--goal", goal, "--strategy", "dfs"),
            rounds=5)
        require_same_answer(ours, hand)
        if name == "skolem":
            row("skolem: times as fast as by hand", hand.seconds / ours.seconds,
                times(ours, hand), least=3)
        else:
            row(f"{name}: times as long as by hand", ours.seconds / hand.seconds,
                times(ours, hand), most=1.05)


GROUPS = {"queens": queens, "yahtzee": yahtzee, "generality": generality, **families.GROUPS,
          **puzzles.GROUPS, **long_runs.GROUPS, "reading": reading.reading}

if __name__ == "__main__":
    for group in sys.argv[1:]:
        require(group in GROUPS, f"unknown group '{group}'; use {', '.join(GROUPS)}")
    for group in sys.argv[1:] or GROUPS:
        if group in (*families.GROUPS, "sudoku", "ranks") and not families.have_data():
            print(f"{group}: not run; set BT_DATA to the folder of public instances")
        else:
            GROUPS[group]()
