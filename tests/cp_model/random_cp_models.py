"""Small seeded CP-SAT models of every kind, as dicts that have the fields of the format."""

import math
import random
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]

MOST_ASSIGNMENTS = 600


def text_of(message: Message) -> str:
    return " ".join(f"{name} {{ {text_of(item)} }}" if isinstance(item, dict) else f"{name}: {item}"
                    for name, items in message.items()
                    for item in (items if isinstance(items, list) else [items]))


def domain_of(values: list[int]) -> list[int]:
    present = set(values)
    firsts = sorted(value for value in present if value - 1 not in present)
    lasts = sorted(value for value in present if value + 1 not in present)
    return [bound for pair in zip(firsts, lasts) for bound in pair]


class Generator:
    """Constraints draw on the variables that exist, and make new ones while there is room."""

    def __init__(self, seed: int) -> None:
        self.pick = random.Random(seed)
        self.values: list[list[int]] = []
        self.constraints: list[Message] = []

    def chance(self, share: float) -> bool:
        return self.pick.random() < share

    def several(self, make: Callable[[], Any], most: int = 4) -> list[Any]:
        return [make() for _ in range(0 if self.chance(0.05) else self.pick.randint(1, most))]

    def variable(self, low: int = -3, high: int = 4) -> int:
        fitting = [index for index, values in enumerate(self.values)
                   if low <= values[0] and values[-1] <= high]
        room = MOST_ASSIGNMENTS // math.prod(map(len, self.values))
        if fitting and (room < 2 or self.chance(0.25)):
            return self.pick.choice(fitting)
        size = min(room, high - low + 1, 1 if self.chance(0.08) else self.pick.randint(2, 5))
        first = self.pick.randint(low, high - size + 1)
        self.values.append(sorted(self.pick.sample(range(low, high + 1), size)) if self.chance(0.3)
                           else list(range(first, first + size)))
        return len(self.values) - 1

    def literal(self) -> int:
        index = self.variable(0, 1)
        return ~index if self.chance(0.3) else index

    def affine(self, low: int = -3, high: int = 4) -> Message:
        if self.chance(0.15):
            return {"offset": self.pick.randint(low, high)}
        if self.chance(0.65):
            return {"vars": [self.variable(low, high)], "coeffs": [1]}
        index, factor = self.variable(), self.pick.choice([-2, -1, -1, 1, 2, 3])
        least = min(factor * value for value in self.values[index])
        return {"vars": [index], "coeffs": [factor],
                "offset": low + self.pick.randint(0, 2) - least}

    def terms(self, most: int = 4) -> Message:
        variables = self.several(self.variable, most)
        return {"vars": variables, "coeffs": [self.pick.randint(-3, 3) for _ in variables]}

    def expression(self) -> Message:
        if self.chance(0.6):
            return self.affine()
        return {**self.terms(2), "offset": self.pick.randint(-2, 2)}

    def enforcement(self, share: float = 0.4) -> list[int]:
        return self.several(self.literal, 2) if self.chance(share) else []

    def literals(self) -> Message:
        return {"literals": self.several(self.literal, 5)}

    bool_or = bool_and = bool_xor = at_most_one = exactly_one = literals

    def sum_domain(self) -> list[int]:
        value = self.pick.randint(-4, 4)
        return self.pick.choice([
            [value, value], [-2**63, value], [value, 2**63 - 1], [value, value + 3],
            [-2**63, value - 1, value + self.pick.randint(1, 3), 2**63 - 1],
            domain_of(self.pick.sample(range(-6, 7), self.pick.randint(1, 7)))])

    def linear(self) -> Message:
        return {**self.terms(), "domain": self.sum_domain()}

    def int_div(self) -> Message:
        sign = self.pick.choice([(1, 4), (1, 4), (-3, -1), (-3, 3)])
        return {"target": self.affine(), "exprs": [self.affine(-7, 7), self.affine(*sign)]}

    def int_mod(self) -> Message:
        return {"target": self.affine(), "exprs": [self.affine(-7, 7), self.affine(1, 4)]}

    def int_prod(self) -> Message:
        return {"target": self.affine(-6, 6), "exprs": self.several(self.affine, 3)}

    def lin_max(self) -> Message:
        return {"target": self.expression(), "exprs": self.several(self.expression, 3)}

    def all_diff(self) -> Message:
        return {"exprs": self.several(self.affine)}

    def element(self) -> Message:
        count = self.pick.randint(1, 4)
        if self.chance(0.3):
            return {"index": self.variable(-1, 4), "target": self.variable(),
                    "vars": [self.variable() for _ in range(count)]}
        return {"linear_index": self.affine(-1, 4), "linear_target": self.affine(),
                "exprs": [self.affine() for _ in range(count)]}

    def sequence(self, most: int) -> tuple[Message, int]:
        name, make = ("vars", self.variable) if self.chance(0.3) else ("exprs", self.affine)
        items = self.several(lambda: make(-1, 3), most)
        return {name: items}, len(items)

    def table(self) -> Message:
        columns, width = self.sequence(3)
        cells = width * self.pick.randint(0, 4 * width)
        return {**columns, "values": [self.pick.randint(-1, 3) for _ in range(cells)],
                "negated": self.chance(0.4)}

    def automaton(self) -> Message:
        states = self.pick.sample(range(-2, 9), self.pick.randint(1, 3))
        labels = self.pick.sample(range(-1, 4), self.pick.randint(0, 5))
        moves = [(state, label) for state in states for label in labels if self.chance(0.8)]
        return {**self.sequence(4)[0], "starting_state": states[0],
                "final_states": [state for state in states if self.chance(0.7)],
                "transition_tail": [state for state, _ in moves],
                "transition_label": [label for _, label in moves],
                "transition_head": [self.pick.choice(states) for _ in moves]}

    def inverse(self) -> Message:
        size = self.pick.randint(0, 3)
        return {name: [self.variable(-self.chance(0.2), size - self.chance(0.8))
                       for _ in range(size)] for name in ("f_direct", "f_inverse")}

    def graph(self, nodes: list[int], loops: list[int]) -> Message:
        ring = list(zip(nodes, nodes[1:] + nodes[:1])) if len(nodes) > 1 else []
        others = [self.pick.sample(nodes, 2) for _ in range(self.pick.randint(0, len(ring)))]
        arcs = [*ring, *others, *((node, node) for node in loops if self.chance(0.4))]
        return {"tails": [arc[0] for arc in arcs], "heads": [arc[1] for arc in arcs],
                "literals": [self.literal() for _ in arcs]}

    def circuit(self) -> Message:
        nodes = self.pick.sample(range(-1, 6), self.pick.randint(1, 4))
        return self.graph(nodes, nodes)

    def routes(self) -> Message:
        nodes = list(range(self.pick.randint(1, 4)))
        return self.graph(nodes, nodes[1:])

    def interval(self, is_optional: bool = False) -> Message:
        start = self.affine(-1, 4)
        if self.chance(0.6):
            size = self.pick.randint(0, 3)
            return {"start": start, "size": {"offset": size},
                    "end": {**start, "offset": start.get("offset", 0) + size}}
        return {"start": start, "size": self.affine(-is_optional, 3), "end": self.affine(0, 5)}

    def new_interval(self) -> int:
        known = [index for index, item in enumerate(self.constraints) if "interval" in item]
        if known and self.chance(0.1):
            return self.pick.choice(known)
        presence = self.enforcement(0.35)
        self.constraints.append({"enforcement_literal": presence,
                                 "interval": self.interval(bool(presence))})
        return len(self.constraints) - 1

    def no_overlap(self) -> Message:
        return {"intervals": self.several(self.new_interval)}

    def no_overlap_2d(self) -> Message:
        x = self.several(self.new_interval, 3)
        return {"x_intervals": x, "y_intervals": [self.new_interval() for _ in x]}

    def cumulative(self) -> Message:
        capacity = self.affine(-self.chance(0.2), 4)
        tasks = self.several(self.new_interval)
        return {"capacity": capacity, "intervals": tasks,
                "demands": [self.affine(0, 3) for _ in tasks]}

    def reservoir(self) -> Message:
        times = self.several(lambda: self.affine(-1, 2))
        return {"min_level": self.pick.randint(-2, 0), "max_level": self.pick.randint(0, 3),
                "time_exprs": times,
                "level_changes": [self.affine(-2, 2) if self.chance(0.3)
                                  else {"offset": self.pick.randint(-2, 3)} for _ in times],
                "active_literals": [self.literal() for _ in times] if self.chance(0.5) else []}

    def objective(self) -> Message:
        terms = self.terms()
        if self.chance(0.3):
            terms["coeffs"] = [self.pick.choice([0.1, -2.5, 0.125, 3, -1 / 3, 2**0.5])
                               for _ in terms["vars"]]
            return {"floating_point_objective": {**terms, "maximize": self.chance(0.5),
                                                 "offset": self.pick.choice([0, 0.7])}}
        return {"objective": {**terms, "offset": self.pick.choice([0, 0, -3, 1.5]),
                              "scaling_factor": self.pick.choice([0, 1, -1, -1, 0.1, -2.5, 1 / 7]),
                              "domain": self.sum_domain() if self.chance(0.15) else []}}

    def model(self, first_kind: str) -> Message:
        for kind in [first_kind, *self.pick.choices(KINDS, k=self.pick.choice([0, 0, 1, 1, 2]))]:
            enforcement = self.enforcement()
            self.constraints.append({"enforcement_literal": enforcement,
                                     kind: getattr(self, kind)()})
        model = self.objective() if self.chance(0.4) else {}
        if self.chance(0.15):
            model["assumptions"] = self.several(self.literal, 3)
        if self.chance(0.15):
            model["search_strategy"] = {"exprs": self.several(self.affine),
                                        "variable_selection_strategy": self.pick.randrange(5),
                                        "domain_reduction_strategy": self.pick.randrange(6)}
        if self.chance(0.15):
            hinted = [index for index in range(len(self.values)) if self.chance(0.9)]
            model["solution_hint"] = {"vars": hinted, "values": [
                self.pick.choice(self.values[index]) + self.chance(0.1) for index in hinted]}
        return {"variables": [{"domain": domain_of(values)} for values in self.values],
                "constraints": self.constraints, **model}


KINDS = """bool_or bool_and bool_xor at_most_one exactly_one linear int_div int_mod int_prod lin_max
    all_diff element table automaton inverse circuit routes interval no_overlap no_overlap_2d
    cumulative reservoir""".split()


def random_model(seed: int) -> Message:
    return Generator(seed).model(KINDS[seed % len(KINDS)])
