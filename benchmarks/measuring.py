"""Running and timing whole processes, and printing a figure."""

import json
import math
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Any, Optional

ROOT = Path(__file__).resolve().parents[1]
BT_RUN = ROOT / "build/release/bin/bt-run"
PEERS_PYTHON = ROOT / "build/peers/bin/python"
BASELINES = ROOT / "build/release/benchmarks"
TEST_PLUGINS = ROOT / "build/release/tests/plugins"
DATA = Path(os.environ.get("BT_DATA", ROOT / "../shared/data"))
ROUNDS = int(os.environ.get("BT_ROUNDS", "3"))
LIMIT = float(os.environ.get("BT_LIMIT", "10"))


@dataclass
class Run:
    seconds: float
    output: str
    timed_out: bool = False

    def results(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.splitlines()]

    def answer(self) -> str:
        """The count or the objective of a JSON result, or else the output itself."""
        if not self.output.startswith("{"):
            return self.output.strip()
        result = self.results()[-1]
        return str(result["count"] or result["objective"])


def run(*command: object, stdin: Optional[Path] = None, cpu: str = "",
        limit: Optional[float] = None) -> Run:
    """Runs a command to its end. A time-out counts as its limit."""
    words = [str(word) for word in command]
    if limit is not None:
        words = ["timeout", str(limit), *words]
    with open(stdin or os.devnull, "rb") as source, tempfile.TemporaryFile("w+") as sink:
        start = time.perf_counter()
        status = subprocess.run(words, stdin=source, stdout=sink,
                                env={**os.environ, "BT_CPU": cpu}).returncode
        seconds = time.perf_counter() - start
        if limit is not None and status == 124:
            return Run(limit, "", timed_out=True)
        require(status == 0, f"{' '.join(words)} ended with status {status}")
        sink.seek(0)
        return Run(seconds, sink.read())


def bt(*arguments: object, cpu: str = "") -> Run:
    return run(BT_RUN, "--format", "json", "--log-level", "error", "--threads", 1, *arguments,
               cpu=cpu)


def side_by_side(*sides: Callable[[], Run], rounds: int = ROUNDS) -> list[Run]:
    """A typical run of each side. The sides take turns, and each is timed by its median ratio to
    the first within a round, so that a spell of noise falls on both and a lucky run on neither."""
    turns = [[side() for side in sides] for _ in range(rounds)]
    first = median(turn[0].seconds for turn in turns)
    return [replace(middle_run([turn[index] for turn in turns]),
                    seconds=first * median(turn[index].seconds / turn[0].seconds for turn in turns))
            for index in range(len(sides))]


def middle_run(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda one: one.seconds)[(len(runs) - 1) // 2]


def require(condition: bool, message: str) -> None:
    if not condition:
        raise SystemExit(f"error: {message}")


def require_same_answer(*runs: Run) -> None:
    answers = {one.answer() for one in runs}
    require(len(answers) == 1, f"the sides disagree: {answers}")


def geometric_mean(values: Sequence[float]) -> float:
    return math.exp(sum(map(math.log, values)) / len(values))


def row(name: str, figure: float, detail: str = "", *, most: Optional[float] = None) -> None:
    """A check of a limit has a `most` that it allows."""
    verdict = "" if most is None else f"{'within' if figure <= most else 'OVER'} {most:g}"
    print(f"{name:<54}{figure:9.2f}  {verdict:<12} {detail}".rstrip(), flush=True)


def times(first: Run, second: Run) -> str:
    return f"{first.seconds:.3f} s against {second.seconds:.3f} s"
