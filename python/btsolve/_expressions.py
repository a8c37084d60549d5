"""The expressions that Python has no operator for."""

import operator
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, SupportsInt, Union, overload

from . import _native
from ._native import Expression

if TYPE_CHECKING:
    from ._globals import GlobalConstraint

Operand = Union[Expression, SupportsInt]


def is_collection(thing: object) -> bool:
    """A NumPy array with no dimensions is a number, although it has __iter__."""
    return (hasattr(thing, "__iter__") and not isinstance(thing, (str, bytes))
            and getattr(thing, "ndim", 1) != 0)


def listed(items: Any) -> list[Any]:
    if isinstance(items, Mapping):
        raise TypeError("expected a list, not a dict; give its .values()")
    if not is_collection(items):
        raise TypeError(f"expected a list, not {items!r}")
    return list(items)


def in_order(items: Any) -> list[Any]:
    """For a list in which an item's position has a meaning."""
    if isinstance(items, (set, frozenset)) and len(items) > 1:
        raise TypeError("a set has no order, and here the order matters; give a list")
    return listed(items)


def flattened(items: Any) -> list[Any]:
    """The items of nested lists, row by row."""
    flat: list[Any] = []
    for item in listed(items):
        if type(item) is not Expression and is_collection(item):
            flat += flattened(item)
        else:
            flat.append(item)
    return flat


def restored(*fields: Any) -> Expression:
    """For pickle, which cannot name a function of the native module."""
    return _native.restore_expression(*fields)


def maximum(*items: Union[Operand, Iterable[Any]]) -> Expression:
    """The largest of the arguments, or of the items of a list."""
    return _native.function("maximum", flattened(items), ())


def minimum(*items: Union[Operand, Iterable[Any]]) -> Expression:
    """The smallest of the arguments, or of the items of a list."""
    return _native.function("minimum", flattened(items), ())


def all_of(*conditions: Union[Operand, Iterable[Any]]) -> Expression:
    """The condition that all of these hold."""
    return _native.function("all_of", flattened(conditions), ())


def any_of(*conditions: Union[Operand, Iterable[Any]]) -> Expression:
    """The condition that at least one of these holds."""
    return _native.function("any_of", flattened(conditions), ())


def odd_number_of(*conditions: Union[Operand, Iterable[Any]]) -> Expression:
    """The condition that an odd number of these hold."""
    return _native.function("odd_number_of", flattened(conditions), ())


def at_most_one(*conditions: Union[Operand, Iterable[Any]]) -> Expression:
    """The condition that no two of these hold."""
    return _native.function("at_most_one", flattened(conditions), ())


def exactly_one(*conditions: Union[Operand, Iterable[Any]]) -> Expression:
    """The condition that one of these holds, and no other."""
    return _native.function("exactly_one", flattened(conditions), ())


@overload
def implies(condition: Operand, consequence: "GlobalConstraint") -> "GlobalConstraint": ...
@overload
def implies(condition: Operand, consequence: Operand) -> Expression: ...


def implies(condition: Operand, consequence: Any) -> Any:
    """The condition that `consequence` holds whenever `condition` does."""
    return all_of(condition).implies(consequence)


def member(item: Operand, values: Iterable[SupportsInt]) -> Expression:
    """The condition that the item has one of these values, which are numbers."""
    return _native.function("member", [item], listed(values))


def element(items: Iterable[Any], *positions: Operand) -> Expression:
    """`items[position]`, or with two positions `items[row][column]`. Positions count from 0.

    A position outside the list, even a negative one, makes any comparison of the result false.
    """
    if not positions:
        raise TypeError("element needs a position: element(items, x)")
    flat = in_order(items)
    position: Any = positions[0]
    if type(position) is not Expression:
        position = operator.index(position)  # a narrow NumPy integer could overflow below
    for inner in positions[1:]:
        rows = [in_order(row) for row in flat]
        width = len(rows[0]) if rows else 0
        if any(len(row) != width for row in rows):
            raise ValueError("the rows differ in length, so variables cannot index them")
        # Without this lookup, a column past the end would be read from the next row.
        column = element(range(width), inner)
        flat = [item for row in rows for item in row]
        position = column + position * width
    return _native.function("element", [position, *flat], ())
