#pragma once

#include <algorithm>
#include <bt/plugin.hpp>
#include <bt/small_set.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "instance.hpp"
#include "network.hpp"
#include "spanning_tree.hpp"

namespace tsptw {

// Extends the tour one node at a time. The depot counts as unvisited until the tour returns.
template <std::size_t Words>
class Model {
public:
    using Nodes = bt::SmallSet<Words>;
    static constexpr const char* model_name = Words == 1   ? "next-node-64"
                                              : Words == 2 ? "next-node-128"
                                                           : "next-node-256";
    static constexpr unsigned model_version = 1;
    static constexpr auto sense = bt::Sense::minimize;

    struct Place {
        Nodes unvisited;
        std::uint64_t at;
        bool operator==(const Place&) const = default;
    };
    struct State {
        Place place;
        Time time;  // at which it may leave
    };
    using Choice = Arc;

    Model(const Instance& instance, bool makespan)
        : instance_(instance),
          network_(instance),
          trees_(network_),
          makespan_(makespan),
          earlier_(instance.size()) {
        // What cannot follow a node even at its soonest needs no look at the time.
        for (std::size_t node = 1; node < instance.size(); ++node) {
            std::erase_if(network_.deadlines[node], [&](const Arc& deadline) {
                if (deadline.time < network_.soonest[node]) earlier_[node].insert(deadline.node);
                return deadline.time < network_.soonest[node];
            });
        }
        for (std::size_t node = 1; node < instance.size(); ++node) earlier_[0].insert(node);
        network_.deadlines[0].clear();
        // A tree doubles the cost of a node, so it must show its worth at the root.
        use_trees_ = by_tree(root()) > by_arcs(root());
    }

    State root() const {
        State s{{}, instance_.earliest[0]};
        for (std::size_t node = 0; node < instance_.size(); ++node) s.place.unvisited.insert(node);
        return s;
    }

    const std::vector<Arc>& choices(const State& s) const { return network_.out_of[s.place.at]; }

    // On time, and leaving every unvisited node within reach.
    bool promising(const State& s, Choice arc) const {
        const Nodes& unvisited = s.place.unvisited;
        if (!unvisited.contains(arc.node) || s.time + arc.time > instance_.latest[arc.node] ||
            !(unvisited & earlier_[arc.node]).empty())
            return false;
        const Time leaving = ready_after(s, arc);
        for (const Arc& deadline : network_.deadlines[arc.node]) {
            if (deadline.time >= leaving) break;
            if (unvisited.contains(deadline.node)) return false;
        }
        return true;
    }

    void apply(State& s, Choice arc) const {
        s.time = ready_after(s, arc);
        s.place.unvisited.erase(arc.node);
        s.place.at = arc.node;
    }

    static bool complete(const State& s) { return !s.place.unvisited.contains(0); }

    // The makespan is charged whole on the last choice. Charged step by step, an earlier state
    // would have more waiting ahead of it, and would not dominate a later one.
    std::int64_t value(const State& s, Choice arc) const {
        if (!makespan_) return arc.time;
        return arc.node == 0 ? s.time + arc.time : 0;
    }

    std::int64_t bound(const State& s) const {
        if (!makespan_) return least_travel(s);
        Time end = s.time + least_travel(s);
        s.place.unvisited.for_each([&](std::size_t node) {
            end = std::max(end, network_.soonest[node] + network_.shortest[node][0]);
        });
        return end;
    }

    static State key(const State& s) { return s; }
    static const Place& group(const State& s) { return s.place; }
    static bool dominates(const State& a, const State& b) { return a.time <= b.time; }

    static std::uint64_t bt_choice_id(const State& /*s*/, Choice arc) { return arc.node; }
    static std::string print_choice(const State& /*s*/, Choice arc) {
        return "to " + std::to_string(arc.node);
    }

private:
    Time ready_after(const State& s, Choice arc) const {
        return std::max(s.time + arc.time, network_.soonest[arc.node]);
    }

    Time least_travel(const State& s) const {
        return use_trees_ ? std::max(by_arcs(s), by_tree(s)) : by_arcs(s);
    }

    static Time shortest_with(const std::vector<Arc>& arcs, const Nodes& ends) {
        for (const Arc& arc : arcs) {
            if (ends.contains(arc.node)) return arc.time;
        }
        return arcs.empty() ? 0 : arcs.back().time;
    }

    // Each node that is left is entered once and left once, at best by its shortest open arc.
    Time by_arcs(const State& s) const {
        const Nodes& targets = s.place.unvisited;
        Nodes sources = targets;
        sources.erase(0);
        sources.insert(s.place.at);
        Time entering = 0;
        Time leaving = 0;
        targets.for_each(
            [&](std::size_t node) { entering += shortest_with(network_.into[node], sources); });
        sources.for_each(
            [&](std::size_t node) { leaving += shortest_with(network_.out_of[node], targets); });
        return std::max(entering, leaving);
    }

    // Between its first arc and its last, the rest of the tour spans the unvisited customers.
    Time by_tree(const State& s) const {
        Nodes customers = s.place.unvisited;
        customers.erase(0);
        if (customers.empty() || customers.size() > SpanningTrees::most_nodes) return 0;
        SpanningTrees::Members members{};
        std::size_t count = 0;
        customers.for_each([&](std::size_t node) { members[count++] = static_cast<Node>(node); });
        return shortest_with(network_.out_of[s.place.at], customers) +
               trees_.shortest(members, count) + shortest_with(network_.into[0], customers);
    }

    const Instance& instance_;
    Network network_;
    SpanningTrees trees_;
    bool makespan_;
    bool use_trees_ = false;
    std::vector<Nodes> earlier_;  // those that must come before each node
};

// For a depot that opens after time 0. A checkpoint knows its input only by its bytes, and those of
// the models above may hold tours that leave at 0 regardless, so this search has names of its own.
template <std::size_t Words>
class LateStart : public Model<Words> {
public:
    static constexpr const char* model_name = Words == 1 ? "late-start-64" : "late-start-256";

    using Model<Words>::Model;
};

}  // namespace tsptw
