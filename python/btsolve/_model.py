"""A problem as variables and constraints."""

import itertools
import operator
import os
from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any, Literal, Optional, SupportsIndex, SupportsInt, Union, get_args, overload

from . import _native, _truth
from ._arrays import Array
from ._expressions import Operand, flattened, is_collection, listed
from ._globals import GlobalConstraint
from ._native import Expression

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
        self._declarations = 0
        self._variables = 0

    def __copy__(self) -> "Model":
        """A model of its own, in which the variables that were declared so far can be used too."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), _native=self._native.copy())
        return copy

    def __deepcopy__(self, memo: dict[int, Any]) -> "Model":
        copy = memo[id(self)] = self.__copy__()
        vars(copy).update((name, deepcopy(value, memo)) for name, value in vars(self).items()
                          if name != "_native")
        return copy

    def __repr__(self) -> str:
        return f"<btsolve.Model with {self._variables} variable{'s' * (self._variables != 1)}>"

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

    def add(self, constraint: Union[Operand, GlobalConstraint, Iterable[Any]],
            label: str = "") -> None:
        """Requires a constraint, a Boolean variable, or each item of a list of them.

        The label names it in `result.reason`, if it helps to make the model infeasible.
        """
        self._refuse_silenced_comparison()
        if type(constraint) is Expression:
            self._native.add(constraint, label)
        elif isinstance(constraint, GlobalConstraint):
            self._native.add_global(constraint._name, constraint._lists, constraint._numbers, label)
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

    def _refuse_silenced_comparison(self) -> None:
        if self._identity in _truth.silenced:
            _truth.silenced.discard(self._identity)
            raise TypeError(_truth.SILENCED)

    def _declare(self, name: str, lengths: Sequence[int], min: Bound, max: Bound,
                 values: Sequence[SupportsInt] = (), is_boolean: bool = False) -> list[Expression]:
        name = name or f"_{self._declarations + 1}"
        names = [name] if not lengths else [
            f"{name}{list(index)}" for index in itertools.product(*map(range, lengths))]
        variables = self._native.declare(name, names, lengths, min, max, values, is_boolean)
        self._declarations += 1
        self._variables += len(variables)
        return variables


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
