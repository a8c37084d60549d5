"""Reading 100 MB of FlatZinc, against Gecode. Each side goes on to its first node."""

import random
import tempfile
from pathlib import Path

from measuring import BT_RUN, require, row, run, side_by_side, times

DECISIONS = 20_000


def write_model(file: Path, size: int) -> None:
    """What MiniZinc makes of disjunctions and counts: most variables are introduced Booleans."""
    pick = random.Random(1)
    variables = [f"var 0..50: X_INTRODUCED_{index}_;\n" for index in range(DECISIONS)]
    decisions = [f"X_INTRODUCED_{index}_" for index in range(DECISIONS)]
    constraints: list[str] = []

    def defined(kind: str, call: str) -> str:
        name = f"X_INTRODUCED_{len(variables)}_"
        variables.append(f"var {kind}: {name} ::var_is_introduced :: is_defined_var;\n")
        constraints.append(f"constraint {call},{name}):: defines_var({name});\n")
        return name

    while size > 0:
        made, posted = len(variables), len(constraints)
        x, y, z = pick.sample(decisions, 3)
        before = defined("bool", f"int_lin_le_reif(difference,[{x},{y}],{-pick.randint(1, 9)}")
        equal = defined("bool", f"int_eq_reif({z},{pick.randint(0, 50)}")
        differ = defined("bool", f"int_ne_reif({x},{z}")
        both = defined("bool", f"array_bool_and([{before},{differ}]")
        count = defined("0..1", f"bool2int({equal}")
        constraints.append(f"constraint bool_clause([{both},{equal}],[{differ}]);\n")
        constraints.append(f"constraint int_lin_le([3,2,{pick.randint(1, 9)}],[{x},{y},{count}],"
                           f"{pick.randint(160, 240)});\n")
        size -= sum(map(len, variables[made:] + constraints[posted:]))
    file.write_text("".join([
        "array [1..2] of int: difference = [1,-1];\n", *variables,
        f"array [1..{DECISIONS}] of var int: x:: output_array([1..{DECISIONS}]) = "
        f"[{','.join(decisions)}];\n", *constraints,
        "solve :: int_search(x,input_order,indomain_min,complete) satisfy;\n"]))


def large_flatzinc() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file, our_peak, their_peak = (Path(folder) / name for name in ("m.fzn", "bt", "gecode"))
        write_model(file, 100_000_000)
        peak_to = ("/usr/bin/time", "--format", "%M", "--output")
        ours, theirs = side_by_side(
            lambda: run(*peak_to, our_peak, BT_RUN, "--problem", "flatzinc", "--input", file,
                        "--strategy", "dfs", "--threads", 1, "--node-limit", 1, "--format", "json",
                        "--log-level", "error"),
            lambda: run(*peak_to, their_peak, "fzn-gecode", "-node", 1, file))
        our_size, their_size = (int(peak.read_text()) / 1024 for peak in (our_peak, their_peak))
    require(ours.results()[0]["stopped_by"] == "nodes" and "UNKNOWN" in theirs.output,
            "a side did not reach the search")
    row("100 MB of FlatZinc: times as fast as Gecode", theirs.seconds / ours.seconds,
        times(ours, theirs))
    row("100 MB of FlatZinc: times Gecode's memory", our_size / their_size,
        f"{our_size:.0f} MiB against {their_size:.0f} MiB")
