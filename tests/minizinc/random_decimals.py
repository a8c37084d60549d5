"""Seeded MiniZinc models with decimals, and their solutions by exact fractions."""

import itertools
import operator
import random
from collections.abc import Callable
from fractions import Fraction

Values = tuple[int, int, int, bool]  # x[1], x[2], x[3] and b
Term = tuple[str, Callable[[Values], Fraction]]

RELATIONS = {"<=": operator.le, "<": operator.lt, ">=": operator.ge, "=": operator.eq,
             "!=": operator.ne}


class DecimalModel:
    def __init__(self, seed: int) -> None:
        self.pick = random.Random(seed)
        everything: list[Values] = [
            (x, y, z, b) for x, y, z in itertools.product(range(-1, 3), range(4), range(1, 4))
            for b in (False, True)]
        self.total, total = self.sum_of_terms()
        self.constraints: list[str] = []
        allowed = everything
        for guard in ("", self.pick.choice(["b -> ", "b <-> "])):
            text, value = (self.total, total) if self.pick.random() < 0.3 else self.sum_of_terms()
            # The limit is mostly a value that occurs, where rounding would tell.
            limit = round(value(self.pick.choice(allowed or everything)), 6)
            relation = self.pick.choice(list(RELATIONS))
            found = [value(values) for values in everything]
            if limit in (min(found), max(found)):
                limit += Fraction(1, 200)  # there MiniZinc itself rounds, as the manual says
            self.constraints.append(f"constraint {guard}{text} {relation} {float(limit)};")
            allowed = [values for values in allowed if not values[3] and guard == "b -> " or
                       RELATIONS[relation](value(values), limit) == (values[3] or not guard)]
        self.totals = {values: total(values) for values in allowed}

    def term(self) -> Term:
        numbers = [self.pick.choice([-1, 1, 1]) * Fraction(self.pick.randint(1, 400), scale)
                   for scale in self.pick.choices([10, 100], k=3)]
        p, q, r = numbers
        a, b, c = (f"({float(number)})" for number in numbers)
        i, j = self.pick.sample(range(3), 2)
        x, y = f"x[{i + 1}]", f"x[{j + 1}]"
        terms: list[Term] = [
            (f"{a} * {x}", lambda v: p * v[i]),
            (f"{a} * {b} * {x} + {c}", lambda v: p * q * v[i] + r),
            (f"{x} / 3 + {a}", lambda v: Fraction(v[i], 3) + p),
            (f"{a} * {x} * {y}", lambda v: p * v[i] * v[j]),
            (f"[{a}, {b}, {c}][x[3]]", lambda v: numbers[v[2] - 1]),
            (f"max({a} * {x}, {b})", lambda v: max(p * v[i], q)),
            (f"min([{a} * {x}, {b} * {y}, {c}])", lambda v: min(p * v[i], q * v[j], r)),
            (f"abs({x} - {a})", lambda v: abs(v[i] - p)),
            (f"if {x} > 1 then {a} elseif b then {b} * {y} else {c} endif",
             lambda v: p if v[i] > 1 else q * v[j] if v[3] else r)]
        return self.pick.choice(terms)

    def sum_of_terms(self) -> Term:
        terms = [self.term() for _ in range(self.pick.randint(1, 3))]
        return (" + ".join(text for text, _ in terms),
                lambda values: sum((value(values) for _, value in terms), Fraction()))

    def text(self, goal: str) -> str:
        return "\n".join([
            "array[1..3] of var -1..3: x :: add_to_output; var bool: b :: add_to_output;",
            "constraint x[1] <= 2 /\\ x[2] >= 0 /\\ x[3] >= 1;",
            f"var float: total :: add_to_output = {self.total};", *self.constraints,
            f"solve {goal};"])
