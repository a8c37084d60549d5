"""A bakery's vans. Each shop takes some crates, and is open for them within a window of time."""

import math

import btsolve

# Where it is in kilometres, its crates, and its window in minutes. The first is the depot.
PLACES = {
    "bakery": ((0, 0), 0, (0, 240)),
    "harbour": ((12, 3), 7, (20, 60)),
    "school": ((4, 9), 4, (0, 45)),
    "station": ((-6, 7), 6, (60, 120)),
    "market": ((-11, -2), 8, (30, 90)),
    "hotel": ((9, -8), 5, (70, 130)),
    "clinic": ((-3, -10), 3, (100, 180)),
    "campus": ((1, 14), 6, (40, 100)),
}
MINUTES_TO_UNLOAD = 10

names = list(PLACES)
points, crates, windows = zip(*PLACES.values())
kilometres = [[round(math.dist(a, b)) for b in points] for a in points]
minutes = [[2 * length + (MINUTES_TO_UNLOAD if place else 0) for length in row]
           for place, row in enumerate(kilometres)]

m = btsolve.Model()
vans = m.routes(places=len(PLACES), vehicles=3)
vans.load(crates, capacity=16)
begins = vans.time(minutes, windows=windows)
# The harbour's empty crates go to the hotel.
m.add(vans.vehicle[names.index("harbour")] == vans.vehicle[names.index("hotel")])
m.minimize(vans.total(kilometres))

result = btsolve.solve(m, time_limit=30)
plan = result.solution
if plan is None:
    raise SystemExit(f"no plan: {result.status}")
for van, route in enumerate(plan[vans], 1):
    stops = [f"{names[place]} at {plan[begins[place]]}" for place in route]
    print(f"van {van}:", ", ".join(stops) or "stays home")
print(f"{result.status}: {result.objective} km")
