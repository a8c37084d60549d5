"""Fleets too large to prove, whose best plan is known from how they are laid out."""

import random

import btsolve
import pytest

ROADS, ALONG = 12, 10
SHORTEST = ROADS * 2 * 10 * ALONG
Spot = tuple[int, int]  # a road, and how far along it


def star(seed: int) -> tuple[btsolve.Model, btsolve.Routes, list[list[int]], dict[Spot, int]]:
    """Roads meet at the depot. A van has room for one road's places, so each drives one road."""
    spots = [(road, 10 * step) for road in range(ROADS) for step in range(1, ALONG + 1)]
    random.Random(seed).shuffle(spots)
    spots.insert(0, (-1, 0))
    distances = [[abs(a - b) if one == other else a + b for other, b in spots] for one, a in spots]
    m = btsolve.Model()
    vans = m.routes(places=len(spots), vehicles=ROADS + 2)
    vans.load([0] + [1] * (len(spots) - 1), capacity=ALONG)
    return m, vans, distances, {spot: place for place, spot in enumerate(spots)}


def objective_within(m: btsolve.Model, target: int) -> object:
    return btsolve.solve(m, threads=1, limits_nodes=60_000, limits_target=target).objective


def test_each_van_drives_one_road() -> None:
    m, vans, distances, _ = star(1)
    m.minimize(vans.total(distances))
    assert objective_within(m, SHORTEST) == SHORTEST


def test_parcels_go_inwards_on_each_road() -> None:
    m, vans, distances, place = star(2)
    begins = vans.time(distances, windows=[(0, 1000)] * len(place))
    on_board = [0] * len(place)
    for road in range(ROADS):
        for step in range(10, 10 * ALONG, 20):
            pickup, delivery = place[road, step + 10], place[road, step]
            on_board[pickup], on_board[delivery] = 1, -1
            m.add([vans.vehicle[pickup] == vans.vehicle[delivery],
                   begins[pickup] <= begins[delivery]])
    vans.load(on_board, capacity=1)
    m.minimize(vans.total(distances))
    assert objective_within(m, SHORTEST) == SHORTEST


@pytest.mark.parametrize("seed", range(3))
def test_a_rule_that_the_local_search_does_not_know_still_holds(seed: int) -> None:
    """Two vans must go to the far end of road 0: the last place and the one before are apart."""
    m, vans, distances, place = star(seed)
    apart = place[0, 10 * ALONG], place[0, 10 * ALONG - 10]
    m.add(vans.vehicle[apart[0]] != vans.vehicle[apart[1]])
    m.minimize(vans.total(distances))
    best = SHORTEST + 2 * (10 * ALONG - 10)
    assert objective_within(m, best) == best


def test_a_thousand_places_get_a_plan() -> None:
    draw = random.Random(1)
    spots = [(draw.randrange(1000), draw.randrange(1000)) for _ in range(1001)]
    distances = [[abs(x - u) + abs(y - v) for u, v in spots] for x, y in spots]
    demands = [0] + [draw.randint(1, 20) for _ in spots[1:]]
    m = btsolve.Model()
    vans = m.routes(places=len(spots), vehicles=60)
    vans.load(demands, capacity=200)
    m.minimize(vans.total(distances))
    solution = btsolve.solve(m, goal="first", threads=1, limits_nodes=50_000).solution
    assert solution
    routes = solution[vans]
    assert sorted(sum(routes, [])) == list(range(1, len(spots)))
    assert max(sum(demands[place] for place in route) for route in routes) <= 200
