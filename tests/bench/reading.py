"""The rows that show reading to be linear."""

import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from measuring import bt, row, side_by_side


def numbers(count: int, columns: int, below: int, prefix: str = "") -> str:
    pick = random.Random(1)
    return "".join(" ".join(f"{prefix}{n}" for n in pick.sample(range(below), columns)) + "\n"
                   for _ in range(count))


INPUTS: dict[str, Callable[[int], str]] = {
    "knapsack": lambda count: f"{count} 1000\n" + numbers(count, 2, 10**6),
    "clique": lambda count: numbers(count, 2, 4096),
    "exact-cover": lambda count: (" ".join(f"i{n}" for n in range(count // 10)) + "\n"
                                  + numbers(count, 4, count // 10, "i")),
    "sudoku": lambda count: ("0" * 81 + "\n") * (count // 10),
    "yahtzee": lambda count: "1 2 3 4 6\n" * 13 * (count // 100),
}


def reading() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder) / "small", Path(folder) / "large"
        for problem, make in INPUTS.items():
            small.write_text(make(100_000))
            large.write_text(make(1_000_000))
            read = ("--problem", problem, "--node-limit", 0, "--input")
            runs = side_by_side(lambda: bt(*read, small), lambda: bt(*read, large))
            peaks = [one.results()[-1]["stats"]["peak_memory_bytes"] for one in runs]
            row(f"{problem}: times as long for ten times the input",
                runs[1].seconds / runs[0].seconds, f"{peaks[1] / peaks[0]:.1f} times the memory")
