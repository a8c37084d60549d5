"""This build against a build of the last release, on searches that both can do."""

import os
from pathlib import Path

from measuring import BT_RUN, DATA, Run, require_same_answer, row, run, side_by_side, times

RELEASE = os.environ.get("BT_RELEASE")  # its build folder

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
    words = ["--format", "json", "--log-level", "error", "--threads", "1", *flags.split()]
    return side_by_side(lambda: run(Path(RELEASE or "") / "bin/bt-run", *words),
                        lambda: run(BT_RUN, *words), rounds=rounds)


def release() -> None:
    if RELEASE is None:
        print("release: not run; set BT_RELEASE to the build folder of the last release")
        return
    for name, flags in SEARCHES.items():
        old, new = both_builds(flags)
        require_same_answer(old, new)
        row(f"{name}: times as long as the release", new.seconds / old.seconds, times(new, old))
