"""What a search gives back."""

import html
import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, Optional, SupportsInt, Union, overload

from . import _native
from ._conflicts import Conflict
from ._expressions import is_collection
from ._native import Expression
from ._pictures import svg_of
from ._scheduling import Interval, Routes

Number = Union[int, Decimal]


@dataclass(repr=False)
class Solution:
    """A solution, which has been replayed through the model.

    objective   None if the model has none. If it has several, `objectives` lists them.
    bound       Under the goal "best": a limit on the best objective, proved when this was found.
    seconds     When it was found, from the start of the search.
    data        A plugin's `solution.data`, or the declared variables by name.
    text        What `print` shows.
    state       Of a model written in Python: the complete state.
    choices     Of such a model: the choices that lead to it from the root.
    path        The position of each choice among those offered, from 0.
    choice_ids  The numbers by which a `start` finds those choices again. For a model made of
                constraints, this and `path` are None.
    """

    objective: Optional[Number]
    data: dict[str, Any]
    text: str
    state: Any
    choices: list[Any]
    path: Optional[list[int]]
    choice_ids: Optional[list[int]]
    _picture: bytes = field(compare=False)
    _values: bytes = field(compare=False)  # of the declared variables, in their order
    _named_values: list[tuple[str, list[int], list[int]]] = field(compare=False)  # for a start
    _model_identity: int = field(compare=False)
    objectives: list[Number] = field(default_factory=list)
    bound: Optional[Number] = field(default=None, compare=False)
    seconds: float = field(default=0.0, compare=False)

    @overload
    def __getitem__(self, what: Union[Expression, SupportsInt]) -> int: ...
    @overload
    def __getitem__(self, what: Interval) -> Optional[tuple[int, int]]: ...
    @overload
    def __getitem__(self, what: Routes) -> list[list[int]]: ...
    @overload
    def __getitem__(self, what: Iterable[Any]) -> Any: ...

    def __getitem__(self, what: Any) -> Any:
        """The value of an expression, or of each in a list or a dict; or a field of `data`."""
        if isinstance(what, str):
            return self.data[what]
        if isinstance(what, Interval):
            return (self[what.start], self[what.end]) if self[what.present] else None
        if isinstance(what, Routes):
            self[what.used]  # it raises if the routes are not of this solution's model
            return [list(route) for route in self.data[what.name]]
        if isinstance(what, Mapping):
            return {key: self[item] for key, item in what.items()}
        if is_collection(what):
            return [self[item] for item in what]
        if not self._model_identity:
            raise TypeError("only a solution of a btsolve.Model can be indexed by an expression; "
                            "use .data, .state or .choices")
        return _native.evaluate(what, self._model_identity, self._values)

    # Otherwise Python would iterate by asking for solution[0], solution[1] and so on for ever.
    __iter__ = None

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def __repr__(self) -> str:
        objective = "" if self.objective is None else f"objective {self.objective}, "
        shown = self.data if self.data or self.state is None else self.state
        return f"<btsolve.Solution: {objective}{reprlib.repr(shown)}>"

    def svg(self) -> str:
        """The picture that the model draws of it. It is empty if the model draws none."""
        return svg_of(self._picture)

    def _repr_svg_(self) -> Optional[str]:
        return self.svg() or None

    def _repr_html_(self) -> str:
        return self.svg() or f"<pre>{html.escape(str(self))}</pre>"


class Statistics(dict[str, Any]):
    """Counts and times of a search, such as `stats["nodes"]`, which is also `stats.nodes`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no statistic {name!r}")
        return self[name]


@dataclass(repr=False)
class Result:
    """What a search found, and what it proved.

    status      "optimal", "complete" and "infeasible" are proved; "feasible" and "unknown" are not.
    objective   That of `solution`. It is a Decimal if the input has decimals.
    bound       A proved limit on the best objective; `gap` is its distance from `objective`.
    objectives, bounds
                The same for each objective, in order of priority; those three are of the first.
    conflict    If there is no solution: assumptions and labels that cannot all hold.
    count       Under the goals "all" and "count". Unless "complete", there may be more.
    stopped_by  The limit that ended the search, such as "time"; "signal" is Ctrl-C.
    reason      Why there is no solution, if the model says.
    solution    Under the goals "first" and "best".
    solutions   Under "all" with no callback, each solution; or with `output_improvements`, each
                better one in turn.
    kept        Under `keep`, the best solutions, best first.
    input, instance, sweep
                The file, the instance's number in it from 1, and the values of a sweep.
    """

    stats: Statistics
    status: Literal["optimal", "complete", "feasible", "infeasible", "unknown"]
    objective: Optional[Number]
    bound: Optional[Number]
    gap: Optional[float]
    count: Optional[int]
    stopped_by: Optional[str]
    goal: Literal["first", "all", "count", "best"]
    model: str
    reason: str
    warnings: list[str]
    solution: Optional[Solution]
    solutions: list[Solution]
    kept: list[Solution]
    input: Optional[str]
    instance: int
    sweep: dict[str, Any] = field(default_factory=dict)
    objectives: list[Number] = field(default_factory=list)
    bounds: list[Optional[Number]] = field(default_factory=list)
    conflict: Conflict = field(default_factory=Conflict)

    def __str__(self) -> str:
        texts = [f"{solution}\nrank {rank}, objective {solution.objective}\n"
                 for rank, solution in enumerate(self.kept, 1)]
        if self.solution is not None and not texts:
            texts = [str(self.solution)]
        return "\n".join([*texts, self._verdict()])

    def __repr__(self) -> str:
        return f"<btsolve.Result: {self._verdict()}>"

    def _repr_svg_(self) -> Optional[str]:
        return None if self.solution is None else self.solution._repr_svg_()

    def _repr_html_(self) -> str:
        shown = "" if self.solution is None else self.solution._repr_html_()
        return f"<div>{shown}<p>{html.escape(self._verdict())}</p></div>"

    def _verdict(self) -> str:
        parts: list[str] = [self.status]
        if self.count is not None:
            # Python limits the digits that str gives for an int, and not for a Decimal.
            parts.append(f"{'' if self.status == 'complete' else 'at least '}"
                         f"{Decimal(self.count)} solution{'s' * (self.count != 1)}")
        if self.objective is not None:
            parts.append(f"objective {_in_priority(self.objectives or [self.objective])}")
        if self.status != "optimal" and self.bound is not None:
            parts.append(f"bound {_in_priority(self.bounds or [self.bound])}")
        if self.status != "optimal" and self.gap is not None:
            parts.append(f"gap {self.gap:.2%}")
        if self.stopped_by:
            parts.append(f"stopped by {self.stopped_by}")
        return ", ".join(parts) + (f": {self.reason}" if self.reason else "")


def _in_priority(numbers: Iterable[Optional[Number]]) -> str:
    return " then ".join("none" if each is None else f"{Decimal(each):f}" for each in numbers)
