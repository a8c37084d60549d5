// A chain of arcs that are taken may close only if all other nodes can be left out.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "constraints/engine/store.hpp"

namespace bt::cp {

inline constexpr std::uint32_t no_node = UINT32_MAX;

// The nodes that a cycle may pass through.
enum class CycleOf : std::uint8_t { all_nodes, some_nodes, no_nodes };

// The first node that must be in the cycle, of those that pass the test.
template <class Graph, class Test>
std::optional<std::size_t> required_node(const Store& store, const Graph& graph,
                                         const Test& passes) {
    for (std::size_t node = 0; node < graph.size(); ++node) {
        if (passes(node) && !graph.may_take(store, node, node)) return node;
    }
    return std::nullopt;
}

// A Graph has its `size`, the `next` node of a node or else `no_node`, and for an arc `may_take`,
// `take`, `forbid`, `add_taken` and `add_forbidden`. Others see that one arc enters each node.
template <class Graph>
class NoShortCycle final : public Propagator {
public:
    NoShortCycle(Graph graph, CycleOf cycle) : graph_(std::move(graph)), cycle_(cycle) {}

    bool propagate(Store& store) const override {
        const std::size_t size = graph_.size();
        const std::span<Node> nodes = store.scratch<Node>(0, size);
        std::ranges::fill(nodes, Node{});
        for (std::size_t node = 0; node < size; ++node) {
            const std::uint32_t next = graph_.next(store, node);
            if (next == no_node) continue;
            if (nodes[next].is_entered) return true;  // another propagator will fail
            nodes[next].is_entered = true;
            if (next != node) nodes[node].next = next;
        }
        // What is left after the open chains is a cycle.
        for (const bool is_cycle : {false, true}) {
            for (std::uint32_t first = 0; first < size; ++first) {
                const Node& node = nodes[first];
                if (node.next == no_node || node.chain != no_node || node.is_entered != is_cycle)
                    continue;
                if (!follow_chain(store, nodes, first)) return false;
            }
        }
        return true;
    }

private:
    struct Node {
        std::uint32_t next = no_node, chain = no_node;
        bool is_entered = false;
    };

    bool follow_chain(Store& store, std::span<Node> nodes, std::uint32_t first) const {
        std::uint32_t last = first;
        nodes[first].chain = first;
        std::size_t length = 1;
        for (; nodes[last].next != no_node && nodes[last].next != first; ++length) {
            last = nodes[last].next;
            nodes[last].chain = first;
        }
        const auto is_outside = [&](std::size_t node) { return nodes[node].chain != first; };
        const auto add_links = [&](Explanation& why) {
            for (std::uint32_t node = first; node != last; node = nodes[node].next)
                graph_.add_taken(why, node, nodes[node].next);
        };
        if (!graph_.may_take(store, last, first)) return true;
        if (cycle_ != CycleOf::some_nodes) {
            return (cycle_ == CycleOf::all_nodes && length == nodes.size()) ||
                   graph_.forbid(store, last, first, add_links);
        }
        if (const auto required = required_node(store, graph_, is_outside)) {
            return graph_.forbid(store, last, first, [&](Explanation& why) {
                add_links(why);
                graph_.add_forbidden(why, *required, *required);
            });
        }
        if (nodes[last].next == no_node) return true;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (is_outside(node) && !graph_.take(store, node, node, [&](Explanation& why) {
                    add_links(why);
                    graph_.add_taken(why, last, first);
                }))
                return false;
        }
        return true;
    }

    Graph graph_;
    CycleOf cycle_;
};

}  // namespace bt::cp
