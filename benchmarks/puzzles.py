"""Exact cover against dancing links, the 15-puzzle against IDA*, and Sudoku against qqwing."""

import itertools
import tempfile
from functools import partial
from pathlib import Path

from measuring import (BASELINES, DATA, ROOT, TEST_PLUGINS, bt, require_same_answer, row, run,
                       side_by_side, times)


def dominoes(rows: int, columns: int) -> str:
    cells = list(itertools.product(range(rows), range(columns)))
    options = [f"{r},{c} {r + down},{c + across}" for r, c in cells
               for down, across in ((0, 1), (1, 0)) if r + down < rows and c + across < columns]
    return "\n".join([" ".join(f"{r},{c}" for r, c in cells), *options])


def queens_matrix(size: int) -> str:
    lines = [f"{kind}{index}" for kind in "rc" for index in range(size)]
    diagonals = [f"{kind}{index}" for kind in "ab" for index in range(2 * size - 1)]
    return "\n".join([" ".join([*lines, "|", *diagonals]),
                      *(f"r{r} c{c} a{r + c} b{r - c + size - 1}"
                        for r in range(size) for c in range(size))])


def langford(pairs: int) -> str:
    items = [f"p{pair}" for pair in range(1, pairs + 1)] + [f"s{s}" for s in range(2 * pairs)]
    return "\n".join([" ".join(items), *(f"p{pair} s{s} s{s + pair + 1}"
                                         for pair in range(1, pairs + 1)
                                         for s in range(2 * pairs - pair - 1))])


def latin_squares(size: int) -> str:
    """Those whose first row is in order, and whose second starts with the second symbol."""
    span = range(size)
    items = [f"{kind}{a},{b}" for kind in "prc" for a in span for b in span]
    return "\n".join([" ".join(items), *(f"p{r},{c} r{r},{v} c{c},{v}"
                                         for r in span for c in span for v in span
                                         if (r or v == c) and (c or r > 1 or v == r))])


def exact_cover() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = sorted(DATA.glob("exact-cover/knuth/*.dlx")) or [ROOT / "configs/pentominoes.dlx"]
        for name, text in (("dominoes-8x8", dominoes(8, 8)), ("queens-13", queens_matrix(13)),
                           ("langford-12", langford(12)), ("latin-6", latin_squares(6))):
            files.append(Path(folder) / name)
            files[-1].write_text(text)
        for file in files:
            count = ("--problem", "exact-cover", "--input", file, "--goal", "count")
            links, ours, dfs = side_by_side(lambda: run(BASELINES / "dancing_links", file),
                                            lambda: bt(*count),
                                            lambda: bt(*count, "--strategy", "dfs"))
            require_same_answer(links, ours, dfs)
            if links.seconds >= 0.1:
                row(f"{file.stem}: times as fast as dancing links", links.seconds / ours.seconds,
                    f"{times(ours, links)}; dfs alone {links.seconds / dfs.seconds:.2f}")


def sudoku() -> None:
    for name in ("top1465.txt", "17clue_2000.txt"):
        with tempfile.NamedTemporaryFile("w") as file:
            puzzles = Path(file.name)  # qqwing would read the digits of a comment as cells
            puzzles.write_text("".join(
                line + "\n" for line in (DATA / "sudoku" / name).read_text().splitlines()
                if len(line) == 81 and not line.startswith("#")))
            theirs, ours = side_by_side(
                lambda: run("qqwing", "--solve", "--one-line", stdin=puzzles),
                lambda: bt("--problem", "sudoku", "--input", puzzles, "--format", "text",
                           "--set", "params.style=line"), rounds=9)
        require_same_answer(theirs, ours)
        row(f"{name}: times as fast as qqwing", theirs.seconds / ours.seconds,
            times(ours, theirs))


def sliding() -> None:
    """Three of the puzzles of Korf (1985), through examples/cpp/sliding.cpp."""
    for tiles in ("5 12 10 7 15 11 14 0 8 2 1 13 3 4 9 6", "12 11 15 3 8 0 4 2 6 13 9 5 14 1 10 7",
                  "13 11 8 9 0 15 7 10 4 3 6 14 5 12 2 1"):
        with tempfile.NamedTemporaryFile("w") as file:
            board = Path(file.name)
            board.write_text(tiles)
            solve = partial(bt, "--problem", TEST_PLUGINS / "example_sliding.so", "--input", board)
            hand, auto, alone, shared = side_by_side(
                partial(run, BASELINES / "sliding_by_hand", stdin=board), solve,
                partial(solve, "--strategy", "deepening"),
                partial(solve, "--strategy", "deepening", "--threads", 2))
        require_same_answer(hand, auto, alone, shared)
        name = f"{hand.answer()} moves"
        row(f"{name}, auto: times as long as by hand", auto.seconds / hand.seconds,
            times(auto, hand))
        row(f"{name}, deepening: times as long as by hand", alone.seconds / hand.seconds,
            times(alone, hand))
        row(f"{name}, deepening: times as fast on two threads", alone.seconds / shared.seconds,
            times(shared, alone))
