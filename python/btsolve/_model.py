"""A problem as variables and constraints."""

import codecs
import difflib
import math
import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from copy import copy as shallow_copy
from copy import deepcopy
from typing import Any, Literal, Optional, SupportsIndex, SupportsInt, Union, get_args, overload

from . import _native, _truth
from ._arrays import Array
from ._expressions import Operand, flattened, is_collection, listed
from ._globals import GlobalConstraint
from ._inputs import FilePath
from ._native import Expression
from ._scheduling import Interval, Pair, Routes, pair_of

# In the order of bt::cp::Pick and bt::cp::Try.
Pick = Literal["in_order", "fewest_values", "most_values", "smallest_min", "largest_max",
               "most_constraints", "fewest_values_then_most_constraints", "largest_regret",
               "most_failures", "random"]
Try = Literal["automatic", "min", "max", "middle", "median", "random", "lower_half", "upper_half",
              "not_min", "not_max"]
Bound = Optional[SupportsInt]


class Model:
    """Variables, constraints on them, and perhaps an objective. `btsolve.solve` searches it.

    Solutions differ in the declared variables, and `solution.data` holds those by name.
    """

    def __init__(self) -> None:
        self._identity = int.from_bytes(os.urandom(8), "little")
        self._native = _native.ConstraintModel(self._identity)
        # By name: the lengths and the variables of each field of `solution.data`.
        self._outputs: dict[str, tuple[list[int], list[Expression]]] = {}
        self._intervals: dict[str, Interval] = {}
        self._fleets: dict[str, Routes] = {}

    def __copy__(self) -> "Model":
        """A model of its own, in which the variables that were declared so far can be used too."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), _native=self._native.copy(),
                          _outputs=dict(self._outputs), _intervals=dict(self._intervals))
        copy._fleets = {name: shallow_copy(routes) for name, routes in self._fleets.items()}
        for routes in copy._fleets.values():
            routes._model = copy
        return copy

    def __deepcopy__(self, memo: dict[int, Any]) -> "Model":
        copy = memo[id(self)] = self.__copy__()
        vars(copy).update((name, deepcopy(value, memo)) for name, value in vars(self).items()
                          if name not in ("_native", "_outputs"))
        return copy

    def __repr__(self) -> str:
        count = sum(len(variables) for _, variables in self._outputs.values())
        return f"<btsolve.Model with {count} variable{'s' * (count != 1)}>"

    def __getitem__(self, name: str) -> Any:
        """The variable, the `Array`, the `Interval` or the `Routes` that has this name."""
        if name in self._outputs:
            lengths, variables = self._outputs[name]
            return _nested(variables, lengths) if lengths else variables[0]
        if found := self._intervals.get(name) or self._fleets.get(name):
            return found
        near = difflib.get_close_matches(str(name), list(self), 1)
        raise KeyError(f"the model has nothing named {name!r}"
                       + (f"; did you mean {near[0]!r}?" if near else ""))

    def __iter__(self) -> Iterator[str]:
        """The names that it can be indexed by."""
        return iter([*self._outputs, *self._intervals, *self._fleets])

    def integer(self, min: Bound, max: Bound, name: str = "") -> Expression:
        """A whole number from `min` to `max`, both included. None is no bound on that side."""
        return self._declare(name, (), min, max)[0]

    def integer_from(self, values: Iterable[SupportsInt], name: str = "") -> Expression:
        """A whole number that has one of these values."""
        allowed = listed(values)
        if not allowed:
            raise ValueError("a variable needs at least one value")
        return self._declare(name, (), min(allowed), max(allowed), allowed)[0]

    def boolean(self, name: str = "") -> Expression:
        """A variable that is true or false. In arithmetic it is 1 or 0."""
        return self._declare(name, (), 0, 1, is_boolean=True)[0]

    @overload
    def integers(self, shape: SupportsIndex, min: Bound, max: Bound,
                 name: str = "") -> Array[Expression]: ...

    @overload
    def integers(self, shape: Sequence[SupportsIndex], min: Bound, max: Bound,
                 name: str = "") -> Array[Any]: ...

    def integers(self, shape: Any, min: Bound, max: Bound, name: str = "") -> Array[Any]:
        """A list of that many integers, or with a shape such as (9, 9) a list of rows."""
        lengths = _lengths_of(shape)
        return _nested(self._declare(name, lengths, min, max), lengths)

    @overload
    def booleans(self, shape: SupportsIndex, name: str = "") -> Array[Expression]: ...
    @overload
    def booleans(self, shape: Sequence[SupportsIndex], name: str = "") -> Array[Any]: ...

    def booleans(self, shape: Any, name: str = "") -> Array[Any]:
        """A list of that many Booleans, or with a shape such as (9, 9) a list of rows."""
        lengths = _lengths_of(shape)
        return _nested(self._declare(name, lengths, 0, 1, is_boolean=True), lengths)

    def interval(self, size: Union[Operand, Pair], within: Pair, optional: bool = False,
                 name: str = "") -> Interval:
        """A task. `size` is a number, an expression, or its least and most, such as (20, 35).

        `within` is its earliest start and its latest end. If it is `optional` it may be absent;
        it then starts and ends at `within[0]`, and its size is 0 unless that is an expression.
        """
        interval = Interval(*self._native.interval(
            pair_of("size", size) if is_collection(size) else size, pair_of("within", within),
            bool(optional), name))
        self._intervals[interval.name] = interval
        self._note_outputs()
        return interval

    def routes(self, places: SupportsIndex, vehicles: SupportsIndex,
               optional: Iterable[SupportsInt] = (), name: str = "") -> Routes:
        """Vehicles that leave place 0, the depot, and between them visit each other place once.

        A vehicle may stay home, and the places that are `optional` may be left out.
        """
        counts = operator.index(places), operator.index(vehicles)
        if min(counts) < 0:
            raise ValueError(f"routes cannot have {places} places and {vehicles} vehicles")
        routes = Routes(self, *self._native.routes(*counts, listed(optional), name))
        self._fleets[routes.name] = routes
        self._note_outputs()
        return routes

    def add(self, constraint: Union[Operand, GlobalConstraint, Iterable[Any]],
            label: str = "") -> None:
        """Requires a constraint, a Boolean variable, or each item of a list of them.

        The label names it in `result.reason`, if it helps to make the model infeasible.
        """
        self._refuse_silenced_comparison()
        if type(constraint) is Expression:
            self._native.add(constraint, label)
        elif isinstance(constraint, GlobalConstraint):
            condition = True if constraint._condition is None else constraint._condition
            self._native.add_global(constraint._name, constraint._lists, constraint._numbers,
                                    condition, label)
        elif is_collection(constraint):
            for item in listed(constraint):
                self.add(item, label)
        else:
            self._native.add(constraint, label)

    def minimize(self, objective: Operand) -> None:
        """Asks for the solution in which this is least. It replaces any earlier objectives."""
        self._set_objective(objective, minimizes=True, is_first=True)

    def maximize(self, objective: Operand) -> None:
        """Asks for the solution in which this is greatest. It replaces any earlier objectives."""
        self._set_objective(objective, minimizes=False, is_first=True)

    def then_minimize(self, objective: Operand) -> None:
        """Of the solutions that tie in the earlier objectives, asks for one where this is least."""
        self._set_objective(objective, minimizes=True, is_first=False)

    def then_maximize(self, objective: Operand) -> None:
        """Of the solutions that tie in the earlier objectives, asks for one where this is most."""
        self._set_objective(objective, minimizes=False, is_first=False)

    def _set_objective(self, objective: Operand, minimizes: bool, is_first: bool) -> None:
        self._refuse_silenced_comparison()
        if is_collection(objective):
            raise TypeError("an objective is one number, not a list; for its total, write .sum()")
        self._native.set_objective(objective, minimizes, is_first)

    def branch(self, variables: Iterable[Any], pick: Pick = "in_order",
               first: Try = "automatic") -> None:
        """Adds a stage to the search: which variable to fix next, and what to try first."""
        self._native.branch(flattened(variables), _position_of("pick", pick, get_args(Pick)),
                            _position_of("first", first, get_args(Try)))

    def follow_branching(self) -> None:
        """Keeps every strategy to the order of `branch`. Otherwise `learning` adds its own."""
        self._native.follow_branching()

    def hint(self, variable: Expression, value: SupportsInt) -> None:
        """A value to try first. Hints that spell out a solution make it the first one."""
        self._native.hint(variable, value)

    def explain_infeasibility(self) -> None:
        """If there is no solution, `result.conflict` will have labels that cannot all hold.

        What shares a label is one rule. `result.reason` also names constraints that have none.
        """
        self._native.explain_infeasibility()

    def save(self, path: FilePath) -> None:
        """Writes a file for `btsolve.load`, and for `bt-run --problem flatzinc`."""
        self._refuse_silenced_comparison()
        if b"\0" in os.fsencode(path):
            raise ValueError("the path has a null character")
        self._native.save(os.fsencode(path), os.fspath(path))

    def _refuse_silenced_comparison(self) -> None:
        if self._identity in _truth.silenced:
            _truth.silenced.discard(self._identity)
            raise TypeError(_truth.SILENCED)

    def _declare(self, name: str, lengths: Sequence[int], min: Bound, max: Bound,
                 values: Sequence[SupportsInt] = (), is_boolean: bool = False) -> list[Expression]:
        self._native.declare(name, math.prod(lengths), lengths, min, max, values, is_boolean)
        return self._note_outputs()

    def _note_outputs(self) -> list[Expression]:
        """Makes expressions of the variables that are new, and returns the last lot."""
        variables: list[Expression] = []
        for name, lengths, variables in self._native.outputs_from(len(self._outputs)):
            self._outputs[name] = lengths, variables
        return variables


def load(path: FilePath) -> Model:
    """The model in a file that `Model.save` wrote. `model["name"]` gives its variables."""
    with open(os.fspath(path), "rb") as file:
        text = file.read().removeprefix(codecs.BOM_UTF8)
    model = Model()
    model._native.read(text, os.fsencode(path))
    model._note_outputs()
    intervals, fleets = model._native.intervals_and_fleets()
    model._intervals = {fields[0]: Interval(*fields) for fields in intervals}
    model._fleets = {fields[0]: Routes(model, *fields) for fields in fleets}
    return model


def _lengths_of(shape: Any) -> list[int]:
    lengths = [operator.index(length) for length in (shape if is_collection(shape) else [shape])]
    if not 1 <= len(lengths) <= 8 or min(lengths) < 0:
        raise ValueError(f"the shape is {shape!r}; expected a count, or from 1 to 8 of them")
    return lengths


def _nested(variables: list[Expression], lengths: list[int]) -> Array[Any]:
    if len(lengths) == 1:
        return Array(variables)
    step = len(variables) // max(lengths[0], 1)
    return Array(_nested(variables[row * step:(row + 1) * step], lengths[1:])
                 for row in range(lengths[0]))


def _position_of(keyword: str, word: str, words: Sequence[str]) -> int:
    if word not in words:
        raise ValueError(f"{keyword} is {word!r}; expected one of {', '.join(words)}")
    return words.index(word)
