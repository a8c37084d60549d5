// The searches as plain recursions, with the same order and the same bound as their plugins.
#include <iostream>
#include <string_view>

#include "generality.hpp"

namespace {

using generality::Costs;
using generality::Items;
using generality::Map;
using generality::Ruler;
using generality::Walk;

void assign(const Costs& costs, std::size_t worker, std::uint32_t free, std::int64_t cost,
            std::int64_t& best) {
    for (std::uint32_t rest = free; rest != 0; rest &= rest - 1) {
        const std::uint32_t left = free ^ (rest & -rest);
        const std::int64_t sum =
            cost + costs.of[worker][static_cast<std::size_t>(__builtin_ctz(rest))];
        if (left == 0) {
            best = std::min(best, sum);
        } else if (sum + costs.least(worker + 1, left) < best) {
            assign(costs, worker + 1, left, sum, best);
        }
    }
}

std::uint64_t colour(const Map& map, Map::Clashes& clashes, std::size_t vertex, std::size_t used) {
    if (vertex == Map::size) return 1;
    std::uint64_t count = 0;
    for (std::size_t shade = 0; shade < std::min(used + 1, Map::colours); ++shade) {
        if (clashes[vertex][shade] != 0) continue;
        for (const std::uint8_t other : map.later_neighbours[vertex]) ++clashes[other][shade];
        count += colour(map, clashes, vertex + 1, std::max(used, shade + 1));
        for (const std::uint8_t other : map.later_neighbours[vertex]) --clashes[other][shade];
    }
    return count;
}

void mark(const Ruler& ruler, std::int64_t& best) {
    for (std::int32_t step = 1; step <= Ruler::longest - ruler.length; ++step) {
        if ((ruler.forbidden >> step & 1) != 0) continue;
        Ruler next = ruler;
        next.add_mark(step);
        if (next.placed == Ruler::marks) {
            best = std::min(best, next.length);
        } else if (next.length + next.least_left() < best) {
            mark(next, best);
        }
    }
}

std::uint64_t walk(Walk::Visited& visited, std::int32_t at, std::int32_t left) {
    if (left == 0) return 1;
    std::uint64_t count = 0;
    visited[static_cast<std::size_t>(at)] = true;
    for (const std::int32_t move : Walk::moves) {
        const std::int32_t next = at + move;
        if (!visited[static_cast<std::size_t>(next)]) count += walk(visited, next, left - 1);
    }
    visited[static_cast<std::size_t>(at)] = false;
    return count;
}

void pack(const Items& items, std::size_t item, std::int64_t room, std::int64_t profit,
          std::int64_t& best) {
    for (const bool packs : {true, false}) {
        if (packs && items.weight[item] > room) continue;
        const std::int64_t sum = profit + (packs ? items.profit[item] : 0);
        if (item + 1 == Items::size) {
            best = std::max(best, sum);
        } else if (sum + items.profit_from[item + 1] > best) {
            pack(items, item + 1, room - (packs ? items.weight[item] : 0), sum, best);
        }
    }
}

std::uint64_t pair_up(std::uint32_t free, std::uint32_t distance) {
    if (free == 0) return 1;
    std::uint64_t count = 0;
    for (std::uint32_t places = free & free >> distance; places != 0; places &= places - 1) {
        const std::uint32_t first = places & -places;
        count += pair_up(free ^ first ^ first << distance, distance - 1);
    }
    return count;
}

}  // namespace

int main(int argc, char** argv) {
    const std::string_view name = argc > 1 ? argv[1] : "";
    if (name == "assignment") {
        std::int64_t best = INT64_MAX;
        assign(Costs(), 0, (1U << Costs::size) - 1, 0, best);
        std::cout << best << '\n';
    } else if (name == "colourings") {
        Map::Clashes clashes{};
        std::cout << colour(Map(), clashes, 0, 0) << '\n';
    } else if (name == "golomb") {
        std::int64_t best = INT64_MAX;
        mark({0, 0, 0, 1, 0}, best);
        std::cout << best << '\n';
    } else if (name == "walks") {
        Walk::Visited visited{};
        std::cout << walk(visited, Walk::middle, Walk::steps) << '\n';
    } else if (name == "subsets") {
        const Items items;
        std::int64_t best = 0;
        pack(items, 0, items.capacity, 0, best);
        std::cout << best << '\n';
    } else {
        std::cout << pair_up((1U << 2 * generality::pairs) - 1, generality::pairs) << '\n';
    }
}
