"""Each global constraint on 5,000 variables, a large job shop and a deep path, under limits."""

import json
import os
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from measuring import BT_RUN, LIMIT, ROOT, TEST_PLUGINS, require, row

SECONDS = [float(limit) for limit in os.environ.get("BT_LIMITS", "0.1 0.25 0.5 1 2 4").split()]
MEBIBYTES = (60, 150, 400)
BUILD = BT_RUN.parents[1]

# Each in MiniZinc, and then in Python. The first variables have an objective, so that no run ends
# at its first solution.
MINIZINC = """include "globals.mzn"; int: n = 5000; int: h = n div 2;
    function int: size(int: i) = 1 + i * 7919 mod 9; {}; solve minimize sum(i in index_set(x))(
    size(i) * x[i]);"""
PYTHON = """import btsolve, json, resource, sys, time
from btsolve import *
n = int(sys.argv[3]); h = n // 2; m = Model(); v = m.integers
sizes = [1 + i * 7919 % 9 for i in range(1, n + 1)]
{}
m.minimize(sum(size * item for size, item in zip(sizes, x)))
peak = lambda: int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024
before, start = peak(), time.perf_counter()
r = solve(m, time_limit=float(sys.argv[1]), memory_limit=sys.argv[2], goal=sys.argv[4])
print(json.dumps([time.perf_counter() - start, peak() - before, r.status]))"""
GLOBALS = {
    "all_different": ("array[1..n] of var 1..n: x; constraint all_different(x)",
                      "x = v(n, 1, n); m.add(all_different(x))"),
    "table": ("array[1..n] of var 0..99: x; constraint table(x, array2d(1..200, 1..n,"
              " [r * i mod 101 mod 100 | r in 1..200, i in 1..n]))",
              "x = v(n, 0, 99); m.add(table(x, [[r * i % 101 % 100 for i in range(n)]"
              " for r in range(200)]))"),
    "regular": ("array[1..n] of var 1..20: x; constraint regular(x, 100, 20, array2d(1..100,"
                " 1..20, [q * s mod 101 | q in 1..100, s in 1..20]), 1, {7})",
                "x = v(n, 0, 69); m.add(regular(x, [[(q * s + s) % 50 for s in range(70)]"
                " for q in range(50)], 0, [7]))"),
    "cumulative": ("array[1..n] of var 0..9 * n: x; constraint cumulative(x, [size(i) | i in"
                   " 1..n], [size(i + 4) | i in 1..n], 20)",
                   "x = v(n, 0, 9 * n); m.add(cumulative(x, sizes, sizes[::-1], 20))"),
    "disjunctive": ("array[1..n] of var 0..9 * n: x; constraint disjunctive(x, [size(i) | i in"
                    " 1..n])", "x = v(n, 0, 9 * n); m.add(disjunctive(x, sizes))"),
    "strict disjunctive": ("array[1..h] of var 0..9 * n: x; array[1..h] of var 0..9: d;"
                           " constraint disjunctive_strict(x, d) /\\ sum(d) > h",
                           "x, d = v(h, 0, 9 * n), v(h, 0, 9);"
                           " m.add([disjunctive(x, d, strict=True), sum(d) > h])"),
    "no_overlap": ("array[1..h] of var 0..h: x; array[1..h] of var 0..h: y; constraint diffn(x,"
                   " y, [size(i) | i in 1..h], [size(i + 4) | i in 1..h])",
                   "x = v(h, 0, h); m.add(no_overlap(x, v(h, 0, h), sizes[:h], sizes[h:]))"),
    "circuit": ("array[1..n] of var 1..n: x; constraint circuit(x)",
                "x = v(n, 0, n - 1); m.add(circuit(x))"),
    "subcircuit": ("array[1..n] of var 1..n: x; constraint subcircuit(x)",
                   "x = v(n, 0, n - 1); m.add(subcircuit(x))"),
    "inverse": ("array[1..h] of var 1..h: x; array[1..h] of var 1..h: y; constraint inverse(x, y)",
                "x = v(h, 0, h - 1); m.add(inverse(x, v(h, 0, h - 1)))"),
    "lex_less": ("array[1..h] of var 0..n: x; array[1..h] of var 0..n: y;"
                 " constraint lex_less(y, x)", "x = v(h, 0, n); m.add(lex_less(v(h, 0, n), x))"),
    "global_cardinality": ("array[1..h] of var 1..h: x; array[1..h] of var 0..2: c;"
                           " constraint global_cardinality(x, [i | i in 1..h], c)",
                           "x = v(n, 0, 99); m.add(global_cardinality(x, range(100),"
                           " v(100, n // 125, n * 3 // 250)))"),
    "bin_packing_load": ("array[1..n] of var 1..90: x; array[1..90] of var 0..300: load;"
                         " constraint bin_packing_load(load, x, [size(i) | i in 1..n])",
                         "x = v(h, 0, h - 1); m.add(bin_packing_load(v(h, 0, 20), x, sizes[:h]))"),
    "element": ("array[1..n] of var 0..n: x; var 1..n: at; constraint x[at] > at",
                "x, at = v(n, 0, n), m.integer(0, n); m.add(x[at] > at)"),
    "maximum": ("array[1..n] of var 0..n: x; constraint max(x) > h",
                "x = v(n, 0, n); m.add(maximum(x) > h)"),
}


class Measure(NamedTuple):
    seconds: float
    mebibytes: float
    status: str


def of_bt_run(flags: str, seconds: float, memory: str, /) -> Measure:
    start = time.perf_counter()
    ran = subprocess.run(
        ["/usr/bin/time", "-f", "%M", BT_RUN, *flags.split(), "--time-limit", str(seconds),
         "--memory-limit", memory, "--format", "json", "--verbose"], capture_output=True,
        text=True)
    elapsed = time.perf_counter() - start
    require(ran.returncode == 0, f"{flags} at {seconds} s and {memory}: {ran.stderr}")
    result = json.loads(ran.stdout)
    require(result["solution"] or "better solution" not in ran.stderr, f"{flags} lost its solution")
    return Measure(elapsed, int(ran.stderr.split()[-1]) / 1024, result["status"])


def of_python(model: str, seconds: float, memory: str, /, size: int = 5000,
              goal: str = "best") -> Measure:
    ran = subprocess.run(["/usr/bin/python3", "-Bc", PYTHON.format(model), str(seconds), memory,
                          str(size), goal],
                         env={**os.environ, "PYTHONPATH": str(BUILD / "lib/bt/python")},
                         capture_output=True, text=True)
    require(ran.returncode == 0, f"{model} at {seconds} s and {memory}: {ran.stderr}")
    return Measure(*json.loads(ran.stdout))


def flattened(model: str, file: Path) -> str:
    source = file.with_suffix(".mzn")
    source.write_text(MINIZINC.format(model))
    subprocess.run([ROOT / "scripts/minizinc", "--compile", "--no-output-ozn", source], check=True)
    return f"--problem flatzinc --input {file}"


def job_shop(file: Path) -> str:
    pick = random.Random(1)
    file.write_text("100 20\n" + "".join(
        " ".join(f"{machine} {pick.randint(1, 99)}" for machine in pick.sample(range(20), 20))
        + "\n" for _ in range(100)))
    return f"--problem jobshop --input {file}"


def large_globals() -> None:
    wanted = os.environ.get("BT_ONLY", "")  # a regular expression
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ladder = (f"--problem {TEST_PLUGINS}/extremes.so --set params.rungs=1e12"
                  " --set params.width=2")
        runs = [("a job shop of 100 by 20", of_bt_run, job_shop(folder / "shop.txt")),
                *((f"a deep path, {strategy}", of_bt_run, f"{ladder} --strategy {strategy}")
                  for strategy in ("auto", "dfs", "memoized"))]
        for index, (kind, (minizinc, python)) in enumerate(GLOBALS.items()):
            if re.search(wanted, kind):
                flags = flattened(minizinc, folder / f"{index}.fzn")
                runs += [(f"{kind}, bt-run", of_bt_run, flags),
                         (f"{kind}, Python", of_python, python)]
        for title, measure, problem in runs:
            if not re.search(wanted, title):
                continue
            timed = {limit: measure(problem, limit, "8GiB") for limit in SECONDS}
            solved = [f"{limit} s" for limit, one in timed.items() if one.status != "unknown"]
            row(f"{title}: seconds past a limit",
                max(one.seconds - limit for limit, one in timed.items()),
                f"a solution by {solved[0]}" if solved else "no solution", most=0.3)
            row(f"{title}: peak over a limit",
                max(measure(problem, 3, f"{limit}MiB").mebibytes / limit for limit in MEBIBYTES),
                most=1.15)


def scaling() -> None:
    for kind, (_, python) in GLOBALS.items():
        if not re.search(os.environ.get("BT_ONLY", ""), kind):
            continue
        small, large = (of_python(python, LIMIT, "8GiB", size, "first") for size in (500, 5000))
        require(small.status == large.status == "feasible", f"{kind} has no first solution")
        row(f"{kind}: time for ten times the size", large.seconds / small.seconds,
            f"{large.seconds:.3f} s against {small.seconds:.3f} s, {large.mebibytes:.0f} MiB",
            most=20)
