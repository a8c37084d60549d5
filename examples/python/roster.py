"""A ward's roster that cannot be filled, and the few rules that are to blame.

Constraints that share a label are one rule, so the answer is in the planner's own words.
"""

import btsolve

NURSES = ["Ada", "Ben", "Cleo", "Dev"]
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
DAY, NIGHT = 0, 1

m = btsolve.Model()
works = m.booleans((len(NURSES), len(DAYS), 2), "works")
for day, day_name in enumerate(DAYS):
    m.add(works[:, day, DAY].sum() >= 2, f"two on {day_name}")
    m.add(btsolve.exactly_one(works[:, day, NIGHT]), f"one on {day_name} night")
for shifts in works:
    m.add(map(btsolve.at_most_one, shifts), "one shift a day")
    m.add(shifts[:-1, NIGHT].implies(~shifts[1:, DAY]), "rest after a night")
    m.add(shifts.sum() <= 5, "five shifts a week")

ada, ben, cleo, dev = works
m.add(~ada[:, NIGHT], "Ada works no nights")
m.add(~ben[0], "Ben is away on Monday")
m.add(~cleo[3], "Cleo is on a course on Thursday")
m.add(~dev[3], "Dev is away on Thursday")

m.explain_infeasibility()
result = btsolve.solve(m, time_limit=30)
print(result.status)
for rule in result.conflict or []:
    print("-", rule)
