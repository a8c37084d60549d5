"""A small model of each kind that CPMpy's documentation shows. It prints their answers."""

import json
from typing import Any

import cpmpy as cp
from cpmpy.tools import mcs, mus

x = cp.intvar(0, 4, shape=5, name="x")
y = cp.intvar(0, 4, shape=5, name="y")
b = cp.boolvar(shape=5, name="b")
SIZES = [1, 2, 1, 2, 1]
COST = cp.sum([3, -2, 5, -1, 2] * x) + cp.sum([-1, 4, -2, 1, -3] * y) - 2 * cp.sum(b)

CONSTRAINTS = {
    "all_different": cp.AllDifferent(x),
    "all_different_except_0": cp.AllDifferentExcept0(y),
    "all_equal": cp.AllEqual(x),
    "circuit": cp.Circuit(x),
    "inverse": cp.Inverse(x, y),
    "table": cp.Table(x[:3], [[1, 2, 3], [4, 0, 1], [2, 2, 2]]),
    "short_table": cp.ShortTable(x[:3], [[1, "*", 3], [4, 0, "*"]]),
    "negative_table": cp.NegativeTable(x[:2], [[0, 4], [0, 3]]),
    "regular": cp.Regular(x, [("a", 1, "b"), ("b", 3, "a"), ("b", 4, "b")], "a", ["b"]),
    "if_then_else": cp.IfThenElse(b[0], x[0] > 2, x[1] < 2),
    "in_domain": cp.InDomain(x[0] + y[1], [3, 7]),
    "xor": cp.Xor(b[:4]),
    "cumulative": cp.Cumulative(x, SIZES, y, [2, 1, 2, 1, 1], 3),
    "no_overlap": cp.NoOverlap(x[:3], SIZES[:3], y[:3]),
    "no_overlap_optional": cp.NoOverlapOptional(x, SIZES, y, b),
    "reservoir": cp.Reservoir(x, [-2, 3, -1, 2, -2], 0, 3),
    "precedence": cp.Precedence(x, [1, 2, 4]),
    "cardinality": cp.GlobalCardinalityCount(x, [0, 2], y[:2]),
    "increasing": cp.IncreasingStrict(x[:4]),
    "lex": cp.LexLess(y, x),
    "minimum_maximum": cp.min(y) + 2 == cp.max(x),
    "absolute": abs(x[0] - x[1]) == y[0] - 2,
    "product": x[0] * y[1] * x[2] == 12,
    "division": (x[0] - 7) // (y[0] + 1) == -2,
    "modulo": (x[1] + y[0]) % (x[0] + 1) == 2,
    "power": x[0] ** 2 + y[1] ** 3 == 17,
    "element": x[y[0]] == y[x[0]] + 1,
    "counting": (cp.Count(x, 2) == 2) & (cp.Among(y, [1, 3]) == 2) & (cp.NValue(x) == 3),
    "logic": b[0].implies(cp.AllDifferent(x)) & (b[1] == (x[0] > y[0])) & (~b[2] | ~cp.Circuit(y)),
}


def optimum(model: Any) -> Any:
    return model.objective_value() if model.solve(solver="ortools", num_workers=1) else None


def answers() -> dict[str, Any]:
    found = {name: optimum(cp.Model(constraint, minimize=COST))
             for name, constraint in CONSTRAINTS.items()}
    found["maximize"] = optimum(cp.Model(cp.AllDifferent(x), maximize=COST))

    queens = cp.intvar(1, 6, shape=6)
    board = cp.Model([cp.AllDifferent([queens[row] + step * row for row in range(6)])
                      for step in (-1, 0, 1)])
    listed = []
    found["count"] = board.solveAll(solver="ortools",
                                    display=lambda: listed.append(queens.value().tolist()))
    found["all"] = sorted(listed)
    found["limit"] = board.solveAll(solver="ortools", solution_limit=3)

    solver = cp.SolverLookup.get("ortools", cp.Model(cp.AllDifferent(x), minimize=COST))
    solver.solution_hint(x, [4, 3, 2, 1, 0])
    solver.solve(time_limit=20, num_workers=1)
    found["hint"] = solver.objective_value()
    solver += x[0] == 4
    solver.solve(num_workers=1)
    found["incremental"] = solver.objective_value()

    rules = [x[0] > x[1], y[0] == 2, x[1] > x[2], x[3] != y[0], x[2] > x[0]]
    found["mus"] = sorted(map(str, mus(rules, solver="ortools")))
    found["mcs"] = len(mcs(rules, solver="ortools"))
    solver = cp.SolverLookup.get("ortools", cp.Model([b[i].implies(rules[i]) for i in range(5)]))
    found["core"] = [solver.solve(assumptions=list(b)),
                     {"b[0]", "b[2]", "b[4]"} <= set(map(str, solver.get_core()))]
    return found


if __name__ == "__main__":
    print(json.dumps(answers(), default=int))
