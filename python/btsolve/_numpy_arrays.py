"""What NumPy and expressions make together. It is imported only once NumPy is in use."""

import operator
from typing import Any

import numpy

from ._arrays import Operation, array, is_numpy_array, negation
from ._expressions import is_collection, maximum, minimum
from ._native import Expression

# On objects, NumPy's own functions would ask whether each result is true.
_OPERATIONS: dict[str, Operation] = {
    "less": operator.lt, "less_equal": operator.le, "equal": operator.eq, "not_equal": operator.ne,
    "greater": operator.gt, "greater_equal": operator.ge, "invert": negation,
    "logical_not": negation, "logical_and": operator.and_, "logical_or": operator.or_,
    "logical_xor": operator.xor, "maximum": maximum, "minimum": minimum}


class ExpressionArray(numpy.ndarray):  # type: ignore[type-arg]
    """A NumPy array of objects, whose comparisons give constraints. Variables can index it."""

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **kwargs: Any) -> Any:
        return apply_function(ufunc, method, inputs, kwargs)

    def __getitem__(self, index: Any) -> Any:
        if Expression in map(type, index if isinstance(index, tuple) else (index,)):
            return array(self)[index]
        return super().__getitem__(index)

    # NumPy 1 would turn an error in one of these two into a plain False or True.
    def __eq__(self, other: Any) -> Any:
        return numpy.equal(self, other)

    def __ne__(self, other: Any) -> Any:
        return numpy.not_equal(self, other)


def _objects(operand: Any) -> Any:
    if is_collection(operand) and not is_numpy_array(operand):
        operand = array(operand)
    return numpy.asarray(operand).astype(object, copy=False)


def _wrapped(result: Any, inputs: Any) -> Any:
    if not isinstance(result, numpy.ndarray):
        return result
    return result.view(ExpressionArray) if any(map(is_numpy_array, inputs)) else array(result)


def broadcast(operation: Operation, *operands: Any) -> Any:
    """The operation on each pair of items, with NumPy's rules for shapes."""
    return _wrapped(numpy.frompyfunc(operation, 2, 1)(*map(_objects, operands)), operands)


def apply_function(function: Any, method: str, inputs: Any, keywords: dict[str, Any]) -> Any:
    """For `__array_ufunc__`."""
    if function.__name__ in _OPERATIONS and method == "__call__":
        function = numpy.frompyfunc(_OPERATIONS[function.__name__], function.nin, 1)
    if "out" in keywords:
        keywords = {**keywords, "out": tuple(map(numpy.asarray, keywords["out"]))}
    return _wrapped(getattr(function, method)(*map(_objects, inputs), **keywords), inputs)
