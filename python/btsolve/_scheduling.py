"""Tasks that take time, and vehicles that visit places."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Optional, SupportsInt, Union

from ._arrays import Array
from ._expressions import in_order, is_collection
from ._native import Expression

if TYPE_CHECKING:
    from ._model import Model

Numbers = Iterable[SupportsInt]
Matrix = Iterable[Numbers]
Pair = Iterable[Optional[SupportsInt]]  # from the first to the last


@dataclass(frozen=True, eq=False, repr=False)
class Interval:
    """A task that takes some time, and may be absent. `Model.interval` makes one.

    `solution[interval]` is its start and its end, or None if it is absent.
    """

    name: str
    start: Expression
    size: Expression
    end: Expression
    present: Expression
    _size_if_present: Expression

    def __repr__(self) -> str:
        return f"<btsolve.Interval {self.name}>"


class Routes:
    """Vehicles that leave a depot, visit places and return. `Model.routes` makes one.

    vehicle     By place, who visits it. It is -1 for the depot and for a place that is left out.
    visited     By place.
    used        By vehicle, whether it leaves the depot.
    returns     By vehicle, when it is back.

    `solution[routes]` lists the places of each vehicle, in order and without the depot.
    """

    def __init__(self, model: "Model", name: str, vehicle: list[Expression],
                 visited: list[Expression], used: list[Expression],
                 returns: list[Expression]) -> None:
        self._model, self.name, self._returns = model, name, returns
        self.vehicle, self.visited, self.used = Array(vehicle), Array(visited), Array(used)

    def __repr__(self) -> str:
        return (f"<btsolve.Routes {self.name}: {len(self.vehicle)} places, "
                f"{len(self.used)} vehicle{'s' * (len(self.used) != 1)}>")

    @property
    def returns(self) -> Array[Expression]:
        """By vehicle, when it is back at the depot."""
        if not self._returns:
            raise AttributeError("the routes have no times yet; call time() before using returns")
        return Array(self._returns)

    def load(self, demands: Numbers, capacity: Union[SupportsInt, Numbers],
             label: str = "") -> None:
        """Each place adds its demand to a vehicle's load, which stays from 0 to the capacity.

        There may be a capacity for each vehicle. Call this again for another kind of load.
        """
        capacities = in_order(capacity) if is_collection(capacity) else [capacity] * len(self.used)
        self._model._native.add_load(self.name, in_order(demands), capacities, label)

    def time(self, minutes: Matrix, windows: Optional[Iterable[Pair]] = None,
             shifts: Optional[Iterable[Pair]] = None, label: str = "") -> Array[Expression]:
        """Gives when the visit to each place begins, which is within its window.

        `minutes[i][j]` includes the stay at i, and a vehicle may wait. It leaves and returns within
        its shift; with no shifts, within `windows[0]`. With neither, the day lasts from 0 to 2^40.
        """
        by_place, by_vehicle = _pairs("a window", windows), _pairs("a shift", shifts)
        if windows is None:
            opens, closes = zip(*by_vehicle or [(0, 2**40)])
            by_place = [(min(opens), None if None in closes else max(closes))] * len(self.vehicle)
        begins, self._returns = self._model._native.add_time(self.name, rows_of(minutes), by_place,
                                                             by_vehicle, label)
        self._model._note_outputs()
        return Array(begins)

    def total(self, costs: Matrix) -> Expression:
        """The sum of `costs[i][j]` over the arcs that are driven. A cost may have decimals."""
        return self._model._native.total(self.name, rows_of(costs))


def successors_of(routes: Routes, plan: Any) -> list[int]:
    """The values that give each vehicle these places. bt::cp::Fleet says how nodes are numbered."""
    by_vehicle = [[operator.index(place) for place in in_order(route)] for route in in_order(plan)]
    places, vehicles = [place for route in by_vehicle for place in route], len(routes.used)
    if (len(by_vehicle) != vehicles or len(set(places)) != len(places)
            or not all(0 < place < len(routes.vehicle) for place in places)):
        raise ValueError(f"start: {routes.name!r} needs a list for each of its {vehicles} vehicles,"
                         f" with places from 1 to {len(routes.vehicle) - 1} and none twice")
    cycle = [node for vehicle, route in enumerate(by_vehicle)
             for node in (vehicle, *(vehicles - 1 + place for place in route))]
    following = dict(zip(cycle, [*cycle[1:], 0]))
    return [following.get(node, node) for node in range(vehicles - 1 + len(routes.vehicle))]


def pair_of(what: str, given: Any) -> tuple[Any, Any]:
    if isinstance(given, range) and given.step == 1:
        return given.start, given.stop - 1
    items = in_order(given) if is_collection(given) and not isinstance(given, range) else []
    if len(items) != 2:
        raise TypeError(f"{what} is {given!r}; expected its least and its most, such as (0, 480)")
    return items[0], items[1]


def _pairs(what: str, given: Any) -> list[tuple[Any, Any]]:
    return [] if given is None else [pair_of(what, row) for row in in_order(_as_rows(given))]


def _as_rows(matrix: Any) -> Any:
    """A table of pandas would give the names of its columns, and a numpy.matrix more matrices."""
    return matrix.__array__() if hasattr(matrix, "__array__") else matrix


def rows_of(matrix: Any) -> Iterator[list[Any]]:
    """One at a time, so that NumPy's numbers never all become Python's at once."""
    for row in in_order(_as_rows(matrix)):
        yield in_order(row.tolist() if hasattr(row, "tolist") else row)
