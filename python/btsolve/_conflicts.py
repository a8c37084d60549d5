"""Why a model has no solution, as data."""

from collections.abc import Iterable, Sequence
from typing import Any

from . import _native
from ._native import Expression


def _is_same(a: object, b: object) -> bool:
    """== on an expression would make a constraint, and each ~b is an object of its own."""
    if isinstance(a, Expression) or isinstance(b, Expression):
        return a is b or (type(a) is type(b) and _native.is_same(a, b))
    return a == b


class Conflict(list[Any]):
    """Assumptions, and then labels, that cannot all hold. It is empty if there is a solution.

    An assumption is the object that was given to `assume`; for a plugin, it is its position.

    positions   Of those assumptions, from 0.
    labels      Those labels.
    unlabelled  The constraints with no label that take part, as `reason` names them.
    is_minimal  None of its items is spare. A limit may leave that unproved.
    """

    def __init__(self, positions: Iterable[int] = (), labels: Iterable[str] = (),
                 unlabelled: Iterable[str] = (), is_minimal: bool = False,
                 assumptions: Sequence[object] = ()) -> None:
        self.positions, self.labels = list(positions), list(labels)
        self.unlabelled, self.is_minimal = list(unlabelled), is_minimal
        super().__init__(assumptions[place] if assumptions else place for place in self.positions)
        self.extend(self.labels)

    def __contains__(self, item: object) -> bool:
        return any(_is_same(own, item) for own in self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list):
            return NotImplemented
        return len(self) == len(other) and all(map(_is_same, self, other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[Any, ...]:
        """An expression means nothing apart from its model, so its position takes its place."""
        return Conflict, (self.positions, self.labels, self.unlabelled, self.is_minimal)
