// A set of nodes needs as many paths as its demand fills vehicles, and each path has one arc fewer
// than it has nodes. The sets are grown greedily from each node (Augerat and others, 1998).
#include <algorithm>
#include <map>
#include <utility>

#include "constraints/relaxation/cuts.hpp"

namespace bt::cp {
namespace {

using NodeSet = std::vector<bool>;

// The most violated of the sets on the way, with the most arcs that it may have. It may be empty.
std::pair<NodeSet, Value> grow_set(Index node, const Lists<Nonzero>& edges,
                                   const Demands& demands) {
    NodeSet set(edges.size());
    std::pair<NodeSet, Value> best;
    std::vector<double> ties(edges.size());  // of the nodes outside it
    double inside = 0, most_violation = 0.05;
    Value nodes = 0, demand = 0;
    do {
        set[node] = true;
        inside += std::exchange(ties[node], 0);
        demand += demands.of_node[node];
        for (const auto [other, value] : edges[node]) ties[other] += set[other] ? 0 : value;
        const Value most_arcs = ++nodes - ceiling_quotient(demand, demands.capacity);
        if (const double violation = inside - static_cast<double>(most_arcs);
            violation > most_violation) {
            most_violation = violation;
            best = {set, most_arcs};
        }
        node = static_cast<Index>(std::ranges::max_element(ties) - ties.begin());
    } while (ties[node] > 0);
    return best;
}

void cut_sets(const CutContext& context, const RelaxedLoads& graph, std::vector<IntegerRow>& cuts) {
    const std::vector<Value>& demands = graph.demands.of_node;
    Lists<Nonzero>::Entries entries;
    for (const RelaxedTour::Arc& arc : graph.arcs) {
        if (const double value = value_of(arc, context.simplex); value > 1e-6)
            entries.insert(entries.end(),
                           {{arc.tail, {arc.head, value}}, {arc.head, {arc.tail, value}}});
    }
    const Lists<Nonzero> edges(demands.size(), entries);
    std::map<NodeSet, Value> sets;
    for (Index first = 0; first < demands.size(); ++first) {
        if (edges[first].empty()) continue;
        context.work += demands.size() * demands.size() / 4;
        if (auto set = grow_set(first, edges, graph.demands); !set.first.empty())
            sets.insert(std::move(set));
    }
    context.work += (2 + sets.size()) * graph.arcs.size();
    for (const auto& set : sets) {
        IntegerRow cut = row_of_arcs(graph.arcs, set.second, [&](Index tail, Index head) {
            return set.first[tail] && set.first[head] ? 1 : 0;
        });
        context.work += 30 * cut.entries.size();
        if (!cut.entries.empty()) cuts.push_back(std::move(cut));
    }
}

}  // namespace

void find_capacity_cuts(const CutContext& context, std::vector<IntegerRow>& cuts) {
    for (const RelaxedLoads& graph : context.program.loads) cut_sets(context, graph, cuts);
}

}  // namespace bt::cp
