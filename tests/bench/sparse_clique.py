"""The rows for a sparse network: a random graph with ten edges for each vertex, and one clique."""

import itertools
import random
import tempfile
from pathlib import Path

from measuring import bt, require, row, side_by_side, times

PLANTED = 30


def write_network(file: Path, vertices: int) -> list[int]:
    """Returns the planted clique. Chance makes none of even a fifth of its size."""
    pick = random.Random(vertices)
    clique = sorted(pick.sample(range(vertices), PLANTED))
    planted = list(itertools.combinations(clique, 2))
    edges = 10 * vertices
    places = dict(zip(pick.sample(range(edges), len(planted)), planted))
    with file.open("w") as out:
        for place in range(edges):
            a, b = places.get(place) or (pick.randrange(vertices), pick.randrange(vertices))
            out.write(f"{a} {b}\n")
    return clique


def sparse_clique() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder) / "small", Path(folder) / "large"
        cliques = [write_network(small, 100_000), write_network(large, 1_000_000)]
        runs = side_by_side(lambda: bt("--problem", "clique", "--input", small),
                            lambda: bt("--problem", "clique", "--input", large), rounds=7)
    for clique, ours in zip(cliques, runs):
        result = ours.results()[0]
        require(result["status"] == "optimal" and result["solution"]["data"]["vertices"] == clique,
                "the planted clique is not proved")
    row("a million vertices: times as long as a tenth of them", runs[1].seconds / runs[0].seconds,
        times(runs[1], runs[0]), most=12)
    row("a million vertices: MB", runs[1].results()[0]["stats"]["peak_memory_bytes"] / 1e6,
        most=1000)
