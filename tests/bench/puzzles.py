"""The rows for exact cover, Sudoku, large boards of queens, and streaming."""

import itertools
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from measuring import (BASELINES, BT_RUN, DATA, ROOT, bt, require, require_same_answer, row, run,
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
                    f"{times(ours, links)}; dfs alone {links.seconds / dfs.seconds:.2f}",
                    least=5 if file.stem in ("pentominoes", "pentominoes-6x10") else 1)
        files[-1].write_text(dominoes(12, 12))
        tilings = bt("--problem", "exact-cover", "--input", files[-1], "--goal", "count",
                     "--strategy", "memoized")
        row("12 x 12 domino tilings: seconds", tilings.seconds, tilings.answer(), most=5)


def sudoku() -> None:
    for name, target in (("top1465.txt", 20), ("17clue_2000.txt", 10)):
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
            times(ours, theirs), least=target)


def large_boards() -> None:
    slowest = (0.0, "")
    for size, seed in itertools.product((*range(4, 301), 500, 1000), range(1, 6)):
        ours = bt("--problem", "nqueens", "--set", f"params.n={size}", "--set", f"seed={seed}")
        columns = ours.results()[0]["solution"]["data"]["columns"]
        require(all(len({column + slope * r for r, column in enumerate(columns)}) == size
                    for slope in (-1, 0, 1)), f"the board of {size} is wrong")
        slowest = max(slowest, (ours.seconds, f"n = {size}, seed {seed}"))
    row("a first board of queens: most seconds", *slowest, most=2)


def streaming() -> None:
    puzzle = "".join(character for line in (ROOT / "configs/sudoku-puzzle.txt").read_text()
                     .splitlines() if not line.startswith("#")
                     for character in line if character in ".123456789")
    for name, command, lines in (
            ("a million Sudokus", f'yes {puzzle} | head -1000000 | "$0" --problem sudoku --input -',
             1000000),
            ("all of 14 queens", '"$0" --problem nqueens --set params.n=14 --goal all', 365597)):
        tail = subprocess.check_output(
            ["sh", "-c", command + " --format json --log-level error | sed -n '$=;$p'", BT_RUN],
            text=True).split("\n")
        require(int(tail[0]) == lines, f"{name}: lines are missing")
        peak = int(tail[1].partition('"peak_memory_bytes": ')[2].partition(",")[0])
        row(f"{name}: MB", peak / 1e6, most=50)


GROUPS: dict[str, Callable[[], None]] = {
    "exact-cover": exact_cover,
    "sudoku": sudoku,
    "large-boards": large_boards,
    "streaming": streaming,
}
