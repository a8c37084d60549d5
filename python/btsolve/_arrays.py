"""Lists that a variable can index, and whose operators work element by element."""

import operator
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Optional, SupportsIndex, TypeVar, Union, overload

from . import _native
from ._expressions import Operand, element, flattened, implies, is_collection, listed
from ._native import Expression

Item = TypeVar("Item")
Operation = Callable[..., Any]


def negation(item: Any) -> Any:
    """`~`, but that Python's own ~True is -2."""
    return not item if isinstance(item, bool) else ~item


def is_numpy_array(thing: object) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(thing, numpy.ndarray) and thing.ndim != 0


def _has_variables(items: Any) -> bool:
    return any(type(item) is Expression for item in flattened(items))


def _plain(thing: Any) -> Any:
    """NumPy's numbers may overflow, and Python's do not."""
    return thing.tolist() if hasattr(thing, "dtype") and hasattr(thing, "tolist") else thing


def _shape_of(items: Any) -> tuple[int, ...]:
    if not is_collection(items):
        return ()
    return (len(items), *_shape_of(next(iter(items), None)))


def _each(operation: Operation, items: Any) -> Any:
    if not is_collection(items):
        return operation(items)
    return Array(_each(operation, item) for item in items)


def _each_pair(operation: Operation, left: Any, right: Any) -> Any:
    def paired(one: Any, other: Any) -> Any:
        if not is_collection(one) and not is_collection(other):
            return operation(one, other)
        if not is_collection(one) or not is_collection(other) or len(one) != len(other):
            raise ValueError(
                f"an Array works element by element, but the shapes {_shape_of(left)} and "
                f"{_shape_of(right)} differ, or a row is of another length; to join two lists, "
                "write [*a, *b]; to repeat a row for each row, make it a numpy.array")
        return Array(map(paired, one, other))

    return paired(left, right)


def element_wise(operation: Operation, left: Any, right: Any) -> Any:
    """At least one side is an Array, or an array of NumPy's."""
    if is_numpy_array(left) or is_numpy_array(right):
        from ._numpy_arrays import broadcast
        return broadcast(operation, left, right)
    for side in left, right:
        if isinstance(side, (set, frozenset)):
            raise TypeError("a set has no order, so an Array cannot be paired with it; to keep "
                            "each item in a set, write [btsolve.member(x, values) for x in items]")
    left, right = (array(side) if is_collection(side) else _plain(side) for side in (left, right))
    if not is_collection(right):
        return _each(lambda item: operation(item, right), left)
    if not is_collection(left):
        return _each(lambda item: operation(left, item), right)
    if operation is operator.add and _has_variables(left) and _has_variables(right):
        raise TypeError(
            "+ between two sequences of variables could mean two things. To join them, write "
            "[*a, *b]; to add them element by element, write "
            "btsolve.array([a, b]).sum(axis=0), or a list of x + y for x, y in zip(a, b)")
    return _each_pair(operation, left, right)


def _forward(operation: Operation) -> Callable[[Any, Any], Any]:
    return lambda self, other: (NotImplemented if other is None
                                else element_wise(operation, self, other))


def _reflected(operation: Operation) -> Callable[[Any, Any], Any]:
    return lambda self, other: element_wise(operation, other, self)


def _matrix_product(left: Any, right: Any) -> Any:
    if len(_shape_of(left)) > 1:
        return Array(_matrix_product(row, right) for row in left)
    if len(_shape_of(right)) > 1:
        return Array(_matrix_product(left, column) for column in array(right).T)
    return sum(_each_pair(operator.mul, array(left), array(right)))


class _ElementWise:
    """The operators of a sequence."""

    __add__ = __iadd__ = _forward(operator.add)
    __mul__ = __imul__ = _forward(operator.mul)
    __radd__, __rmul__ = _reflected(operator.add), _reflected(operator.mul)
    __sub__, __rsub__ = _forward(operator.sub), _reflected(operator.sub)
    __truediv__, __rtruediv__ = _forward(operator.truediv), _reflected(operator.truediv)
    __floordiv__, __rfloordiv__ = _forward(operator.floordiv), _reflected(operator.floordiv)
    __mod__, __rmod__ = _forward(operator.mod), _reflected(operator.mod)
    __pow__, __rpow__ = _forward(operator.pow), _reflected(operator.pow)
    __and__, __rand__ = _forward(operator.and_), _reflected(operator.and_)
    __or__, __ror__ = _forward(operator.or_), _reflected(operator.or_)
    __xor__, __rxor__ = _forward(operator.xor), _reflected(operator.xor)
    __eq__, __ne__ = _forward(operator.eq), _forward(operator.ne)
    __lt__, __le__ = _forward(operator.lt), _forward(operator.le)
    __gt__, __ge__ = _forward(operator.gt), _forward(operator.ge)
    __hash__ = None  # type: ignore[assignment]

    def __neg__(self) -> Any:
        return _each(operator.neg, self)

    def __pos__(self) -> Any:
        return _each(operator.pos, self)

    def __abs__(self) -> Any:
        return _each(abs, self)

    def __invert__(self) -> Any:
        return _each(negation, self)

    def __matmul__(self, other: Any) -> Any:
        return NotImplemented if is_numpy_array(other) else _matrix_product(self, listed(other))

    def __rmatmul__(self, other: Any) -> Any:
        return _matrix_product(listed(other), self)

    def __bool__(self) -> bool:
        items = listed(self)
        if items and is_collection(items[0]):
            return bool(items[0]) or True
        if items and _native.is_boolean(items[0]):
            raise TypeError(
                "an Array of conditions is neither true nor false. For 0 <= xs <= 5 write "
                "(0 <= xs) & (xs <= 5); for and, or and not write &, | and ~; for all or any of "
                "them write btsolve.all_of or any_of; to see if it is empty, use len")
        return bool(items)

    def __array_ufunc__(self, function: Any, method: str, *inputs: Any, **keywords: Any) -> Any:
        from ._numpy_arrays import apply_function
        return apply_function(function, method, inputs, keywords)

    @property
    def shape(self) -> tuple[int, ...]:
        """The length in each dimension."""
        return _shape_of(self)

    @property
    def T(self) -> "Array[Any]":
        """Its columns, as rows."""
        if len(self.shape) > 2:
            raise ValueError(f"T is for one or two dimensions, not the shape {self.shape}")
        rows = listed(self)
        return Array(map(Array, zip(*rows, strict=True)) if len(self.shape) == 2 else rows)

    def flatten(self) -> "Array[Any]":
        """All its items, row by row."""
        return Array(flattened(self))

    def implies(self, consequences: Any) -> Any:
        """Element by element, the condition that the consequence holds whenever the item does."""
        return element_wise(implies, self, consequences)

    def sum(self, axis: Optional[int] = None, out: None = None) -> Any:
        """The sum of all its items, or the sums along one dimension. NumPy's `sum` gives `out`."""
        if axis is None:
            return sum(flattened(self))
        axis = range(len(self.shape))[axis]
        rows = listed(self)
        if axis != 0:
            return Array(array(row).sum(axis - 1) for row in rows)
        total: Any = _each(lambda _: 0, rows[0]) if rows else 0
        for row in rows:
            total = _each_pair(operator.add, total, row)
        return total


class Array(_ElementWise, list[Item], Generic[Item]):  # type: ignore[misc]
    """A list that a variable can index too: `costs[x]`, `costs[x][y]` or `costs[x, y]`.

    Arithmetic, comparisons and logic work element by element, with one value for all the items or
    with a list of the same shape.
    """

    @overload
    def __getitem__(self, index: Union[SupportsIndex, Expression]) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> "Array[Item]": ...
    @overload
    def __getitem__(self, index: tuple[Union[SupportsIndex, Expression, slice], ...]) -> Any: ...

    def __getitem__(self, index: Any) -> Any:
        if type(index) is Expression:
            return _chosen(self, (index,))
        if isinstance(index, slice):
            return Array(list.__getitem__(self, index))
        if not isinstance(index, tuple):
            return list.__getitem__(self, index)
        part: Any = self[index[0]]
        if len(index) == 1:
            return part
        if isinstance(index[0], slice):
            return Array(row[index[1:]] for row in part)
        return part[index[1:]]

    def copy(self) -> "Array[Item]":
        return Array(self)


class _ChosenRow(_ElementWise):
    """What `rows[x]` gives. It waits for the other positions, so that they make one lookup."""

    def __init__(self, rows: list[Any], positions: tuple[Operand, ...], length: int) -> None:
        self._rows, self._positions, self._length = rows, positions, length

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(self._length))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, tuple):
            return self[index[0]][index[1:]] if len(index) > 1 else self[index[0]]
        if isinstance(index, slice):
            return Array(self[position] for position in range(self._length)[index])
        if type(index) is not Expression:
            index = range(self._length)[index]
        return _chosen(self._rows, (*self._positions, index))


def _chosen(rows: list[Any], positions: tuple[Operand, ...]) -> Any:
    part: Any = rows
    for _ in positions:
        part = next(iter(part), None)
    if is_collection(part):
        return _ChosenRow(rows, positions, len(part))
    return element(rows, *positions)


def array(items: Iterable[Any]) -> Array[Any]:
    """An `Array` with the items of a list, of nested lists or of a NumPy array."""
    return Array(item if type(item) is Expression else array(item) if is_collection(item)
                 else _plain(item) for item in listed(_plain(items)))
