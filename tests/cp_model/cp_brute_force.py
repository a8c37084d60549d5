"""What each kind of CP-SAT constraint means, by its documentation."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from random_cp_models import Message


def is_in(value: int, domain: list[int]) -> bool:
    return any(first <= value <= last for first, last in zip(domain[::2], domain[1::2]))


class Assignment:
    def __init__(self, model: Message, values: Sequence[int]) -> None:
        self.model, self.values = model, values

    def value(self, sum_: Message) -> Any:
        return sum_.get("offset", 0) + self.terms(sum_)

    def terms(self, sum_: Message) -> Any:
        return sum(factor * self.values[index]
                   for index, factor in zip(sum_.get("vars", []), sum_.get("coeffs", [])))

    def truths(self, literals: list[int]) -> list[int]:
        return [self.values[item] if item >= 0 else 1 - self.values[~item] for item in literals]

    def items(self, c: Message) -> list[int]:
        return [*(self.values[index] for index in c.get("vars", [])),
                *map(self.value, c.get("exprs", []))]

    def objective(self) -> float:
        if "objective" in self.model:
            objective = self.model["objective"]
            return float(self.value(objective) * (objective["scaling_factor"] or 1))
        return float(self.value(self.model["floating_point_objective"]))

    def is_solution(self) -> bool:
        objective = self.model.get("objective", {})
        return (all(is_in(value, variable["domain"])
                    for value, variable in zip(self.values, self.model["variables"], strict=True))
                and all(self.truths(self.model.get("assumptions", [])))
                and (not objective.get("domain")
                     or is_in(self.terms(objective), objective["domain"]))
                and all(self.holds(kind, fields) for constraint in self.model["constraints"]
                        if all(self.truths(constraint["enforcement_literal"]))
                        for kind, fields in constraint.items() if kind != "enforcement_literal"))

    def holds(self, kind: str, c: Message) -> bool:
        if kind in ("circuit", "routes"):
            return self.is_tour(c, kind == "routes")
        if "literals" in c:
            count = sum(self.truths(c["literals"]))
            return {"bool_or": count > 0, "bool_and": count == len(c["literals"]),
                    "bool_xor": count % 2 == 1, "at_most_one": count <= 1,
                    "exactly_one": count == 1}[kind]
        return bool(getattr(self, kind)(c))

    def linear(self, c: Message) -> Any:
        return is_in(self.value(c), c["domain"])

    def int_div(self, c: Message) -> Any:
        x, y = self.items(c)
        return y != 0 and self.value(c["target"]) == math.trunc(x / y)

    def int_mod(self, c: Message) -> Any:
        return self.value(c["target"]) == math.fmod(*self.items(c))

    def int_prod(self, c: Message) -> Any:
        return self.value(c["target"]) == math.prod(self.items(c))

    def lin_max(self, c: Message) -> Any:
        return self.value(c["target"]) == max(self.items(c), default=None)

    def all_diff(self, c: Message) -> Any:
        return len(set(self.items(c))) == len(c["exprs"])

    def element(self, c: Message) -> Any:
        if "vars" in c:
            return (self.values[c["index"]], self.values[c["target"]]) in enumerate(self.items(c))
        pair = self.value(c["linear_index"]), self.value(c["linear_target"])
        return pair in enumerate(self.items(c))

    def table(self, c: Message) -> Any:
        row, cells = self.items(c), c["values"]
        return not row or c["negated"] != any(cells[first:first + len(row)] == row
                                              for first in range(0, len(cells), len(row)))

    def automaton(self, c: Message) -> Any:
        moves = dict(zip(zip(c["transition_tail"], c["transition_label"]), c["transition_head"]))
        state = c["starting_state"]
        for label in self.items(c):
            state = moves.get((state, label))
        return state in c["final_states"]

    def inverse(self, c: Message) -> Any:
        return ({(i, self.values[x]) for i, x in enumerate(c["f_direct"])}
                == {(self.values[x], j) for j, x in enumerate(c["f_inverse"])})

    def is_tour(self, c: Message, has_depot: bool) -> bool:
        arcs = list(itertools.compress(zip(c["tails"], c["heads"]), self.truths(c["literals"])))
        nodes = sorted({*c["tails"], *c["heads"]} - ({0} if has_depot else set()))
        for ends in ([tail for tail, _ in arcs], [head for _, head in arcs]):
            if sorted(node for node in ends if node != 0 or not has_depot) != nodes:
                return False
        driven = [(tail, head) for tail, head in arcs if tail != head]
        reached = {0} if has_depot else {tail for tail, _ in driven[:1]}
        for _ in driven:
            reached |= {head for tail, head in driven if tail in reached}
        return all(tail in reached for tail, _ in driven)

    def interval(self, c: Message) -> Any:
        return 0 <= self.value(c["size"]) == self.value(c["end"]) - self.value(c["start"])

    def spans(self, indices: list[int]) -> list[Any]:
        """None stands for one that is absent."""
        constraints = [self.model["constraints"][index] for index in indices]
        return [(self.value(c["interval"]["start"]), self.value(c["interval"]["end"]))
                if all(self.truths(c["enforcement_literal"])) else None for c in constraints]

    def are_apart(self, *axes: list[int]) -> bool:
        boxes = [box for box in zip(*map(self.spans, axes)) if None not in box]
        return all(any(a[1] <= b[0] or b[1] <= a[0] for a, b in zip(one, other))
                   for one, other in itertools.combinations(boxes, 2))

    def no_overlap(self, c: Message) -> Any:
        return self.are_apart(c["intervals"])

    def no_overlap_2d(self, c: Message) -> Any:
        return self.are_apart(c["x_intervals"], c["y_intervals"])

    def cumulative(self, c: Message) -> Any:
        tasks = [(*span, self.value(demand))
                 for span, demand in zip(self.spans(c["intervals"]), c["demands"]) if span]
        loads = [sum(demand for start, end, demand in tasks if start <= time < end)
                 for time, _, _ in tasks]
        return max(loads, default=0) <= self.value(c["capacity"])

    def reservoir(self, c: Message) -> Any:
        events = list(itertools.compress(
            zip(map(self.value, c["time_exprs"]), map(self.value, c["level_changes"])),
            self.truths(c["active_literals"]) or itertools.repeat(1)))
        return all(c["min_level"] <= sum(change for time, change in events if time <= now)
                   <= c["max_level"] for now, _ in events)


def solutions_of(model: Message) -> Iterator[Assignment]:
    domains = [variable["domain"] for variable in model["variables"]]
    for values in itertools.product(*([value for value in range(domain[0], domain[-1] + 1)
                                       if is_in(value, domain)] for domain in domains)):
        if (assignment := Assignment(model, values)).is_solution():
            yield assignment
