// The tests for a model whose keys repeat along a path. No subtree of it can be solved whole, so
// this builds part of the graph of its keys, and solves that.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/findings.hpp"
#include "search/tables/path_tree.hpp"
#include "system/units.hpp"

namespace bt::check {

class GraphExplorer {
public:
    GraphExplorer(const host::Model& model, Findings& findings, std::uint64_t seed)
        : model_(model), findings_(findings), random_(seed) {}

    // Breadth first from the root, and from each state on the way to this solution. True if that
    // came to the end of the graph.
    bool explore(const host::Path& solution, Clock::time_point deadline);
    // Long random walks, which meet a key at many depths.
    void wander(Clock::time_point deadline);
    // Holds the bound at each key to the best way on that was found, and looks for a cycle that
    // gains.
    void test_values(Clock::time_point deadline);

private:
    using Id = search::PathTree::Id;

    // A promising choice, and what it leads to.
    struct Step {
        host::State state;
        std::uint64_t position;
        Gain gain;
        std::optional<std::string> key;  // nothing for a solution
    };

    struct Edge {
        std::size_t from;
        Gain gain;
    };

    // The first state that was met with some key.
    struct Vertex {
        Id id;
        Gain ceiling;
        std::size_t step_count;
        std::uint64_t digest;  // of the gains and keys of its steps
        Gain best = no_gain;   // that remains
        std::vector<Edge> edges_in{};
    };

    std::vector<Step> steps_from(const host::State& state, Id id);
    // The vertex of its key, which is new or has been compared with it.
    std::size_t meet(const std::string& key, const host::State& state, Id id,
                     const std::vector<Step>& steps);
    bool may_go_on(Clock::time_point deadline) const;

    const host::Model& model_;
    Findings& findings_;
    std::mt19937_64 random_;
    search::PathTree paths_;
    std::vector<Vertex> vertices_;
    std::unordered_map<std::string, std::size_t> by_key_;
    std::size_t bytes_ = 0;
};

}  // namespace bt::check
