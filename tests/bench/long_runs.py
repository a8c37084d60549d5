"""The rows for checkpoints, clusters, estimates and reports."""

import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measuring import (BASELINES, BT_RUN, DATA, ROOT, Run, bt, require, require_same_answer, row,
                       run, side_by_side, times)

MPIRUN = ROOT / "tests/cli/mpi-on-loopback"
CLIQUE = ("--problem", "clique", "--input", DATA / "clique/p_hat500-3.clq.b")


def queens(size: int) -> tuple[str, ...]:
    return ("--problem", "nqueens", "--set", f"params.n={size}", "--goal", "count")


def checkpoints() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "run.ckpt"

        def saving() -> Run:
            file.unlink(missing_ok=True)
            return bt(*queens(19), "--checkpoint", file, "--set", "checkpoint.every=1s", threads=2)

        plain, saved = side_by_side(lambda: bt(*queens(19), threads=2), saving, rounds=5)
        require_same_answer(plain, saved)
        row("saving every second: per cent longer", 100 * (saved.seconds / plain.seconds - 1),
            times(saved, plain), most=2)

        file.unlink()
        with subprocess.Popen([BT_RUN, *queens(20), "--checkpoint", file, "--log-level", "error"],
                              stdout=subprocess.DEVNULL) as process:
            time.sleep(1)
            start = time.perf_counter()
            process.send_signal(2)
        require(file.exists(), "an interrupt left no checkpoint")
        row("from Ctrl-C to the end, saved: seconds", time.perf_counter() - start, most=0.5)


def ranks() -> None:
    if subprocess.run([MPIRUN, "-np", "1", "true"]).returncode != 0:
        print("ranks: not run; it needs Open MPI and a network namespace")
        return
    spread = (BT_RUN, "--format", "json", "--threads", "1")
    for name, search in (("19 queens", queens(19)), ("a clique proof", CLIQUE)):
        one, two = side_by_side(
            lambda: bt(*search),
            lambda: run(MPIRUN, "-np", 2, *spread, "--log-level", "error", *search))
        require_same_answer(one, two)
        row(f"{name}: two ranks against one", one.seconds / two.seconds, times(two, one), least=1.8)
    for size in (2, 4, 8, 16):
        log = subprocess.run([MPIRUN, "-np", str(size), *spread, "--log-level", "debug",
                              *queens(18)], capture_output=True, text=True, check=True).stderr
        counts = [int(word) for word in re.findall("messages by rank:(.*)", log)[0].split()]
        row(f"{size} ranks: most messages at one, against the mean",
            max(counts) * size / sum(counts), f"{min(counts)} to {max(counts)}; leader {counts[0]}")


def estimates() -> None:
    pentominoes = ("--config", "pentominoes.yaml", "--goal", "count")
    for name, search in (*((f"{size} queens", queens(size)) for size in range(14, 19)),
                         ("pentominoes", pentominoes)):
        guess = bt("estimate", *search).results()[0]["estimate"]
        result = bt(*search).results()[0]
        errors = (guess["nodes"] / result["stats"]["nodes"] - 1,
                  guess["solutions"] / int(result["count"]) - 1)
        worst = max(abs(float(error)) for error in errors)
        row(f"{name}: per cent out, nodes or solutions", 100 * worst, most=25)
        ratio = guess["seconds"] / result["stats"]["seconds"]
        row(f"{name}: factor out on time", max(ratio, 1 / ratio), most=2)


def reports() -> None:
    with tempfile.TemporaryDirectory() as folder:
        page, games = Path(folder) / "report.html", Path(folder) / "games"
        games.write_text(run(BASELINES / "yahtzee_by_table", 10000).output)
        for name, search in (("billions of nodes", queens(18)),
                             ("10,000 games", ("--problem", "yahtzee", "--input", games))):
            plain, reported = side_by_side(lambda: bt(*search),
                                           lambda: bt(*search, "--report", page), rounds=11)
            row(f"a report of {name}: per cent longer",
                100 * (reported.seconds / plain.seconds - 1), times(reported, plain), most=3)
            row(f"a report of {name}: MB", page.stat().st_size / 1e6, most=2)


GROUPS: dict[str, Callable[[], None]] = {
    "checkpoints": checkpoints,
    "ranks": ranks,
    "estimates": estimates,
    "reports": reports,
}
