"""Seeded MiniZinc models with nested negation, implication and counting, and their solutions."""

import itertools
import json
import operator
import random
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Optional

Values = dict[str, Any]


class Term(NamedTuple):
    text: str
    value: Callable[[Values], Any]


RELATIONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne,
             ">": operator.gt, ">=": operator.ge}
CONNECTIVES = {"/\\": operator.and_, "\\/": operator.or_, "->": operator.le, "<-": operator.ge,
               "<->": operator.eq, "xor": operator.ne}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def joined(terms: Sequence[Term]) -> str:
    return "[" + ", ".join(term.text for term in terms) + "]"


class RandomMiniZinc:
    def __init__(self, seed: int) -> None:
        self.draw = draw = random.Random(seed)
        lows = [*[draw.randint(-1, 1)] * 2, draw.randint(-2, 1)]
        self.integers = {name: range(low, low + draw.randint(2, 4))
                         for name, low in zip(("t[1]", "t[2]", "x"), lows)}
        self.integers["t[2]"] = self.integers["t[1]"]
        # The compiler simplifies Booleans on its own, so some models have little else.
        self.logic_only = draw.random() < 0.4
        self.constraints = [self.condition(draw.randint(1, 4)) for _ in range(draw.randint(1, 3))]
        self.objective = self.number(2) if draw.random() < 0.4 else None
        self.sense = draw.choice([min, max])

    def infix(self, table: dict[str, Any], left: Term, right: Term) -> Term:
        sign, operation = self.draw.choice(list(table.items()))
        return Term(f"({left.text} {sign} {right.text})",
                    lambda v: operation(left.value(v), right.value(v)))

    def number(self, depth: int) -> Term:
        draw = self.draw
        kind = draw.choice(["variable"] * 3 + ["constant"] + (
            ["arithmetic", "counted", "counted", "count", "function", "if", "element"]
            if depth > 0 else []))
        if kind == "variable":
            name = draw.choice(list(self.integers))
            return Term(name, lambda v: v[name])
        if kind == "constant":
            constant = draw.randint(-1, 3)
            return Term(f"({constant})", lambda v: constant)
        a, b = self.number(depth - 1), self.number(depth - 1)
        if kind == "arithmetic":
            return self.infix(ARITHMETIC, a, b)
        if kind == "counted":
            parts = [self.condition(depth - 1) for _ in range(draw.randint(1, 3))]
            text = draw.choice(["sum({})", "count({})", "sum(each in {})(bool2int(each))"])
            return Term(text.format(joined(parts)), lambda v: sum(p.value(v) for p in parts))
        if kind == "count":
            return Term(f"count(t, {a.text})", lambda v: [v["t[1]"], v["t[2]"]].count(a.value(v)))
        if kind == "function":
            return draw.choice([
                Term(f"abs({a.text})", lambda v: abs(a.value(v))),
                Term(f"(-{a.text})", lambda v: -a.value(v)),
                Term(f"max({a.text}, {b.text})", lambda v: max(a.value(v), b.value(v))),
                Term(f"min({a.text}, {b.text})", lambda v: min(a.value(v), b.value(v)))])
        test = self.condition(depth - 1)
        if kind == "if":
            return Term(f"(if {test.text} then {a.text} else {b.text} endif)",
                        lambda v: (a if test.value(v) else b).value(v))
        return Term(f"{joined([a, b])}[1 + bool2int({test.text})]",
                    lambda v: (b if test.value(v) else a).value(v))

    def condition(self, depth: int) -> Term:
        draw = self.draw
        kind = draw.choice(["variable", "comparison", "comparison"] if depth == 0 else [
            "variable", "comparison", "comparison", "member", "not", "not", "connective",
            "connective", "connective", "connective", "quantifier", "if"])
        if self.logic_only and kind in ("comparison", "member"):
            kind = "connective" if depth else "variable"
        if kind == "variable":
            name = draw.choice(["p", "q", "p", "q", "yes", "no"])
            return Term(name, lambda v: v[name])
        if kind == "comparison":
            return self.infix(RELATIONS, self.number(max(depth - 1, 0)), self.number(0))
        if kind == "member":
            item, values = self.number(depth - 1), draw.sample(range(-1, 4), draw.randint(1, 3))
            return Term(f"({item.text} in {set(values)})", lambda v: item.value(v) in values)
        a, b, c = (self.condition(draw.randrange(depth) if index else depth - 1)
                   for index in range(3))
        if kind == "not":
            return Term(f"(not {a.text})", lambda v: not a.value(v))
        if kind == "connective":
            return self.infix(CONNECTIVES, *draw.sample([a, b], 2))
        if kind == "if":
            return Term(f"(if {a.text} then {b.text} else {c.text} endif)",
                        lambda v: (b if a.value(v) else c).value(v))
        quantifiers: dict[str, Callable[[list[bool]], bool]] = {
            "forall": all, "exists": any, "xorall": lambda truths: sum(truths) % 2 == 1}
        name, holds = draw.choice(list(quantifiers.items()))
        return Term(f"{name}({joined([a, b, c])})",
                    lambda v: holds([p.value(v) for p in (a, b, c)]))

    def text(self) -> str:
        t, x = self.integers["t[1]"], self.integers["x"]
        goal = f"{self.sense.__name__}imize {self.objective.text}" if self.objective else "satisfy"
        return "".join([
            'include "count.mzn"; bool: yes = true; bool: no = false; var bool: p; var bool: q;\n',
            f"array[1..2] of var {t[0]}..{t[-1]}: t; var {x[0]}..{x[-1]}: x;\n",
            *(f"constraint {constraint.text};\n" for constraint in self.constraints),
            f"solve {goal};\n",
            'output [showJSON([t[1], t[2], x, bool2int(p), bool2int(q)])];\n'])

    def values(self, numbers: Sequence[int]) -> Values:
        return {**dict(zip(self.integers, numbers)), "p": bool(numbers[3]), "q": bool(numbers[4]),
                "yes": True, "no": False}

    def solutions(self) -> list[list[int]]:
        assignments = itertools.product(*self.integers.values(), (0, 1), (0, 1))
        return [list(numbers) for numbers in assignments
                if all(constraint.value(self.values(numbers)) for constraint in self.constraints)]

    def fault_in(self, output: str) -> Optional[str]:
        """Of what MiniZinc prints with -a."""
        expected = self.solutions()
        found = [json.loads(line) for line in output.splitlines() if line.startswith("[")]
        if ("==========" if expected else "=====UNSATISFIABLE=====") not in output.splitlines():
            return f"{len(expected)} solutions, but it printed {output[-300:]}"
        if not self.objective or not expected:
            return None if sorted(found) == expected else f"it found {found}, not {expected}"
        objective = self.objective.value
        best = self.sense(objective(self.values(numbers)) for numbers in expected)
        are_valid = all(numbers in expected for numbers in found)
        if are_valid and objective(self.values(found[-1])) == best:
            return None
        return f"it found {found}; the best of {expected} has {best}"


def fault_in_seed(seed: int, command: Sequence[Any], folder: Path) -> Optional[str]:
    model = RandomMiniZinc(seed)
    file = folder / f"model{seed}.mzn"
    file.write_text(model.text())
    ran = subprocess.run([*command, "-a", file], capture_output=True, text=True, timeout=120)
    fault = ran.stderr if ran.returncode != 0 else model.fault_in(ran.stdout)
    return None if fault is None else f"seed {seed}: {fault}\n{model.text()}"
