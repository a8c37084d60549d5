"""Deliveries: their public files, their models in bt, CP-SAT and PyVRP, and the savings rule."""

import math
from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path
from typing import Any


@dataclass
class Fleet:
    distances: list[list[int]]
    demands: list[int]
    capacity: int
    vehicles: int
    stays: list[int] = field(default_factory=list)
    windows: list[tuple[int, int]] = field(default_factory=list)
    together: list[tuple[int, int]] = field(default_factory=list)
    due: list[int] = field(default_factory=list)  # each unit of time after it costs 1
    prizes: list[int] = field(default_factory=list)  # then a place may be left out, at this cost

    def minutes(self) -> list[list[int]]:
        return [[stay + drive for drive in row] for stay, row in zip(self.stays, self.distances)]


def read_fleet(path: Path) -> Fleet:
    """With windows, all is in tenths, and distances are cut. Otherwise they are rounded."""
    lines = [line.replace(":", " ").split() for line in path.read_text().splitlines()]
    rows = [list(map(int, words)) for words in lines if words and words[0].isdigit()]
    if path.suffix == ".txt":
        (vehicles, capacity), *places = rows
    else:
        header = {words[0]: int(words[1]) for words in lines
                  if len(words) == 2 and words[0][0].isalpha() and words[1].isdigit()}
        count, capacity = header["DIMENSION"], header.get("CAPACITY", 1)
        places = rows[:count]
        for index, row in enumerate(rows[count:len(rows) // count * count]):
            places[index % count] += row[1:]
        for place in places:
            place += [0] * (4 - len(place))
            if "SERVICE_TIME" in header:
                place.append(header["SERVICE_TIME"] * (place[0] > 1))
        vehicles = header.get("VEHICLES", math.ceil(
            1.2 * sum(place[3] for place in places) / capacity) or 1)
    demands = [place[3] for place in places]
    if len(places[0]) == 4:
        return Fleet([[int(math.dist(a[1:3], b[1:3]) + 0.5) for b in places] for a in places],
                     demands, capacity, vehicles)
    return Fleet([[int(10 * math.dist(a[1:3], b[1:3])) for b in places] for a in places], demands,
                 capacity, vehicles, [10 * place[6] for place in places],
                 [(10 * place[4], 10 * place[5]) for place in places])


def fleet_in_bt(btsolve: Any, fleet: Fleet) -> Any:
    m, places = btsolve.Model(), range(1, len(fleet.demands))
    vans = m.routes(len(fleet.demands), fleet.vehicles, optional=places if fleet.prizes else [])
    if any(fleet.demands):
        vans.load(fleet.demands, fleet.capacity)
    cost = vans.total(fleet.distances)
    if fleet.windows:
        begins = vans.time(fleet.minutes(), fleet.windows)
    if fleet.due:
        cost += sum(btsolve.maximum([0, begins[place] - fleet.due[place]]) for place in places)
    if fleet.prizes:
        cost += sum(fleet.prizes[place] * ~vans.visited[place] for place in places)
    m.add([vans.vehicle[one] == vans.vehicle[other] for one, other in fleet.together])
    m.minimize(cost)
    return m


def fleet_in_cp_sat(cp_model: Any, fleet: Fleet) -> Any:
    """Of a fleet with windows."""
    m, count, minutes = cp_model.CpModel(), len(fleet.demands), fleet.minutes()
    loads = [m.new_int_var(demand, fleet.capacity, "") for demand in fleet.demands]
    begins = [m.new_int_var(*window, "") for window in fleet.windows]
    firsts = [m.new_int_var(1, count, "") for _ in range(count * bool(fleet.together))]
    arcs = [(tail, head, m.new_bool_var("")) for tail, head in permutations(range(count), 2)]
    costs = [fleet.distances[tail][head] * arc for tail, head, arc in arcs]
    for tail, head, arc in arcs:
        left = begins[tail] if tail else 0
        m.add(begins[head] >= left + minutes[tail][head]).only_enforce_if(arc)
        if tail and head:
            m.add(loads[head] >= loads[tail] + fleet.demands[head]).only_enforce_if(arc)
        if head and firsts:
            m.add(firsts[head] == (firsts[tail] if tail else head)).only_enforce_if(arc)
    m.add(sum(arc for tail, _, arc in arcs if tail == 0) <= fleet.vehicles)
    for one, other in fleet.together:
        m.add(firsts[one] == firsts[other])
    for place in range(1, count):
        if fleet.prizes:
            arcs.append((place, place, m.new_bool_var("")))
            costs.append(fleet.prizes[place] * arcs[-1][2])
        if fleet.due:
            costs.append(m.new_int_var(0, fleet.windows[0][1], ""))
            m.add(costs[-1] >= begins[place] - fleet.due[place])
    m.add_multiple_circuit(arcs)
    m.minimize(sum(costs))
    return m


def cost_by_pyvrp(pyvrp: Any, fleet: Fleet, seconds: float) -> float:
    m = pyvrp.Model()
    hours = [{"tw_early": first, "tw_late": last} for first, last in fleet.windows]
    hours = hours or [{}] * len(fleet.demands)
    stays = fleet.stays or [0] * len(hours)
    m.add_vehicle_type(fleet.vehicles, capacity=fleet.capacity, **hours[0])
    places = [m.add_depot(0, 0)] + [
        m.add_client(0, 0, delivery=demand, service_duration=stay, **window)
        for demand, stay, window in list(zip(fleet.demands, stays, hours))[1:]]
    for tail, row in zip(places, fleet.distances):
        for head, distance in zip(places, row):
            m.add_edge(tail, head, distance, distance)
    return float(m.solve(pyvrp.stop.MaxRuntime(seconds), display=False).cost())


def clarke_and_wright(fleet: Fleet) -> int:
    """The distance of the routes that parallel savings make, for a fleet with windows."""
    to, minutes, places = fleet.distances, fleet.minutes(), range(1, len(fleet.demands))

    def is_allowed(route: list[int]) -> bool:
        time = 0
        for tail, head in zip([0, *route], [*route, 0]):
            time = max(time + minutes[tail][head], fleet.windows[head][0])
            if time > fleet.windows[head][1]:
                return False
        return sum(fleet.demands[place] for place in route) <= fleet.capacity

    route_of = {place: [place] for place in places}
    for tail, head in sorted(permutations(places, 2),
                             key=lambda arc: to[arc[0]][arc[1]] - to[arc[0]][0] - to[0][arc[1]]):
        first, second = route_of[tail], route_of[head]
        if (first is not second and first[-1] == tail and second[0] == head
                and is_allowed(joined := first + second)):
            route_of.update(dict.fromkeys(joined, joined))
    return sum(to[tail][head] for place, route in route_of.items() if route[0] == place
               for tail, head in zip([0, *route], [*route, 0]))
