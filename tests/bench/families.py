"""The rows that use public instances: clique, tsptw and knapsack."""

import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from measuring import (BASELINES, DATA, LIMIT, ROOT, Run, bt, geometric_mean, require,
                       require_same_answer, row, run, side_by_side, times)

ORTOOLS_PYTHON = Path(os.environ.get("BT_ORTOOLS_PYTHON", ROOT / "build/ortools/bin/python"))
LONG_ENOUGH = 0.2  # seconds that the other side needs for an instance to count
STRATEGIES = ("dfs", "memoized", "beam", "best-first")


def have_data() -> bool:
    return (DATA / "clique/expected.tsv").exists()


def files_of(family: str) -> list[Path]:
    rows = (DATA / family / "expected.tsv").read_text().splitlines()[1:]
    return [DATA / family / line.split("\t")[0] for line in rows]


@cache
def solve(family: str, file: Path, strategy: str = "auto", limit: float = LIMIT) -> Run:
    """The time to a proof on one thread, or the limit."""
    ours = bt("--problem", family, "--input", file, "--strategy", strategy, "--time-limit", limit)
    ours.timed_out = any(result["status"] != "optimal" for result in ours.results())
    ours.seconds = limit if ours.timed_out else ours.seconds
    return ours


def compare(family: str, rival: str, solve_rival: Callable[[Path], Run], target: float) -> None:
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
        f"{len(ratios)} files, limit {LIMIT:g} s", least=target)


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
    compare("clique", "cliquer", cliquer, 20)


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
    row("clique: times as long as by hand", geometric_mean(ratios), f"{len(ratios)} files",
        most=1.05)


def with_ortools(family: str, file: Path) -> Run:
    script = Path(__file__).with_name("with_ortools.py")
    seconds, value = run(ORTOOLS_PYTHON, script, family, file, LIMIT).output.split()
    return Run(float(seconds), value, timed_out=value == "none")


def against_ortools(family: str, rival: str, target: float) -> None:
    compare(family, rival, lambda file: with_ortools(family, file), target)


def beam() -> None:
    file = DATA / "tsptw/GendreauDumasExtended/n40w160.001.txt"
    search = ("--problem", "tsptw", "--input", file, "--strategy", "beam")
    one, two = side_by_side(lambda: bt(*search), lambda: bt(*search, threads=2))
    require_same_answer(one, two)
    row("beam: two threads against one", one.seconds / two.seconds, times(two, one), least=1.6)
    row("beam: million expansions a second, one thread",
        one.results()[0]["stats"]["expansions"] / one.seconds / 1e6, file.name)


def limits() -> None:
    hard = ("--problem", "tsptw", "--input", DATA / "tsptw/AFG/rbg050a.tw")
    for strategy in (*STRATEGIES, "auto"):
        search = (*hard, "--strategy", strategy)
        tight = bt(*search, "--memory-limit", "200MiB", "--time-limit", 2 * LIMIT, threads=2)
        row(f"{strategy}: peak MiB at a limit of 200",
            tight.results()[0]["stats"]["peak_memory_bytes"] / 2**20, most=220)
        row(f"{strategy}: seconds at a limit of 5",
            bt(*search, "--time-limit", 5, threads=2).seconds, most=5.3)


def auto() -> None:
    limit = LIMIT / 10
    for family in ("knapsack", "tsptw", "clique"):
        means = {name: geometric_mean([solve(family, file, name, limit).seconds
                                       for file in files_of(family)])
                 for name in (*STRATEGIES, "auto")}
        allowed = 2 * min(means[name] for name in STRATEGIES) + 0.05
        detail = ", ".join(f"{name} {mean * 1e3:.0f}" for name, mean in means.items())
        row(f"{family}: ms under auto, limit {limit:g} s", means["auto"] * 1e3, detail,
            most=round(allowed * 1e3))


GROUPS: dict[str, Callable[[], None]] = {
    "clique": clique,
    "clique-by-hand": clique_by_hand,
    "tsptw": lambda: against_ortools("tsptw", "CP-SAT", 20),
    "knapsack": lambda: against_ortools("knapsack", "OR-Tools", 5),
    "beam": beam,
    "limits": limits,
    "auto": auto,
}
