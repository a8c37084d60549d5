"""Every strategy on every shipped plugin, at a tenth of its largest input, under tight limits."""

import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measuring import BT_RUN, require, row

STRATEGIES = ("auto", "dfs", "memoized", "heuristic", "beam", "best-first", "restarts",
              "discrepancy", "improve")
SECONDS, MIB = 0.5, 100
pick = random.Random(1)


def knapsack() -> str:
    weights = [pick.randrange(1, 10**6) for _ in range(100_000)]
    return f"{len(weights)} {sum(weights) // 2}\n" + "".join(f"{w} {w + 10**5}\n" for w in weights)


def tsptw(size: int) -> str:
    rows = [" ".join(str(pick.randrange(1, 100)) for _ in range(size)) for _ in range(size)]
    return "\n".join([str(size), *rows, *["0 100000"] * size])


def clique(size: int, density: float) -> str:
    return "".join(f"{a} {b}\n" for a in range(size) for b in range(a) if pick.random() < density)


def cover(items: int, options: int, each: int) -> str:
    rows = [range(items), *([item] for item in range(items)),
            *(pick.sample(range(items), each) for _ in range(options - items))]
    return "".join(" ".join(f"i{item}" for item in one) + "\n" for one in rows)


def assignment(size: int) -> str:
    names = " ".join(f"r{n} c{n}" for n in range(size))
    return names + "\n" + "".join(f"r{r} c{c}\n" for r in range(size) for c in range(size))


INPUTS: list[tuple[str, Callable[[], str]]] = [
    ("nqueens --set params.n=100", str),
    ("nqueens --set params.n=100 --goal count", str),
    ("yahtzee --set params.bound=none", lambda: "".join(
        f"{pick.choices(range(1, 7), k=5)}\n".strip("[").replace("]", "") for _ in range(13))),
    ("knapsack", knapsack),
    ("knapsack --goal count", knapsack),
    ("tsptw", lambda: tsptw(26)),
    ("tsptw", lambda: tsptw(256)),
    ("clique", lambda: clique(410, 0.9)),
    ("clique", lambda: clique(410, 1)),
    ("exact-cover", lambda: cover(100_000, 500_000, 4)),
    ("exact-cover --goal count", lambda: cover(100_000, 100_000, 1)),
    ("exact-cover", lambda: assignment(400)),
    ("sudoku", lambda: (" ".join("0" * 25) + "\n") * 25),
]


def measure(flags: str) -> tuple[float, float, bool]:
    """Seconds, the peak in MiB, and whether the memory limit ended the run."""
    start = time.perf_counter()
    ran = subprocess.run(
        ["/usr/bin/time", "-f", "%M", BT_RUN, *flags.split(), "--time-limit", str(SECONDS),
         "--memory-limit", f"{MIB}MiB", "--log-level", "error"], capture_output=True, text=True)
    require(ran.returncode == 0, f"{flags}: {ran.stderr}")
    peak = int(ran.stderr.split()[-1]) / 1024
    return time.perf_counter() - start, peak, "by memory" in ran.stdout


def limit_matrix() -> None:
    runs = {}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "input"
        for number, (problem, make) in enumerate(INPUTS, 1):
            file.write_text(make())
            flags = f"--problem {problem}" + (f" --input {file}" if file.stat().st_size else "")
            for strategy in STRATEGIES[:3] if "count" in problem else STRATEGIES:
                for report in ("", f" --report {folder}/report.html"):
                    name = f"input {number} ({problem}), {strategy}{report and ', with a report'}"
                    runs[name] = measure(f"{flags} --strategy {strategy}{report}")
    latest, largest = (max(runs, key=lambda name: runs[name][part]) for part in (0, 1))
    row(f"the latest end at a limit of {SECONDS} s", runs[latest][0], latest, most=SECONDS + 0.3)
    row(f"the highest peak at a limit of {MIB} MiB", runs[largest][1], largest,
        most=1.15 * MIB + 20)
    short = [name for name, (_, _, is_short) in runs.items()
             if ", auto" in name and is_short and not runs[name.replace(", auto", ", dfs")][2]]
    row("runs of auto short of memory where dfs is not", len(short), "; ".join(short), most=0)
