#include "constraints/relaxation/demands.hpp"

#include <algorithm>
#include <numeric>

namespace bt::cp {
namespace {

// The differences between positive variables that follow from a literal.
std::vector<Trigger> differences_under(Literal literal, const Network& network) {
    std::vector<Trigger> differences;
    for (const Trigger& trigger : network.triggers[literal.var]) {
        if (trigger.kind == Trigger::bound && trigger.threshold <= literal.bound &&
            trigger.other != 0 && (trigger.other & 1) == 0 && (trigger.target & 1) == 0 &&
            trigger.value > 0)
            differences.push_back(trigger);
    }
    return differences;
}

// Each arc must have a difference at this place in its list. Node 0 is left out, since a load
// begins again there.
std::optional<LoadedArcs> read_loads(const Tour& tour, std::size_t place, const Store& store) {
    LoadedArcs graph{std::vector<View>(tour.nodes), {}};
    const auto agrees = [&](std::uint32_t node, Var var) {
        if (graph.loads[node].var == 0) graph.loads[node] = {var};
        return graph.loads[node].var == var;
    };
    for (const auto& [tail, head, is_taken] : tour.arcs) {
        if (tail == 0 || head == 0 || tail == head || store.is_fixed(is_taken)) continue;
        const std::vector<Trigger> differences = differences_under(is_taken >= 1, store.network());
        if (place >= differences.size() || !agrees(tail, differences[place].other) ||
            !agrees(head, differences[place].target))
            return std::nullopt;
        graph.arcs.push_back({{tail, head, is_taken}, differences[place].value});
    }
    return graph;
}

}  // namespace

std::vector<LoadedArcs> loaded_arcs_in(const Store& store) {
    constexpr std::size_t most_loads = 3;
    std::vector<LoadedArcs> graphs = store.network().loaded_arcs;
    for (const Tour& tour : store.network().tours) {
        for (std::size_t place = 0;
             tour.has_depot && tour.nodes <= LoadedArcs::most_nodes && place < most_loads;
             ++place) {
            if (auto graph = read_loads(tour, place, store)) graphs.push_back(std::move(*graph));
        }
    }
    return graphs;
}

// A node's demand is the least step into it, or else the least step out of it.
std::optional<Demands> demands_of(const LoadedArcs& graph, const Store& store) {
    constexpr Value unknown = INT64_MAX, largest = Value{1} << 40;
    std::optional<Demands> best;
    double most_paths = 1;
    for (const bool is_inward : {true, false}) {
        std::vector<Value> demands(graph.loads.size(), unknown);
        for (const auto& [arc, step] : graph.arcs) {
            Value& demand = demands[is_inward ? arc.head : arc.tail];
            if (store.max(arc.is_taken) != 0) demand = std::min(demand, step);
        }
        Value lowest = largest_value, highest = -largest_value;
        for (std::size_t node = 0; node < demands.size(); ++node) {
            if (demands[node] <= 0 || demands[node] > largest) demands[node] = 0;
            if (demands[node] == 0) continue;
            const View load = graph.loads[node];
            lowest = std::min(lowest, store.min(load) - (is_inward ? demands[node] : 0));
            highest = std::max(highest, store.max(load) + (is_inward ? 0 : demands[node]));
        }
        const double paths = static_cast<double>(std::reduce(demands.begin(), demands.end())) /
                             static_cast<double>(highest - lowest);
        if (paths <= most_paths) continue;
        most_paths = paths;
        best = {std::move(demands), highest - lowest};
    }
    return best;
}

}  // namespace bt::cp
