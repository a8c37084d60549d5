"""The rows that use public instances: clique, tsptw and knapsack."""

import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from measuring import (BASELINES, DATA, LIMIT, ROOT, Run, bt, geometric_mean, require,
                       require_same_answer, row, run, side_by_side)

ORTOOLS_PYTHON = Path(os.environ.get("BT_ORTOOLS_PYTHON", ROOT / "build/peers/bin/python"))
LONG_ENOUGH = 0.2  # seconds that the other side needs for an instance to count


def have_data() -> bool:
    return (DATA / "clique/expected.tsv").exists()


def files_of(family: str) -> list[Path]:
    rows = (DATA / family / "expected.tsv").read_text().splitlines()[1:]
    return [DATA / family / line.split("\t")[0] for line in rows]


@cache
def solve(family: str, file: Path) -> Run:
    """The time to a proof on one thread, or the limit."""
    ours = bt("--problem", family, "--input", file, "--time-limit", LIMIT)
    ours.timed_out = any(result["status"] != "optimal" for result in ours.results())
    ours.seconds = LIMIT if ours.timed_out else ours.seconds
    return ours


def compare(family: str, rival: str, solve_rival: Callable[[Path], Run]) -> None:
    ratios = []
    for file in files_of(family):
        theirs = solve_rival(file)
        if theirs.seconds < LONG_ENOUGH:
            continue
        ours = solve(family, file)
        if not ours.timed_out and not theirs.timed_out:
            require(abs(float(ours.answer()) - float(theirs.answer())) < 1e-6,
                    f"{rival} disagrees on {file.name}")
        ratios.append(theirs.seconds / ours.seconds)
    row(f"{family}: times as fast as {rival}", geometric_mean(ratios),
        f"{len(ratios)} files, limit {LIMIT:g} s")


def cliquer(file: Path) -> Run:
    theirs = run("cliquer", "-q", "-q", "-u", as_text(file), limit=LIMIT)
    theirs.output = theirs.output.partition("size=")[2].partition(",")[0]
    return theirs


@cache
def scratch() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory()


@cache
def as_text(file: Path) -> Path:
    """A graph as DIMACS text, which the other sides read."""
    if file.suffix != ".b":
        return file
    length, _, rest = file.read_bytes().partition(b"\n")
    size = int(rest.partition(b"p edge")[2].split()[0])
    matrix, edges, start = rest[int(length):], [], 0
    for a in range(size):
        edges += [f"e {a + 1} {b + 1}\n" for b in range(a)
                  if matrix[start + b // 8] >> (7 - b % 8) & 1]
        start += a // 8 + 1
    text = Path(scratch().name) / (file.name + ".txt")
    text.write_text(f"p edge {size} {len(edges)}\n" + "".join(edges))
    return text


def clique() -> None:
    require(shutil.which("cliquer") is not None, "cliquer is not installed")
    compare("clique", "cliquer", cliquer)


def clique_by_hand() -> None:
    """Files that bt does not prove within the limit are left out: both sides would time out."""
    ratios = []
    for file in files_of("clique"):
        if solve("clique", file).timed_out or solve("clique", file).seconds < LONG_ENOUGH / 2:
            continue
        hand, ours = side_by_side(lambda: run(BASELINES / "clique_by_hand", as_text(file)),
                                  lambda: bt("--problem", "clique", "--input", as_text(file)))
        require_same_answer(ours, hand)
        if hand.seconds >= LONG_ENOUGH:
            ratios.append(ours.seconds / hand.seconds)
    row("clique: times as long as by hand", geometric_mean(ratios), f"{len(ratios)} files")


def with_ortools(family: str, file: Path) -> Run:
    script = Path(__file__).with_name("with_ortools.py")
    seconds, value = run(ORTOOLS_PYTHON, script, family, file, LIMIT).output.split()
    return Run(float(seconds), value, timed_out=value == "none")


def against_ortools(family: str, rival: str) -> None:
    compare(family, rival, lambda file: with_ortools(family, file))


GROUPS: dict[str, Callable[[], None]] = {
    "clique": clique,
    "clique-by-hand": clique_by_hand,
    "tsptw": lambda: against_ortools("tsptw", "CP-SAT"),
    "knapsack": lambda: against_ortools("knapsack", "OR-Tools"),
}
