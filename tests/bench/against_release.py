"""This build against a build of the last release, on searches that both can do."""

import os
import random
import tempfile
from pathlib import Path

from families import files_of
from measuring import (BT_RUN, DATA, LIMIT, ROUNDS, Run, bt, geometric_mean, require,
                       require_same_answer, row, run, side_by_side, times)

RELEASE = os.environ.get("BT_RELEASE")  # its build folder
QUIET = ("--format", "json", "--log-level", "error", "--threads", "1")

SEARCHES = {
    "the shipped game": "--config yahtzee.yaml",
    "16 queens": "--problem nqueens --set params.n=16 --goal count",
    "13 queens, listed": "--problem nqueens --set params.n=13 --goal all --format text",
    "pentominoes": "--config pentominoes.yaml --goal count",
    "top1465": f"--problem sudoku --input {DATA}/sudoku/top1465.txt",
    "p_hat300-3": f"--problem clique --input {DATA}/clique/p_hat300-3.clq",
    **{f"n40w160, {strategy}": f"--problem tsptw --input {DATA}/tsptw/GendreauDumasExtended/"
       f"n40w160.001.txt --strategy {strategy} --node-limit 1e6"
       for strategy in ("dfs", "memoized", "beam", "best-first", "restarts")},
    "brock200_1, heuristic": f"--problem clique --input {DATA}/clique/brock200_1.clq "
    "--strategy heuristic --set strategy.exact_depth=3",
}


def both_builds(flags: str, rounds: int = 9) -> list[Run]:
    words = [*QUIET, *flags.split()]
    return side_by_side(lambda: run(Path(RELEASE or "") / "bin/bt-run", *words),
                        lambda: run(BT_RUN, *words), rounds=rounds)


def proofs() -> None:
    """Of those that the release finishes within the limit, the one nearest to its allowance."""
    if RELEASE is None:
        print("proofs: not run; set BT_RELEASE to the build folder of the last release")
        return
    shares, ratios = {}, []
    for family in ("clique", "tsptw", "knapsack"):
        for file in dict.fromkeys(files_of(family)):
            flags = f"--problem {family} --input {file} --time-limit {LIMIT}"
            old = run(Path(RELEASE) / "bin/bt-run", *QUIET, *flags.split())
            if any(result["status"] != "optimal" for result in old.results()):
                continue
            old, new = both_builds(flags, rounds=ROUNDS)
            require_same_answer(old, new)
            shares[file.name] = new.seconds / (1.3 * old.seconds + 0.05)
            ratios += [new.seconds / old.seconds] if old.seconds > 0.1 else []
    worst = max(shares, key=shares.__getitem__)
    row("proofs: share of 1.3 times the release plus 50 ms", shares[worst], worst, most=1)
    row("proofs over 0.1 s: times as long as the release", geometric_mean(ratios),
        f"{len(ratios)} of {len(shares)} files")


def release() -> None:
    if RELEASE is None:
        print("release: not run; set BT_RELEASE to the build folder of the last release")
        return
    for name, flags in SEARCHES.items():
        old, new = both_builds(flags)
        require_same_answer(old, new)
        row(f"{name}: times as long as the release", new.seconds / old.seconds, times(new, old))


def correlated_knapsacks() -> None:
    """2,000 items of up to 100,000. Each figure is the slowest of ten instances."""
    for name, most in (("even weights, an odd capacity", 0.1), ("weight = profit + 10,000", 0.5)):
        slowest = 0.0
        for seed in range(10):
            numbers = random.Random(seed).choices(range(1, 100_001), k=2000)
            items = [(n + n % 2, n + n % 2) if "even" in name else (n, n + 10_000) for n in numbers]
            capacity = sum(weight for _, weight in items) * (seed + 1) // 11 | 1
            with tempfile.NamedTemporaryFile("w") as file:
                Path(file.name).write_text(f"2000 {capacity}\n" + "".join(
                    f"{profit} {weight}\n" for profit, weight in items))
                ran = bt("--problem", "knapsack", "--input", file.name, "--time-limit", 5)
            require(ran.results()[0]["status"] == "optimal", f"{name}: {seed} is not proved")
            slowest = max(slowest, ran.seconds)
        row(f"knapsack, {name}: seconds", slowest, most=most)


def specialists() -> None:
    """The jobs on which a program that does nothing else was faster than the release."""
    correlated_knapsacks()
    if RELEASE is None:
        print("specialists: not run; set BT_RELEASE to the build folder of the last release")
        return
    for problem, file, least in (
            ("sudoku", "top1465.txt", 1.25), ("clique", "gen200_p0.9_44.clq", 4),
            ("clique", "p_hat700-2.clq", 2),
            ("knapsack", "jooken/n_400_c_1000000_g_6_f_0.1_eps_0.01_s_100.in", 2.5)):
        old, new = both_builds(f"--problem {problem} --input {DATA / problem / file}")
        require_same_answer(old, new)
        row(f"{file[:26]}: times as fast as the release", old.seconds / new.seconds,
            times(new, old), least=least)
    speeds = {}
    for graph in dict.fromkeys(files_of("clique")):
        flags = f"--problem clique --input {graph} --time-limit {LIMIT}"
        old, new = both_builds(flags, rounds=1)
        if old.seconds < 0.5:
            # The shortest runs are mostly start-up, and the least of many noisy figures is too low.
            old, new = both_builds(flags, rounds=101 if old.seconds < 0.1 else 9)
        if old.results()[0]["status"] == "optimal":
            require_same_answer(old, new)
            speeds[graph.name] = old.seconds / new.seconds
            print(f"  {graph.name:<52}{speeds[graph.name]:9.2f}  {times(new, old)}", flush=True)
    slowest = min(speeds, key=speeds.__getitem__)
    row("clique: times as fast as the release, at least", speeds[slowest], slowest, least=1)
    row("the same by geometric mean", geometric_mean(list(speeds.values())), f"{len(speeds)} files")
