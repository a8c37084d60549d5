"""This build against a build of the last release, on searches that both can do."""

import os
from pathlib import Path

from families import files_of
from measuring import (BT_RUN, DATA, LIMIT, ROUNDS, Run, geometric_mean, require_same_answer, row,
                       run, side_by_side, times)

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
