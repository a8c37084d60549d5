// A set of nodes needs as many paths as its demand fills vehicles, and each path has one arc fewer
// than it has nodes. The sets are grown greedily from each node (Augerat and others, 1998).
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "constraints/relaxation/cuts.hpp"

namespace bt::cp {
namespace {

using NodeSet = std::vector<bool>;

Value most_arcs_in(const NodeSet& set, const Demands& demands) {
    Value nodes = 0, demand = 0;
    for (std::size_t node = 0; node < set.size(); ++node) {
        nodes += set[node] ? 1 : 0;
        demand += set[node] ? demands.of_node[node] : 0;
    }
    return nodes - ceiling_quotient(demand, demands.capacity);
}

// The most violated of the sets on the way, and else an empty list.
NodeSet grow_set(Index first, const Lists<Nonzero>& edges, const Demands& demands) {
    NodeSet set(edges.size()), best;
    std::vector<double> ties(edges.size());
    double inside = 0, most_violation = 0.05;
    Value nodes = 0, demand = 0;
    for (Index node = first; node == first || ties[node] > 0;) {
        set[node] = true;
        inside += std::exchange(ties[node], 0);
        demand += demands.of_node[node];
        for (const auto [other, value] : edges[node]) ties[other] += set[other] ? 0 : value;
        const double violation =
            inside - static_cast<double>(++nodes - ceiling_quotient(demand, demands.capacity));
        if (violation > most_violation) {
            most_violation = violation;
            best = set;
        }
        node = static_cast<Index>(std::ranges::max_element(ties) - ties.begin());
        if (set[node]) break;
    }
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
    std::set<NodeSet> sets;
    for (Index first = 0; first < demands.size(); ++first) {
        if (edges[first].empty()) continue;
        context.work += demands.size() * demands.size() / 4;
        if (NodeSet set = grow_set(first, edges, graph.demands); !set.empty())
            sets.insert(std::move(set));
    }
    context.work += (2 + sets.size()) * graph.arcs.size();
    for (const NodeSet& set : sets) {
        std::map<Index, Value> sum;  // two arcs may share a column
        IntegerRow cut{{}, std::nullopt, most_arcs_in(set, graph.demands)};
        for (const auto& [tail, head, column, sign, offset] : graph.arcs) {
            if (!set[tail] || !set[head]) continue;
            if (sign != 0) sum[column] += sign;
            *cut.most -= offset;
        }
        for (const auto& [column, coefficient] : sum) {
            if (coefficient != 0) cut.entries.push_back({column, coefficient});
        }
        context.work += 30 * sum.size();
        if (!cut.entries.empty()) cuts.push_back(std::move(cut));
    }
}

}  // namespace

void find_capacity_cuts(const CutContext& context, std::vector<IntegerRow>& cuts) {
    for (const RelaxedLoads& graph : context.program.loads) cut_sets(context, graph, cuts);
}

}  // namespace bt::cp
