"""Global constraints. native/constraints/globals.cpp reads the arguments in this order."""

import copy
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, Optional, SupportsInt, Union

from ._expressions import Operand, flattened, in_order, listed
from ._native import Expression
from ._scheduling import Interval, Matrix, Numbers, rows_of

Operands = Iterable[Operand]
Intervals = Iterable[Interval]


class GlobalConstraint:
    """A constraint on many variables at once. It does nothing until `Model.add` is given it."""

    _is_global = True

    def __init__(self, name: str, lists: Sequence[Iterable[Any]],
                 numbers: Sequence[Iterable[Any]] = ()) -> None:
        self._name = name
        self._lists = [in_order(items) for items in lists]
        self._numbers = [in_order(items) for items in numbers]
        self._size = len(self._lists[0])
        self._condition: Optional[Expression] = None

    def __repr__(self) -> str:
        condition = "" if self._condition is None else f" if {self._condition!r}"
        return f"<{self._name} on {self._size} items{condition}>"

    def _under(self, condition: Expression) -> "GlobalConstraint":
        """What `condition.implies(self)` gives."""
        implied = copy.copy(self)
        implied._condition = condition if self._condition is None else condition & self._condition
        return implied

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(f"{self._name} can only be given to Model.add or to implies; it is neither "
                        "true nor false, and cannot be combined, compared, negated or summed")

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


def _fields_of(name: str, intervals: Iterable[Any]) -> list[Expression]:
    fields: list[Expression] = []
    for item in in_order(intervals):
        if not isinstance(item, Interval):
            raise TypeError(f"with these arguments {name} takes intervals, not {item!r}")
        fields += item.start, item.size, item.end, item.present, item._size_if_present
    return fields


def _on_intervals(name: str, intervals: Iterable[Any], lists: Sequence[Iterable[Any]] = (),
                  numbers: Sequence[Iterable[Any]] = ()) -> GlobalConstraint:
    constraint = GlobalConstraint(name, [_fields_of(name.split()[0], intervals), *lists], numbers)
    constraint._size //= 5
    return constraint


def _starts(items: Iterable[Any], call_for_intervals: str) -> list[Any]:
    starts = in_order(items)
    if any(isinstance(start, Interval) for start in starts):
        raise TypeError(f"an interval has its own size; write {call_for_intervals}")
    return starts


def alternative(task: Interval, ways: Intervals) -> GlobalConstraint:
    """If the task is present, exactly one way is, at the same times. Otherwise no way is."""
    return _on_intervals("alternative", listed(ways), [_fields_of("alternative", [task])])


def cumulative(starts: Union[Intervals, Operands], durations: Optional[Operands] = None,
               demands: Union[Operands, Operand, None] = None,
               capacity: Optional[Operand] = None) -> GlobalConstraint:
    """At no time do the running tasks demand more than the capacity.

    Write `cumulative(intervals, demands, capacity)`, or give starts and durations in their place.
    """
    given: list[Any] = [part for part in (durations, demands, capacity) if part is not None]
    if len(given) < 2:
        raise TypeError("cumulative needs tasks, their demands and a capacity")
    if len(given) == 2:
        return _on_intervals("cumulative of intervals", starts, [given[0], given[1:]])
    return GlobalConstraint("cumulative", [
        _starts(starts, "cumulative(intervals, demands, capacity)"), *given[:2], given[2:]])


def disjunctive(starts: Union[Intervals, Operands], durations: Optional[Operands] = None,
                strict: bool = False, *, setups: Optional[Matrix] = None) -> GlobalConstraint:
    """No two tasks overlap. One of duration 0 may lie inside another, unless this is `strict`.

    Write `disjunctive(intervals)`, or give starts and durations. With intervals, `setups[i][j]`
    must pass between task i and the next one, j.
    """
    if durations is None and setups is None:
        return _on_intervals("disjunctive of intervals", starts, (), [[strict]])
    if durations is None:
        return _on_intervals("disjunctive with setups", starts, (), list(rows_of(setups)))
    if setups is not None:
        raise TypeError("setups are for intervals; write disjunctive(intervals, setups=...)")
    return GlobalConstraint("disjunctive", [
        _starts(starts, "disjunctive(intervals), and give strict= or setups= by name"), durations],
        [[strict]])


def no_overlap(x: Union[Intervals, Operands], y: Union[Intervals, Operands],
               widths: Optional[Operands] = None,
               heights: Optional[Operands] = None) -> GlobalConstraint:
    """No two rectangles overlap. For tasks in time, use `disjunctive`.

    Each is an interval of `x` with one of `y`; or else give corners, widths and heights.
    """
    if widths is None and heights is None:
        return _on_intervals("no_overlap of intervals", x, [_fields_of("no_overlap", y)])
    if widths is None or heights is None:
        raise TypeError("no_overlap needs both widths and heights, or for intervals neither")
    return GlobalConstraint("no_overlap", [_starts(x, "no_overlap(x, y)"), y, widths, heights])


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
