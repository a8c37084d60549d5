#pragma once

#include <bt/plugin.hpp>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "../graph.hpp"
#include "neighbourhood.hpp"
#include "network.hpp"

namespace clique {

// The maximal cliques, for `all`, `count` and `keep`, by the method of Eppstein, Löffler and
// Strash: the first choice is the clique's last vertex in degeneracy order, and Bron and Kerbosch's
// rule finds the rest.
class MaximalNetworkModel {
public:
    static constexpr const char* model_name = "maximal-neighbourhoods";
    static constexpr unsigned model_version = 1;
    static constexpr auto sense = bt::Sense::maximize;

    struct State {
        std::shared_ptr<const Neighbourhood> neighbourhood;  // none at the root
        Members candidates;
        std::vector<Member> excluded;  // neighbours of the whole clique, left to other branches
        std::vector<Member> branches;  // the candidates that are not neighbours of the pivot
        bool is_maximal = false;
    };
    struct Choice {
        Vertex vertex;
        std::uint32_t place;  // among the branches
    };

    explicit MaximalNetworkModel(const Network& network);
    explicit MaximalNetworkModel(const Graph& graph);

    State root() const { return {{}, {}, {}, {}, network_.size() == 0}; }

    auto choices(const State& s) const {
        const std::size_t count = s.neighbourhood ? s.branches.size() : network_.size();
        const auto choice = [&s](std::uint32_t place) {
            return Choice{s.neighbourhood ? s.neighbourhood->vertex(s.branches[place]) : place,
                          place};
        };
        return std::views::iota(0U, static_cast<std::uint32_t>(count)) |
               std::views::transform(choice);
    }
    static bool promising(const State& /*s*/, Choice /*choice*/) { return true; }
    [[gnu::noinline]] void apply(State& s, Choice choice) const;
    static bool complete(const State& s) { return s.is_maximal; }
    Weight value(const State& /*s*/, Choice choice) const { return network_.weight(choice.vertex); }
    [[gnu::noinline]] Weight bound(const State& s) const;

    static std::size_t bt_heap_bytes(const State& s) {
        return s.candidates.capacity() * sizeof(std::uint64_t) +
               (s.excluded.capacity() + s.branches.capacity()) * sizeof(Member);
    }

    std::int64_t label(Choice choice) const { return network_.label(choice.vertex); }
    std::int64_t bt_choice_id(const State& /*s*/, Choice choice) const { return label(choice); }
    std::string print_choice(const State& /*s*/, Choice choice) const {
        return "vertex " + std::to_string(label(choice));
    }

private:
    explicit MaximalNetworkModel(std::shared_ptr<const Network> network);
    // Its nearest later neighbour, the last of `later`, could join any clique that ends with it.
    bool ends_no_clique(Vertex vertex, std::span<const Vertex> later) const;

    std::shared_ptr<const Network> own_network_;  // if it was made from a graph
    const Network& network_;
    std::vector<std::uint32_t> starts_;  // of each vertex's part of `later_`, and then the end
    std::vector<Vertex> later_;
    Weight root_bound_ = 0;
};

}  // namespace clique
