"""The public MiniZinc instances, each flattened once for each solver into build/flatzinc."""

import lzma
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from measuring import DATA, ROOT, require

CPSAT = Path(os.environ.get("BT_CPSAT", ROOT / "build/cpsat"))
CACHE = ROOT / "build/flatzinc"
SOLVERS = {"bt": ROOT / "build/release/share/minizinc/solvers/bt.msc",
           "cpsat": CPSAT / "share/minizinc/solvers/ortools.msc"}


@dataclass(frozen=True)
class Instance:
    name: str
    files: tuple[Path, ...]  # the model, and perhaps its data
    status: str  # OPTIMAL, SATISFIED or UNSATISFIABLE
    objective: Optional[int]
    for_gecode: Optional[Path] = None


def instances() -> list[Instance]:
    """BT_INSTANCES keeps those whose name has one of its words."""
    folder = DATA / "minizinc"
    rows = [line.split("\t") for line in (folder / "expected.tsv").read_text().splitlines()[1:]]
    each = [Instance(gecode.removesuffix(".gecode.fzn.xz"),
                     tuple(folder / file for file in (model, data) if file), status,
                     int(objective) if objective else None, folder / gecode)
            for model, data, status, objective, gecode, *_ in rows]
    words = os.environ.get("BT_INSTANCES", "").split() or [""]
    return [one for one in each if any(word in one.name for word in words)]


def flattened(instance: Instance, solver: str) -> Path:
    """It is made again when the instance or bt's MiniZinc library has changed."""
    file = CACHE / solver / f"{instance.name}.fzn"
    library = (ROOT / "share/minizinc/bt").iterdir() if solver == "bt" else ()
    changed = max(source.stat().st_mtime for source in (*instance.files, *library))
    if file.exists() and file.stat().st_mtime > changed:
        return file
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_suffix(".part")
    if solver == "gecode":
        assert instance.for_gecode is not None
        unfinished.write_bytes(lzma.decompress(instance.for_gecode.read_bytes()))
    else:
        done = subprocess.run(["minizinc", "--solver", SOLVERS[solver], "--compile",
                               "--no-output-ozn", "--fzn", unfinished, *instance.files],
                              capture_output=True, text=True)
        require(done.returncode == 0, f"{instance.name} does not flatten: {done.stderr}")
    return unfinished.rename(file)
