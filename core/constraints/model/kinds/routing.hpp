// The kinds of constraint on the arcs of a graph.
#pragma once

#include <algorithm>
#include <bt/constraints/scheduling.hpp>
#include <memory>
#include <vector>

#include "constraints/model/boxed.hpp"
#include "constraints/model/kinds/globals.hpp"

namespace bt::cp {

// A circuit that is stated with a Boolean for each arc.
struct ArcCircuit {
    static constexpr bool has_unordered_lists = true;
    struct Choice {
        std::uint32_t tail, head;
        View is_taken;
    };
    std::vector<Choice> arcs;
    std::size_t nodes;
    bool has_depot;  // then any number of cycles pass through node 0, and none avoids it

    const char* name() const { return has_depot ? "routes_of_arcs" : "circuit_of_arcs"; }
    bool holds(const Valuation& value) const {
        std::vector<std::size_t> leaving(nodes);
        std::vector<std::size_t> entering(nodes);
        std::vector<View> next(nodes);
        std::vector<std::size_t> firsts;
        for (const auto& [tail, head, is_taken] : arcs) {
            if (value[is_taken] == 0) continue;
            ++leaving[tail];
            ++entering[head];
            next[tail] = constant(head);
            if (tail == 0) firsts.push_back(head);
        }
        std::size_t unvisited = 0;
        for (std::size_t node = has_depot ? 1 : 0; node < nodes; ++node) {
            if (leaving[node] != 1 || entering[node] != 1) return false;
            if (as_index(value[next[node]]) != node) ++unvisited;
        }
        if (!has_depot) return Circuit{next, true}.holds(value);
        for (std::size_t node : firsts) {
            for (; node != 0; node = as_index(value[next[node]])) --unvisited;
        }
        return unvisited == 0;
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

// The successor of each node of a Fleet, and the weight of each arc.
struct WeightedArcs {
    std::vector<View> successors;
    std::size_t vehicles;
    std::shared_ptr<const Matrix> weights;  // as in `Arcs`

    bool is_depot(std::size_t node) const { return node < vehicles; }
    Value weight(std::size_t tail, std::size_t head) const {
        const auto place_of = [&](std::size_t node) {
            return is_depot(node) ? 0 : node + 1 - vehicles;
        };
        if (weights->empty() || place_of(tail) == place_of(head)) return 0;
        return (*weights)[weights->size() == 1 ? 0 : place_of(tail)][place_of(head)];
    }
    bool are_nodes(const Valuation& value) const {
        return std::ranges::all_of(
            successors, [&](View head) { return is_position(value[head], successors.size()); });
    }
};

// A quantity, such as a load or the time, changes by the weight of each arc that is no loop. One
// arc enters each node.
struct AlongArcs {
    Boxed<WeightedArcs> arcs;
    std::vector<View> leaving, arriving;
    bool may_wait;  // then it may grow by more, except on the way to a depot

    const char* name() const { return may_wait ? "the times of routes" : "the loads of routes"; }
    bool holds(const Valuation& value) const {
        if (!arcs->are_nodes(value) || !AllDifferent{arcs->successors}.holds(value)) return false;
        for (std::size_t tail = 0; tail < leaving.size(); ++tail) {
            const std::size_t head = as_index(value[arcs->successors[tail]]);
            const Wide wait =
                Wide{value[arriving[head]]} - value[leaving[tail]] - arcs->weight(tail, head);
            if (head != tail && (may_wait && !arcs->is_depot(head) ? wait < 0 : wait != 0))
                return false;
        }
        return true;
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct TotalOfArcs {
    static constexpr bool is_function = true;
    View total;
    WeightedArcs arcs;

    const char* name() const { return "the total of routes"; }
    bool holds(const Valuation& value) const {
        if (!arcs.are_nodes(value)) return false;
        Wide sum = 0;
        for (std::size_t tail = 0; const Value head : value[arcs.successors])
            sum += arcs.weight(tail++, as_index(head));
        return sum == value[total];
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

}  // namespace bt::cp
