"""Seeded CP-SAT models that join the parts of a planner's model at random. They are too large for a
brute force, and large enough to reach the cuts, the cores and the local searches."""

import random
from typing import Any

from ortools.sat.python import cp_model


class Generator:
    def __init__(self, seed: int) -> None:
        self.pick = random.Random(seed)
        self.model: Any = cp_model.CpModel()
        self.costs: list[Any] = []
        self.flags: list[Any] = []

    def chance(self, share: float) -> bool:
        return self.pick.random() < share

    def flag(self) -> Any:
        self.flags.append(self.model.new_bool_var(""))
        return self.flags[-1]

    def integer(self, least: int, most: int) -> Any:
        return self.model.new_int_var(least, most, "")

    def shop(self) -> None:
        """Each task runs on one of a few machines, or perhaps on none."""
        pick, model = self.pick, self.model
        count = pick.randint(4, 16)
        machines: list[list[Any]] = [[] for _ in range(pick.randint(1, 3))]
        horizon = 4 + pick.randint(2, 7) * count // len(machines)
        shares_starts, may_drop = self.chance(0.5), self.chance(0.5)
        has_ends, ways, ends = self.chance(0.6), [], []
        for _ in range(count):
            first = pick.randint(0, horizon // 4)
            last = pick.randint(max(first, horizon // 2), horizon)
            start, end, flags = self.integer(first, last), self.integer(0, horizon + 8), []
            for machine in pick.sample(machines, pick.randint(1, len(machines))):
                own = start if shares_starts else self.integer(first, last)
                size = pick.randint(1, 8)
                flags.append(self.flag())
                machine.append(model.new_optional_fixed_size_interval_var(own, size, flags[-1], ""))
                if has_ends:
                    model.add(end == own + size).only_enforce_if(flags[-1])
                ways.append((machine[-1], own, flags[-1]))
                self.costs.append((pick.randint(0, 9) - 30 * may_drop) * flags[-1])
            (model.add_at_most_one if may_drop else model.add_exactly_one)(flags)
            ends.append(end)
        for machine in machines:
            model.add_no_overlap(machine)
        if self.chance(0.4):
            model.add_cumulative([way[0] for way in ways], [pick.randint(1, 3) for _ in ways], 5)
        for _ in range(pick.randint(0, 3)):
            _, start, flag = pick.choice(ways)
            model.add(pick.choice(ends) + pick.randint(-2, 2) <= start).only_enforce_if(flag)
        if self.chance(0.4):
            model.add_max_equality(makespan := self.integer(0, horizon + 8), ends)
            self.costs.append(5 * makespan)
        elif self.chance(0.5):
            self.costs += pick.sample(ends, 3)

    def rows(self) -> None:
        """A cover or a packing, whose prices may be nearly equal."""
        pick, sign = self.pick, self.pick.choice((-1, 1))
        most, base = pick.choice((1, 1, 3, 20)), pick.choice((0, 0, 50, 1000))
        amounts = [self.flag() if most == 1 else self.integer(0, most)
                   for _ in range(pick.randint(8, 40))]
        self.costs += [sign * (base + pick.randint(1, 20)) * amount for amount in amounts]
        for _ in range(pick.randint(2, 6)):
            weights = [pick.randint(1, 30) * self.chance(0.7) for _ in amounts]
            total = sum(weight * amount for weight, amount in zip(weights, amounts))
            self.model.add(sign * total >= sign * (sum(weights) * pick.randint(2, 6) // 10))

    def tour(self) -> None:
        """A circuit that may leave out places, and may have a time at each."""
        pick, places = self.pick, range(self.pick.randint(4, 13))
        times = [self.integer(0, pick.randint(40, 150)) for _ in places if self.chance(0.8)]
        arcs = [(tail, head, self.flag()) for tail in places for head in places
                if tail != head or (tail != 0 and self.chance(0.4))]
        self.model.add_circuit(arcs)
        for tail, head, flag in arcs:
            length = pick.randint(1, 25)
            self.costs.append(length * flag)
            if 0 != head != tail and max(tail, head) < len(times):
                self.model.add(times[head] >= times[tail] + length).only_enforce_if(flag)

    def assignment(self) -> None:
        """Different values, with a price for each and for some pairs that are far apart."""
        pick, size = self.pick, self.pick.randint(4, 8)
        values = [self.integer(0, size) for _ in range(size)]
        self.model.add_all_different(values)
        for value in values:
            self.costs.append(self.integer(0, 20))
            self.model.add_element(value, [pick.randint(0, 20) for _ in range(size + 1)],
                                   self.costs[-1])
            is_far = self.flag()
            self.model.add(value - pick.choice(values) <= 1).only_enforce_if(~is_far)
            self.costs.append(pick.randint(1, 9) * is_far)

    def preferences(self) -> None:
        """Clauses that cost something to break."""
        flags = [self.flag() for _ in range(self.pick.randint(8, 40))]
        for _ in range(4 * len(flags)):
            is_broken = self.model.new_bool_var("")
            self.model.add_bool_or([is_broken, *self.literals(flags, 2)])
            self.costs.append(self.pick.choice((1, 1, 2, 10)) * is_broken)

    def formulas(self) -> None:
        """Definitions that build on each other, which presolve can shorten."""
        pick, model = self.pick, self.model
        numbers = [self.integer(0, pick.randint(2, 9)) for _ in range(pick.randint(4, 10))]
        flags = [self.flag() for _ in range(4)]
        for _ in range(pick.randint(10, 50)):
            x, y = pick.sample(numbers, 2)
            kind, value, (b, c) = pick.randrange(8), pick.randint(0, 4), self.literals(flags, 2)
            if kind < 4:
                flags.append(own := self.flag())
                side = (x, x - y, x + 2 * y, b + c)[kind]
                yes, no = pick.choice(((side == value, side != value),
                                       (side <= value, side > value)))
                model.add(yes).only_enforce_if(own)
                model.add(no).only_enforce_if(~own)
                continue
            numbers.append(own := self.integer(0, 9))
            if kind == 4:
                model.add(own == value).only_enforce_if(b)
                model.add(own == pick.randint(0, 9)).only_enforce_if(~b)
            elif kind == 5:
                model.add_element(x, [pick.choice((y, pick.randint(0, 9))) if value == 0 else
                                      pick.randint(0, 9) for _ in range(10)], own)
            elif kind == 6:
                model.add_max_equality(own, [x - value, pick.choice((y, 1))])
            else:
                model.add_exactly_one(ways := [self.flag() for _ in range(3)])
                model.add(own == sum(pick.randint(0, 9) * way for way in ways))
                flags += ways
        for _ in range(len(flags) // 2):
            model.add_bool_or(self.literals(flags, pick.randint(2, 4)))
        if self.chance(0.5):
            rows = {tuple(pick.choices(range(10), k=3)) for _ in range(300)}
            model.add_allowed_assignments(pick.sample(numbers, 3), sorted(rows))
        self.costs += [pick.randint(-9, 9) * x for x in pick.sample(numbers + flags, 8)]

    def literals(self, flags: list[Any], count: int) -> list[Any]:
        return [~flag if self.chance(0.5) else flag for flag in self.pick.sample(flags, count)]


def planner_model(seed: int) -> Any:
    made = Generator(seed)
    parts = (made.shop, made.shop, made.rows, made.rows, made.tour, made.assignment,
             made.preferences, made.formulas, made.formulas)
    for part in made.pick.sample(parts, made.pick.randint(1, 2)):
        part()
    for _ in range(made.pick.randint(0, 5) if len(made.flags) >= 3 else 0):
        made.model.add_bool_or(made.literals(made.flags, 3))
    made.model.minimize(sum(made.costs))
    return made.model
