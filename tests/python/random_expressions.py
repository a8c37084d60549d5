"""Seeded Python text over arrays, lists, sets and NumPy values.

The same text is evaluated on variables and on plain numbers, for which an Array is NumPy's array.
"""

import itertools
import random
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, Optional

import btsolve
import numpy

DOMAINS = [range(-1, 2)] * 3 + [range(2)] * 3 + [range(3)]  # x, b and y

PLAIN = SimpleNamespace(
    array=numpy.array, maximum=max, minimum=min,
    member=lambda item, values: numpy.bool_(item in values),
    all_of=numpy.all, any_of=numpy.any,
    all_different=lambda items: len(set(items)) == len(items))


class RandomExpression:
    """`may_raise` if the text has a form that need not work, but must never be misread."""

    def __init__(self, seed: int) -> None:
        self.draw = random.Random(seed)
        self.may_raise = False
        self.text = self.constraint(self.draw.randint(1, 3))

    def expand(self, depth: int, leaves: list[str], forms: list[str]) -> str:
        """A form that starts with ! may raise. {n} is a number, {v} a vector, {c} a condition and
        {m} a vector of conditions; {k} and {K} are a constant and three of them."""
        form = self.draw.choice(forms if depth > 0 and self.draw.random() < 0.85 else leaves)
        self.may_raise |= form.startswith("!")
        makers: dict[str, Callable[[int], str]] = {
            "n": self.number, "v": self.vector, "c": self.condition, "m": self.mask,
            "k": self.constant, "K": self.constants, "s": self.values, "r": self.relation,
            "a": lambda _: self.draw.choice("+-*"), "l": lambda _: self.draw.choice("&|^"),
            "d": lambda _: self.draw.choice(["// 2", "% 3", "// -2", "** 2"])}
        first, *rest = form.lstrip("!").split("{")
        return first + "".join(makers[part[0]](depth - 1) + part[2:] for part in rest)

    def relation(self, _: int) -> str:
        return self.draw.choice(["==", "!=", "<", "<=", ">", ">="])

    def constant(self, _: int) -> str:
        return self.draw.choice(["({})", "({})", "numpy.int64({})", "numpy.int32({})"]).format(
            self.draw.randint(-2, 3))

    def constants(self, _: int) -> str:
        items = ", ".join(str(self.draw.randint(-2, 3)) for _ in range(3))
        return self.draw.choice([f"[{items}]", f"({items})", f"numpy.array([{items}])",
                                 f"bt.array([{items}])", "range(3)"])

    def values(self, _: int) -> str:
        return self.draw.choice([str({*self.draw.sample(range(-2, 4), 2)}), self.constants(0)])

    def number(self, depth: int) -> str:
        return self.expand(depth, ["y", "x[0]", "x[-1]", "x[y]", "(1 * b[1])", "(1 * b[y])"], [
            "({n} {a} {n})", "({n} {a} {k})", "({k} {a} {n})", "({n} {d})", "abs({n})", "sum({v})",
            "{v}.sum()", "numpy.sum({v})", "sum({m})", "({v} @ {K})", "({K} @ {v})", "{v}[y]",
            "{v}[1]", "sum({v}[1:])", "bt.maximum({v})", "bt.minimum({v})", "bt.array({K})[y]",
            "({n} + sum({v}[:0]))", "(1 * {c})", "bt.array([{v}, {K}])[1 * b[0], y]"])

    def vector(self, depth: int) -> str:
        return self.expand(depth, ["x", "x", "(1 * b)", "x[::-1]"], [
            "({v} {a} {K})", "({K} {a} {v})", "({v} {a} {k})", "({k} {a} {v})", "({v} {a} {n})",
            "({n} {a} {v})", "({v} - {v})", "({v} * {v})", "!({v} + {v})", "({v} {d})", "(-{v})",
            "abs({v})", "(1 * {m})", "bt.array([{n}, {n}, {k}])",
            "bt.array([{v}, {v}]).sum(axis=0)",
            "bt.array([{v}, {K}]).T.sum(axis=1)", "bt.array(numpy.array([{v}, {v}]).sum(axis=0))",
            "!({v} - [{n}, {k}, {n}])"])

    def mask(self, depth: int) -> str:
        return self.expand(depth, ["b", "(x {r} {k})", "(x {r} {K})"], [
            "({v} {r} {k})", "({k} {r} {v})", "({v} {r} {K})", "({K} {r} {v})", "({v} {r} {v})",
            "({v} {r} {n})", "({n} {r} {v})", "({m} {l} {m})", "({m} {l} {c})", "(~{m})",
            "({m} == {m})", "({m} {l} numpy.array([True, False, True]))"])

    def condition(self, depth: int) -> str:
        return self.expand(depth, ["b[2]", "b[y]", "(y {r} {k})"], [
            "({n} {r} {n})", "({n} {r} {k})", "({k} {r} {n})", "({c} {l} {c})", "(~{c})", "{m}[y]",
            "bt.member({n}, {s})", "bt.all_of({m})", "bt.any_of({m})",
            "({c} {l} (sum([]) {r} {k}))", "({c} {l} numpy.True_)"])

    def constraint(self, depth: int) -> str:
        return self.expand(depth + 1, ["{c}", "{m}"], [
            *["{c}", "{m}"] * 6, "[{c}, *{m}]", "bt.all_different({v})", "{m}[:2]",
            "bt.array([{v}, {v}]) {r} {k}", "[sum(x[:0]) {r} {k}, {c}]", "!{n} in {s}",
            "!{n} not in {s}", "!{k} in {v}", "!{k} {r} {n} {r} {k}", "!{c} and {c}", "!not {c}",
            "!numpy.array({v}) {r} {k}", "!numpy.array({v}) {r} {K}", "!max({v}) {r} {k}",
            "!numpy.array([{v}, {v}]).sum(axis=0) {r} {k}", "!all({m})", "!numpy.any({m})",
            "!{m} or {m}", "!numpy.array({K}) {r} {n}", "!numpy.all(numpy.array({v}) {r} {k})"])


def plain_solutions(text: str) -> Optional[set[tuple[int, ...]]]:
    """None if Python itself refuses the text."""
    code = compile(text, "text", "eval")
    try:
        return {values for values in itertools.product(*DOMAINS) if numpy.all(eval(code, {
            "bt": PLAIN, "numpy": numpy, "x": numpy.array(values[:3]),
            "b": numpy.array(values[3:6], dtype=bool), "y": numpy.int64(values[6])}))}
    except ValueError:
        return None


def fault_in_seed(seed: int) -> tuple[Optional[str], bool]:
    """The fault if there is one, and whether the text made a constraint."""
    drawn = RandomExpression(seed)
    model = btsolve.Model()
    x, b, y = model.integers(3, -1, 1), model.booleans(3), model.integer(0, 2)
    names: dict[str, Any] = {"bt": btsolve, "numpy": numpy, "x": x, "b": b, "y": y}
    try:
        model.add(eval(drawn.text, names))
    except (TypeError, ValueError) as error:
        return None if drawn.may_raise else f"seed {seed}: {drawn.text} raised {error}", False
    found = {tuple(map(int, solution[[*x, *b, y]]))
             for solution in btsolve.solutions(model, threads=1)}
    is_right = found == plain_solutions(drawn.text)
    return None if is_right else f"seed {seed}: {drawn.text} has other solutions", True
