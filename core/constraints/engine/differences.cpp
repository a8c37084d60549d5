#include "constraints/engine/differences.hpp"

#include <algorithm>
#include <ranges>

namespace bt::cp {
namespace {

// Visits each arc whose condition holds, with the bound that it asks of its head.
template <class Visit>
void for_each_arc(Store& store, Var tail, const Visit& visit) {
    const Network& network = store.network();
    if (tail >= 2 * network.variables) return;
    store.charge(2 + network.edges[tail].size() / 2 + network.bound_watchers[tail].size());
    for (const Edge& edge : network.edges[tail]) {
        if (store.is_true(edge.condition()))
            visit(Literal{edge.to, store.min({tail}) + edge.gap},
                  Cause::of(Cause::edge, tail, network.edges.place_of(edge)));
    }
    for (const std::uint32_t id : network.bound_watchers[tail]) {
        const auto [terms, limit, condition] = network.propagators[id].propagator->inequality();
        if (terms.size() != 3 || !store.is_true(condition)) continue;
        Wide slack = limit;
        for (const auto [coefficient, var] : terms) slack -= Wide{coefficient} * store.min({var});
        for (std::size_t index = 0; index < terms.size(); ++index) {
            const View x{terms[index].var};
            if (x.var != tail && terms[index].coefficient == 1)
                visit(x <= clamped(store.min(x) + slack), Cause::of(Cause::propagator, id, index));
        }
    }
}

}  // namespace

bool DifferenceGraph::are_repetitive(const Store& store, std::span<const Change> changes) {
    marks_.resize(2 * store.variables());
    ++mark_;
    sources_.clear();
    for (const Change& change : changes) {
        if (is_new(change.var)) sources_.push_back(change.var);
    }
    return changes.size() >= 3 * sources_.size();
}

// A depth-first search along the arcs that would pass a rise on. It lists each head before its
// tail.
void DifferenceGraph::sort_from_sources(Store& store) {
    struct Visit {
        Var var;
        bool is_finished;
    };
    std::vector<Visit> stack;
    for (const Var source : sources_) {
        bool is_violated = false;
        for_each_arc(store, source,
                     [&](Literal wanted, Cause) { is_violated |= !store.is_true(wanted); });
        if (is_violated) stack.push_back({source, false});
    }
    ++mark_;
    order_.clear();
    while (!stack.empty()) {
        const auto [var, is_finished] = stack.back();
        stack.pop_back();
        if (is_finished) order_.push_back(var);
        if (is_finished || !is_new(var)) continue;
        stack.push_back({var, true});
        for_each_arc(store, var, [&](Literal wanted, Cause) {
            if (wanted.bound >= store.min({wanted.var}) && marks_[wanted.var] != mark_)
                stack.push_back({wanted.var, false});
        });
    }
}

bool DifferenceGraph::relax(Store& store) {
    // A positive cycle would go on for ever. The engine finds it among the changes.
    constexpr int most_passes = 4;
    bool holds = true;
    for (int pass = 0; pass < most_passes && holds && !sources_.empty(); ++pass) {
        sort_from_sources(store);
        ++mark_;
        sources_.clear();
        for (const Var tail : std::views::reverse(order_)) {
            for_each_arc(store, tail, [&](Literal wanted, Cause cause) {
                if (!holds || store.is_true(wanted)) return;
                holds = store.set(wanted, cause);
                if (is_new(wanted.var)) sources_.push_back(wanted.var);
            });
        }
    }
    return holds;
}

}  // namespace bt::cp
