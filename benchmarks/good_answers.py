"""How near `auto` comes to the best known values, where no proof is in reach."""

from dataclasses import dataclass
from statistics import mean, median

from measuring import BASELINES, DATA, LIMIT, ROUNDS, TEST_PLUGINS, bt, require, row, run

SEEDS = range(1, ROUNDS + 1)
FLOW_SHOPS = {"ta051": (1539989115, 3850), "ta052": (691823909, 3704), "ta053": (655816003, 3640)}


@dataclass(frozen=True)
class Case:
    name: str
    flags: tuple[object, ...]
    known: float
    sign: int = 1  # less is better, times this


def from_files(folder: str, problem: object, names: str = "", sign: int = 1) -> list[Case]:
    rows = [line.split("\t") for line in (DATA / folder / "expected.tsv").read_text().splitlines()]
    return [Case(name, ("--problem", problem, "--input", DATA / folder / name), float(value), sign)
            for name, value, *_ in rows[1:] if not names or name in names.split()]


def families() -> dict[str, list[Case]]:
    return {
        "tsptw-wide": from_files("tsptw-wide", "tsptw"),
        "flow shop": [Case(name, ("--problem", TEST_PLUGINS / "plain_flowshop.so", "--set",
                                  f"params.seed={seed}"), known)
                      for name, (seed, known) in FLOW_SHOPS.items()],
        "job shop": from_files("jobshop", TEST_PLUGINS / "plain_jobshop.so",
                               "ft10 la16 la21 la24 orb01"),
        "colouring": from_files("colouring", BASELINES / "plain_colouring.so", "le450_5a.col"),
        "clique": from_files("clique", "clique", "C250.9.clq", sign=-1),
    }


def value(case: Case, seed: int) -> float:
    """With no solution it is the worst there is. A run stops once it has the best known value."""
    result = bt(*case.flags, "--set", f"limits.target={case.known}", "--time-limit", LIMIT,
                "--set", f"seed={seed}").results()[0]
    require(result["bound"] is None or case.sign * result["bound"] <= case.sign * case.known,
            f"the bound on {case.name} is false")
    return case.sign * float("inf") if result["objective"] is None else float(result["objective"])


def typical(case: Case) -> float:
    return median(value(case, seed) for seed in SEEDS)


def gap(case: Case, found: float) -> float:
    return 100 * case.sign * (found - case.known) / case.known


def gaps() -> None:
    cases = families()
    for family in ("tsptw-wide", "flow shop", "job shop"):
        each = [gap(case, typical(case)) for case in cases[family]]
        row(f"{family}: mean gap, %", mean(each), " ".join(f"{one:.2f}" for one in each))
        if family == "tsptw-wide":
            row(f"{family}: worst gap, %", max(each))
    by_hand = [median(float(run(BASELINES / "iterated_greedy", seed, LIMIT, turn).output)
                      for turn in SEEDS) / known - 1 for seed, known in FLOW_SHOPS.values()]
    row("flow shop: mean gap of iterated greedy by hand, %", 100 * mean(by_hand))
    row("le450_5a: colours", typical(cases["colouring"][0]))
    row("C250.9: clique", typical(cases["clique"][0]))


GROUPS = {"gaps": gaps}
