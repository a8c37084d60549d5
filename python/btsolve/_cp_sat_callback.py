"""CP-SAT's solution callback, reading a response that bt has filled."""

import contextlib
import types
from collections.abc import Callable, Iterator
from typing import Any, Optional

from ortools.sat.python import cp_model as ortools
from ortools.sat.python.cp_model_helper import ResponseHelper


def _reader(field: str) -> Callable[[Any], Any]:
    return lambda self: getattr(self.Response(), field)


class CpSolverSolutionCallback(ortools.CpSolverSolutionCallback):  # type: ignore[misc]
    """Derive from it, and write `on_solution_callback`."""

    # OR-Tools' names in snake_case call those below, which it has in C++.
    _bt_response: Any = None
    _bt_stop: Optional[Callable[[], None]] = None

    def HasResponse(self) -> bool:
        return self._bt_response is not None

    def Response(self) -> Any:
        if self._bt_response is None:
            raise RuntimeError("solve() has not been called.")
        return self._bt_response

    def StopSearch(self) -> None:
        if (stop := self._bt_stop) is not None:
            stop()

    def Value(self, expression: Any) -> Any:
        return ResponseHelper.value(self.Response(), expression)

    def FloatValue(self, expression: Any) -> Any:
        return ResponseHelper.float_value(self.Response(), expression)

    def BooleanValue(self, literal: Any) -> Any:
        return ResponseHelper.boolean_value(self.Response(), literal)

    def SolutionIntegerValue(self, index: int) -> Any:
        return self.Response().solution[index]

    def SolutionBooleanValue(self, index: int) -> bool:
        return bool(self.SolutionIntegerValue(index if index >= 0 else ~index)) == (index >= 0)

    ObjectiveValue = _reader("objective_value")
    BestObjectiveBound = _reader("best_objective_bound")
    WallTime = _reader("wall_time")
    UserTime = _reader("user_time")
    DeterministicTime = _reader("deterministic_time")
    NumBooleans = _reader("num_booleans")
    NumBranches = _reader("num_branches")
    NumConflicts = _reader("num_conflicts")
    NumBinaryPropagations = _reader("num_binary_propagations")
    NumIntegerPropagations = _reader("num_integer_propagations")


@contextlib.contextmanager
def attached(callback: Any, stop: Callable[[], None]) -> Iterator[None]:
    """A callback that derives from OR-Tools' own class derives from bt's too, for the while."""
    if callback is None:
        yield
        return
    own = type(callback)
    if not isinstance(callback, ortools.cmh.SolutionCallback):
        raise TypeError(f"a callback must derive from CpSolverSolutionCallback, not {own.__name__}")
    if not isinstance(callback, CpSolverSolutionCallback):
        callback.__class__ = types.new_class(own.__name__, (own, CpSolverSolutionCallback))
    callback._bt_stop = stop
    try:
        yield
    finally:
        callback._bt_stop = None
        callback.__class__ = own
