"""Global constraints. native/constraints/globals.cpp reads the arguments in this order."""

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, Optional, SupportsInt, Union

from ._expressions import Operand, flattened, in_order, listed

Operands = Iterable[Operand]
Numbers = Iterable[SupportsInt]


class GlobalConstraint:
    """A constraint on many variables at once. It does nothing until `Model.add` is given it."""

    _is_global = True

    def __init__(self, name: str, lists: Sequence[Iterable[Any]],
                 numbers: Sequence[Iterable[Any]] = ()) -> None:
        self._name = name
        self._lists = [in_order(items) for items in lists]
        self._numbers = [in_order(items) for items in numbers]

    def __repr__(self) -> str:
        return f"<{self._name} on {len(self._lists[0])} items>"

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(f"{self._name} can only be given to Model.add; it is neither true nor "
                        "false, and cannot be combined, compared, negated or summed")

    __bool__ = __invert__ = __and__ = __rand__ = __or__ = __ror__ = __add__ = __radd__ = _refuse
    __eq__ = __ne__ = _refuse
    __hash__ = object.__hash__


def all_different(*items: Union[Operand, Iterable[Any]],
                  by_values: bool = False) -> GlobalConstraint:
    """No two of the arguments, or of the items of a list, are equal.

    `by_values` asks for the strongest pruning, whatever it costs.
    """
    return GlobalConstraint("all_different", [flattened(items)], [[by_values]])


def table(variables: Operands, rows: Iterable[Numbers]) -> GlobalConstraint:
    """The variables take the values of one of the rows."""
    return GlobalConstraint("table", [variables], listed(rows))


def regular(sequence: Operands, next: Iterable[Iterable[Optional[SupportsInt]]],
            start: SupportsInt, accepting: Numbers,
            first_symbol: SupportsInt = 0) -> GlobalConstraint:
    """An automaton accepts the sequence.

    `next[state][symbol]` is its next state, or None or -1 to reject. States count from 0.
    """
    rows = [[-1 if state is None else state for state in listed(row)] for row in listed(next)]
    return GlobalConstraint("regular", [sequence],
                            [[start, first_symbol], listed(accepting), *rows])


def cumulative(starts: Operands, durations: Operands, demands: Operands,
               capacity: Operand) -> GlobalConstraint:
    """At no time do the running tasks demand more than the capacity."""
    return GlobalConstraint("cumulative", [starts, durations, demands, [capacity]])


def disjunctive(starts: Operands, durations: Operands, strict: bool = False) -> GlobalConstraint:
    """No two tasks overlap. One of duration 0 may lie inside another, unless this is `strict`."""
    return GlobalConstraint("disjunctive", [starts, durations], [[strict]])


def no_overlap(x: Operands, y: Operands, widths: Operands, heights: Operands) -> GlobalConstraint:
    """No two rectangles overlap. For tasks in time, use `disjunctive`."""
    return GlobalConstraint("no_overlap", [x, y, widths, heights])


def circuit(successors: Operands, first: SupportsInt = 0) -> GlobalConstraint:
    """Going from each node to its successor visits every node. Nodes count from `first`."""
    return GlobalConstraint("circuit", [successors], [[first]])


def subcircuit(successors: Operands, first: SupportsInt = 0) -> GlobalConstraint:
    """As `circuit`, but a node that is its own successor is left out."""
    return GlobalConstraint("subcircuit", [successors], [[first]])


def inverse(f: Operands, g: Operands, first_of_f: SupportsInt = 0,
            first_of_g: SupportsInt = 0) -> GlobalConstraint:
    """`f[i]` is j exactly when `g[j]` is i."""
    return GlobalConstraint("inverse", [f, g], [[first_of_f, first_of_g]])


def lex_less(x: Operands, y: Operands) -> GlobalConstraint:
    """`x < y`, as Python compares lists."""
    return GlobalConstraint("lex_less", [x, y])


def lex_less_equal(x: Operands, y: Operands) -> GlobalConstraint:
    """`x <= y`, as Python compares lists."""
    return GlobalConstraint("lex_less_equal", [x, y])


def global_cardinality(variables: Operands, values: Numbers, counts: Operands) -> GlobalConstraint:
    """`counts[i]` of the variables have the value `values[i]`."""
    return GlobalConstraint("global_cardinality", [variables, counts], [values])


def bin_packing_load(loads: Operands, bins: Operands, weights: Numbers,
                     first: SupportsInt = 0) -> GlobalConstraint:
    """Item i goes in bin `bins[i]`, and each load is the weight in that bin."""
    return GlobalConstraint("bin_packing_load", [loads, bins], [[first], weights])
