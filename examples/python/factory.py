"""A paint shop. Each order is mixed and then filled, on whichever line suits.

A mixer must be rinsed between two colours, and the two lines share three workers. The plan has the
least lateness, and then ends as early as it can.
"""

import btsolve

DAY = (0, 480)
# The colour, the minutes to mix, the minutes to fill on each line, and when it is due.
ORDERS = {
    "ceiling": ("white", 40, (30, 50), 130),
    "fence": ("black", 30, (25, 35), 90),
    "door": ("red", 25, (20, 40), 150),
    "wall": ("white", 45, (40, 60), 200),
    "gate": ("black", 20, (15, 30), 260),
}
WORKERS_ON_LINE = (2, 1)


def rinse(before: str, after: str) -> int:
    return 0 if before == after else 30 if after == "white" else 10


m = btsolve.Model()
mixes, fills, lateness = [], [], []
lines: list[list[btsolve.Interval]] = [[], []]
for name, (_, mixing, filling, due) in ORDERS.items():
    mix = m.interval(size=mixing, within=DAY, name=f"mix {name}")
    fill = m.interval(size=(min(filling), max(filling)), within=DAY, name=f"fill {name}")
    ways = [m.interval(size=minutes, within=DAY, optional=True) for minutes in filling]
    m.add(btsolve.alternative(fill, ways))
    m.add(mix.end <= fill.start)
    mixes.append(mix)
    fills.append(fill)
    lateness.append(btsolve.maximum(0, fill.end - due))
    for line, way in zip(lines, ways):
        line.append(way)

colours = [order[0] for order in ORDERS.values()]
m.add(btsolve.disjunctive(mixes, setups=[[rinse(a, b) for b in colours] for a in colours]))
m.add(btsolve.disjunctive(line) for line in lines)
away = m.interval(size=30, within=(120, 150), name="one worker's break")
demands = [workers for line, workers in zip(lines, WORKERS_ON_LINE) for _ in line]
m.add(btsolve.cumulative([*lines[0], *lines[1], away], demands=[*demands, 1], capacity=3))

m.minimize(sum(lateness))
m.then_minimize(btsolve.maximum(fill.end for fill in fills))

result = btsolve.solve(m, time_limit=30)
plan = result.solution
if plan is None:
    raise SystemExit(f"no plan: {result.status}")
for name, mix, fill, on_first in zip(ORDERS, mixes, fills, lines[0]):
    print(f"{name:8} mix {plan[mix]}, fill {plan[fill]} on line {1 if plan[on_first] else 2}")
print(f"{result.status}: {result.objectives[0]} minutes late, done after {result.objectives[1]}")
