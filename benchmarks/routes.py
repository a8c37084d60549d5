"""Public routing instances, stated with `m.routes`, against their best known values."""

import csv
import importlib
import math
import sys
from pathlib import Path
from typing import Any

from measuring import DATA, LIMIT, ROOT, require, row

PLANNING = DATA / "cp-model/planning"


def number_rows(path: Path) -> list[list[int]]:
    rows = [line.split() for line in path.read_text().splitlines()]
    return [[int(word) for word in words] for words in rows if words and words[0].isdigit()]


def model_of(btsolve: Any, path: Path) -> Any:
    """Solomon's distances are cut to tenths. The others are rounded to whole numbers."""
    rows, m = number_rows(path), btsolve.Model()
    if path.suffix == ".txt":
        (vehicles, capacity), *places = rows
        distances = [[int(10 * math.dist(a[1:3], b[1:3])) for b in places] for a in places]
        vans = m.routes(len(places), vehicles)
        vans.load([place[3] for place in places], capacity)
        vans.time([[d + 10 * place[6] for d in to] for place, to in zip(places, distances)],
                  [(10 * place[4], 10 * place[5]) for place in places])
    else:
        spots = [words[1:] for words in rows if len(words) == 3]
        demands = [words[1] for words in rows if len(words) == 2]
        distances = [[int(math.dist(a, b) + 0.5) for b in spots] for a in spots]
        capacity = int(path.read_text().partition("CAPACITY :")[2].split()[0]) if demands else 1
        vans = m.routes(len(spots), max(1, math.ceil(1.2 * sum(demands) / capacity)))
        if demands:
            vans.load(demands, capacity)
    m.minimize(vans.total(distances))
    return m


def routes() -> None:
    sys.path.insert(0, str(ROOT / "build/release/lib/bt/python"))
    btsolve = importlib.import_module("btsolve")
    with open(PLANNING / "expected.tsv") as file:
        known = [line for line in csv.DictReader(file, delimiter="\t") if line["group"] == "route"]
    gaps = []
    for line in known:
        name, best = line["file"].removesuffix(".pb.xz"), int(line["best_known"])
        path = next((PLANNING / "instances").glob(name + ".*"))
        found = btsolve.solve(model_of(btsolve, path), time_limit=LIMIT).objective
        require(found is not None and found >= best, f"{name} gave {found}; the best is {best}")
        gaps.append(100 * (found / best - 1))
        row(f"{name}: % above the best known", gaps[-1])
    row("those routes, on average", sum(gaps) / len(gaps))
