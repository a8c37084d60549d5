"""How near `auto` comes to the best known values, where no proof is in reach."""

import random
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean, median
from typing import Any, Optional

from measuring import BASELINES, DATA, LIMIT, ROUNDS, bt, require, row, run

SEEDS = range(1, ROUNDS + 1)
FLOW_SHOPS = {"ta051": (1539989115, 3850), "ta052": (691823909, 3704), "ta053": (655816003, 3640)}
STRATEGIES = ("dfs", "memoized", "heuristic", "beam", "best-first", "restarts", "discrepancy",
              "improve")
SEEDED = ("restarts", "improve")


@dataclass(frozen=True)
class Case:
    name: str
    flags: tuple[object, ...]
    known: Optional[float] = None
    sign: int = 1  # less is better, times this


def from_files(folder: str, problem: object, names: str = "", sign: int = 1) -> list[Case]:
    rows = [line.split("\t") for line in (DATA / folder / "expected.tsv").read_text().splitlines()]
    return [Case(name, ("--problem", problem, "--input", DATA / folder / name), float(value), sign)
            for name, value, *_ in rows[1:] if not names or name in names.split()]


def families() -> dict[str, list[Case]]:
    return {
        "tsptw-wide": from_files("tsptw-wide", "tsptw"),
        "flow shop": [Case(name, ("--problem", BASELINES / "plain_flowshop.so", "--set",
                                  f"params.seed={seed}"), known)
                      for name, (seed, known) in FLOW_SHOPS.items()],
        "job shop": from_files("jobshop", BASELINES / "plain_jobshop.so",
                               "ft10 la16 la21 la24 orb01"),
        "colouring": from_files("colouring", BASELINES / "plain_colouring.so", "le450_5a.col"),
        "clique": from_files("clique", "clique", "C250.9.clq", sign=-1),
        "roster": [Case("28 days", ("--problem", BASELINES / "plain_roster.so"))],
    }


@cache
def value(case: Case, strategy: str = "auto", limit: float = LIMIT, seed: int = 1) -> float:
    """With no solution it is the worst there is. A run stops once it has the best known value."""
    target = () if case.known is None else ("--set", f"limits.target={case.known}")
    result = bt(*case.flags, *target, "--strategy", strategy, "--time-limit", limit,
                "--set", f"seed={seed}").results()[0]
    require(case.known is None or result["bound"] is None
            or case.sign * result["bound"] <= case.sign * case.known,
            f"{strategy} gives a false bound on {case.name}")
    return case.sign * float("inf") if result["objective"] is None else float(result["objective"])


def typical(case: Case, strategy: str = "auto", limit: float = LIMIT) -> float:
    seeds = SEEDS if strategy in ("auto", *SEEDED) else SEEDS[:1]
    return median(value(case, strategy, limit, seed) for seed in seeds)


def gap(case: Case, found: float) -> float:
    assert case.known is not None
    return 100 * case.sign * (found - case.known) / case.known


def gaps() -> None:
    cases = families()
    for family, most in (("tsptw-wide", 0.5), ("flow shop", 1.5), ("job shop", 0.7)):
        each = [gap(case, typical(case)) for case in cases[family]]
        row(f"{family}: mean gap, %", mean(each), " ".join(f"{one:.2f}" for one in each), most=most)
        if family == "tsptw-wide":
            row(f"{family}: worst gap, %", max(each), most=2)
    by_hand = [median(float(run(BASELINES / "iterated_greedy", seed, LIMIT, turn).output)
                      for turn in SEEDS) / known - 1 for seed, known in FLOW_SHOPS.values()]
    row("flow shop: mean gap of iterated greedy by hand, %", 100 * mean(by_hand))
    row("le450_5a: colours", typical(cases["colouring"][0]), most=5)
    row("C250.9: clique", typical(cases["clique"][0]), least=44)


def auto_against_each() -> None:
    """The single strategies have a quarter of the time."""
    for family, cases in families().items():
        ours = mean(case.sign * typical(case) for case in cases)
        theirs = {strategy: mean(case.sign * typical(case, strategy, LIMIT / 4) for case in cases)
                  for strategy in STRATEGIES}
        best = min(theirs, key=theirs.__getitem__)
        row(f"{family}: % by which auto is worse than the best", 100 * (ours - theirs[best])
            / abs(theirs[best]), f"{abs(ours):g} against {abs(theirs[best]):g} by {best}", most=0)


def with_changed_windows(text: str, seed: int) -> str:
    """Moves 2% of the windows, either way, by up to a quarter of their width."""
    numbers = text.split()
    size = int(numbers[0])
    pick = random.Random(seed)
    for node in pick.sample(range(1, size), max(1, size // 50)):
        at = 1 + size * size + 2 * node
        opens, closes = int(numbers[at]), int(numbers[at + 1])
        shift = max(-opens, round((closes - opens) * pick.uniform(-0.25, 0.25)))
        numbers[at:at + 2] = [str(opens + shift), str(closes + shift)]
    rows = [numbers[1 + size * node:][:size] for node in range(size)]
    rows += [numbers[1 + size * size + 2 * node:][:2] for node in range(size)]
    return "\n".join([numbers[0], *map(" ".join, rows)]) + "\n"


def warm_start() -> None:
    """The aim is within 0.5% of the old result, or of a cold start's if that is worse."""
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        start, changed = Path(folder) / "start", Path(folder) / "changed"
        for name in ("n100w160.001.txt", "n150w140.002.txt", "n200w120.001.txt"):
            file = DATA / "tsptw-wide" / name
            old = bt("--problem", "tsptw", "--input", file, "--time-limit", LIMIT)
            start.write_text(old.output)
            changed.write_text(with_changed_windows(file.read_text(), 1))

            def solve(*more: object) -> dict[str, Any]:
                return bt("--problem", "tsptw", "--input", changed, "--time-limit", LIMIT,
                          *more).results()[0]

            good = 1.005 * max(old.results()[0]["objective"], solve()["objective"])
            cold, warm = (median(solve("--set", f"limits.target={good:.2f}", "--set",
                                       f"seed={seed}", *more)["stats"]["seconds"] for seed in SEEDS)
                          for more in ((), ("--start", start)))
            ratios.append(cold / warm)
    row("a warm start: times as fast as a cold one", median(ratios),
        " ".join(f"{ratio:.0f}" for ratio in ratios), least=5)


GROUPS = {"gaps": gaps, "auto-against-each": auto_against_each, "warm-start": warm_start}
