"""Constraint models, against Gecode and CP-SAT. Most groups give an instance one round."""

import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean

import families
from flattening import CPSAT, SOLVERS, Instance, flattened, instances
from measuring import DATA, LIMIT, ROOT, Run, geometric_mean, require, row, run, side_by_side, times

FZN_BT = ROOT / "build/release/bin/fzn-bt"
SOLVED, EXHAUSTED, REFUTED = "----------\n", "==========\n", "=====UNSATISFIABLE=====\n"
SHORTEST = 0.1  # seconds; against CP-SAT, a shorter time counts as this
PROVED_SHOPS = ("ft10", "la16", "la19", "abz5", "orb04")

Side = Callable[[Instance], Run]


def judged(instance: Instance, solver: str, ran: Run) -> Run:
    """Ends the benchmark at a wrong answer. A run that has not finished counts as its limit."""
    place = f"{solver} is wrong on {instance.name}"
    require((SOLVED if instance.status == "UNSATISFIABLE" else REFUTED) not in ran.output,
            f"{place}, which is {instance.status}")
    values = dict(re.findall(r"(objective|objectiveBound)=(-?\d+)\n", ran.output))
    if solver == "bt" and instance.objective is not None and SOLVED in ran.output:
        value = int(values["objective"])
        require(EXHAUSTED not in ran.output or value == instance.objective,
                f"{place}: it proves {value}, and the optimum is {instance.objective}")
        low, high = sorted((value, int(values.get("objectiveBound", instance.objective))))
        require(low <= instance.objective <= high,
                f"{place}: the optimum, {instance.objective}, is not from {low} to {high}")
    ending = {"OPTIMAL": EXHAUSTED, "SATISFIED": SOLVED, "UNSATISFIABLE": REFUTED}[instance.status]
    if ending in ran.output and ran.seconds < LIMIT:
        return ran
    return Run(LIMIT, ran.output, timed_out=True)


def solve(instance: Instance, *flags: object) -> Run:
    return judged(instance, "bt", run(FZN_BT, "-s", "-t", round(1000 * LIMIT), *flags,
                                      flattened(instance, "bt")))


def gecode(instance: Instance) -> Run:
    return judged(instance, "Gecode", run("fzn-gecode", flattened(instance, "gecode"), limit=LIMIT))


def cpsat(instance: Instance) -> Run:
    return judged(instance, "CP-SAT", run(CPSAT / "bin/fz", "--free_search", "--threads=1",
                                          flattened(instance, "cpsat"), limit=LIMIT))


def each_pair(some: Sequence[Instance], first: Side, second: Side) -> list[tuple[Run, Run]]:
    pairs = []
    for instance in some:
        pairs.append((first(instance), second(instance)))
        cells = ("        -" if one.timed_out else f"{one.seconds:9.2f}" for one in pairs[-1])
        print(f"  {instance.name:<52}{''.join(cells)}", flush=True)
    return pairs


def finished(pairs: Sequence[tuple[Run, Run]], side: int) -> int:
    return sum(not pair[side].timed_out for pair in pairs)


def speed_row(name: str, pairs: Sequence[tuple[Run, Run]], floor: float = 0) -> None:
    if not pairs:
        print(f"{name:<54}  not run: no instance counts")
        return
    row(name, geometric_mean([max(second.seconds, floor) / max(first.seconds, floor)
                              for first, second in pairs]), f"{len(pairs)} instances")


def against_gecode() -> None:
    pairs = each_pair(instances(), lambda one: solve(one, "--strategy", "dfs"), gecode)
    row("dfs: instances finished", finished(pairs, 0),
        f"of {len(pairs)}; Gecode finishes {finished(pairs, 1)}")
    speed_row("dfs: times as fast as Gecode",
              [pair for pair in pairs if not all(one.timed_out for one in pair)])


def against_cpsat() -> None:
    pairs = each_pair(instances(), lambda one: solve(one, "-f"), cpsat)
    row("free search: instances finished", finished(pairs, 0),
        f"of {len(pairs)}; CP-SAT finishes {finished(pairs, 1)}")
    speed_row("free search: times as fast as CP-SAT 9.2", pairs, SHORTEST)


def minizinc(*arguments: object) -> str:
    """Its standard output. The public models draw many warnings, which are dropped."""
    words = ["minizinc", "--output-mode", "dzn", "--output-objective", *map(str, arguments)]
    done = subprocess.run(words, capture_output=True, text=True)
    require(done.returncode == 0, f"{' '.join(words)} failed: {done.stderr}")
    return done.stdout


def is_accepted(instance: Instance, *flags: object) -> bool:
    """Whether bt has a solution. As data, it must give the standard library the same objective."""
    output = minizinc("--solver", SOLVERS["bt"], "-s", "--fzn-flags", f"-t {round(1000 * LIMIT)}",
                      *flags, *instance.files)
    if SOLVED not in judged(instance, "bt", Run(0, output)).output:
        return False
    solution = output.partition(SOLVED)[0]
    objective = re.search(r"_objective = -?\d+;\n", solution)
    claim = objective[0] if objective else ""
    with tempfile.NamedTemporaryFile("w", suffix=".dzn") as file:
        Path(file.name).write_text(solution.replace(claim, ""))
        again = minizinc("--solver", "gecode", "-G", "std", "--allow-multiple-assignments",
                         *instance.files, file.name)
    require(claim + SOLVED in again, f"MiniZinc rejects bt's solution of {instance.name}")
    return True


def solutions() -> None:
    for name, flags in (("dfs", ("--strategy", "dfs")), ("free search", ("-f",))):
        row(f"{name}: solutions given back, all accepted",
            sum(is_accepted(instance, *flags) for instance in instances()))


def jobshop() -> None:
    rows = (DATA / "jobshop/expected.tsv").read_text().splitlines()[1:]
    pairs, gaps = [], []
    for name, optimum in ((line.split()[0], int(line.split()[1])) for line in rows):
        file = DATA / "jobshop" / name
        ran = families.solve("jobshop", file)
        result = ran.results()[0]
        require(result["bound"] <= optimum <= result["objective"], f"bt is wrong on {name}")
        gaps.append(100 * (result["objective"] - optimum) / optimum)
        detail = f"  {name:<52}{ran.seconds:9.2f}"
        if name in PROVED_SHOPS:
            theirs = families.with_ortools("jobshop", file)
            require(theirs.timed_out or int(theirs.output) == optimum, f"CP-SAT is wrong on {name}")
            pairs.append((ran, theirs))
            detail += f"{theirs.seconds:9.2f}"
        print(f"{detail:<74}{result['bound']} to {result['objective']}, of {optimum}", flush=True)
    row(f"jobshop: proved, of {', '.join(PROVED_SHOPS)}", finished(pairs, 0))
    speed_row("jobshop: times as fast as CP-SAT 9.15", pairs)
    row("jobshop: mean gap, %", mean(gaps), f"{len(gaps)} files")


def roster() -> None:
    """The whole command of the README, flattening included."""
    folder = ROOT / "examples/minizinc"
    for data, ending in (("ward", EXHAUSTED), ("short-staffed", REFUTED)):
        command = ("minizinc", "--output-mode", "dzn", "--output-objective",
                   folder / "roster.mzn", folder / f"{data}.dzn", "--solver")
        our, their = side_by_side(lambda: run(*command, SOLVERS["bt"], limit=LIMIT),
                                  lambda: run(*command, SOLVERS["cpsat"], "-f", limit=LIMIT))
        proofs = {(*re.findall(r"_objective = .*", one.output)[-1:], ending in one.output)
                  for one in (our, their) if not one.timed_out}
        require(len(proofs) <= 1 and all(proof[-1] for proof in proofs),
                f"the sides disagree on {data}: {proofs}")
        row(f"roster, {data}: seconds", our.seconds, f"{times(our, their)} by CP-SAT 9.2")


GROUPS = {"gecode": against_gecode, "cpsat": against_cpsat, "solutions": solutions,
          "jobshop": jobshop}
