#pragma once

#include <bt/plugin.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "graph.hpp"

namespace clique {

// For `all` and `count`: each clique that no vertex can be added to, by Bron and Kerbosch's rule.
class MaximalModel {
public:
    static constexpr const char* model_name = "maximal";
    static constexpr unsigned model_version = 1;
    static constexpr auto sense = bt::Sense::maximize;

    struct State {
        AnyVertices joinable;    // the neighbours of the whole clique
        AnyVertices candidates;  // those of them that no earlier branch has taken
        AnyVertices branches;    // the candidates that are not neighbours of the pivot
    };
    using Choice = std::size_t;

    explicit MaximalModel(const Graph& graph) : graph_(graph) {}

    State root() const {
        AnyVertices all;
        for (std::size_t vertex = 0; vertex < graph_.size(); ++vertex) all.insert(vertex);
        return with_branches(all, all);
    }

    static std::vector<Choice> choices(const State& s) {
        std::vector<Choice> vertices;
        s.branches.for_each([&](std::size_t vertex) { vertices.push_back(vertex); });
        return vertices;
    }
    static bool promising(const State& /*s*/, Choice /*vertex*/) { return true; }
    void apply(State& s, Choice vertex) const {
        s.branches.for_each([&](std::size_t branch) {
            if (branch < vertex) s.candidates.erase(branch);
        });
        s = with_branches(s.joinable & graph_.neighbours[vertex],
                          s.candidates & graph_.neighbours[vertex]);
    }
    static bool complete(const State& s) { return s.joinable.empty(); }
    static std::int64_t value(const State& /*s*/, Choice /*vertex*/) { return 1; }

    static std::int64_t bound(const State& s) {
        return static_cast<std::int64_t>(s.candidates.size());
    }

    std::int64_t label(Choice vertex) const { return graph_.labels[vertex]; }
    std::int64_t bt_choice_id(const State& /*s*/, Choice vertex) const { return label(vertex); }
    std::string print_choice(const State& /*s*/, Choice vertex) const {
        return "vertex " + std::to_string(label(vertex));
    }

private:
    // A maximal clique holds the pivot or a stranger to it, so only those need a branch.
    State with_branches(const AnyVertices& joinable, const AnyVertices& candidates) const {
        AnyVertices spared;
        std::size_t most = 0;
        joinable.for_each([&](std::size_t pivot) {
            const AnyVertices shared = candidates & graph_.neighbours[pivot];
            if (const std::size_t size = shared.size(); size > most) {
                most = size;
                spared = shared;
            }
        });
        State s{joinable, candidates, candidates};
        spared.for_each([&](std::size_t vertex) { s.branches.erase(vertex); });
        return s;
    }

    const Graph& graph_;
};

}  // namespace clique
