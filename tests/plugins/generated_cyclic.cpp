// Shortest paths in a graph with cycles, in shapes with and without a key, a bound and an
// objective.
#include <array>
#include <bt/plugin.hpp>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "cyclic_graph.hpp"

namespace generated {
namespace {

struct Spot {
    std::uint32_t at;
};

// No two states on a path are equal.
struct SpotAndMoves {
    std::uint32_t at, moves;
};

struct SpotOnHeap {
    std::uint32_t at;
    std::vector<int> heap{1};
};

template <class StateType>
struct Walk {
    using State = StateType;
    using Choice = std::uint32_t;

    const CyclicGraph& graph;
    std::int64_t toll;  // on each arc

    static State root() { return {}; }
    auto choices(const State& s) const {
        return std::views::iota(0U, static_cast<Choice>(graph.arcs[s.at].size()));
    }
    bool promising(const State& s, Choice c) const { return graph.arcs[s.at][c].is_open; }
    void apply(State& s, Choice c) const {
        s.at = graph.arcs[s.at][c].to;
        if constexpr (requires { s.moves; }) ++s.moves;
    }
    bool complete(const State& s) const { return graph.is_goal[s.at]; }
};

template <class State>
struct Costed : Walk<State> {
    static constexpr auto sense = bt::Sense::minimize;
    std::int64_t value(const State& s, std::uint32_t c) const {
        return this->graph.arcs[s.at][c].cost + this->toll;
    }
};

// True, but it may fall by more than a step costs, and says nothing of a dead end.
template <class State>
struct Bounded : Costed<State> {
    std::int64_t bound(const State& s) const {
        const std::int64_t least = this->graph.to_goal[s.at];
        return least == CyclicGraph::unreachable ? 0 : least - s.at * 7 % 4;
    }
};

template <class Model>
struct Keyed : Model {
    static std::uint32_t key(const typename Model::State& s) { return s.at; }
};

struct Dominating : Bounded<SpotOnHeap> {
    static auto key(const State& s) { return std::pair(std::to_string(s.at), s.heap); }
    static int group(const State& /*s*/) { return 0; }
    bool dominates(const State& a, const State& b) const {
        return graph.to_goal[a.at] <= graph.to_goal[b.at];
    }
};

// Its key leaves out the moves, on which its future depends.
struct Capped : Keyed<Bounded<SpotAndMoves>> {
    bool promising(const State& s, Choice c) const {
        return s.moves < 90 && Keyed::promising(s, c);
    }
};

// Its bound is too high at one vertex.
struct Overbounded : Keyed<Bounded<Spot>> {
    std::int64_t bound(const State& s) const { return graph.to_goal[s.at] + (s.at == 0 ? 1 : 0); }
};

class Cyclic {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("seed", "1", 0, INT32_MAX, "which graph"),
        bt::integer_parameter("toll", "0", -100, 0, "is added to the cost of each arc"),
        bt::word_parameter("shape", "keyed",
                           "keyed|unbounded|dominating|unvalued|keyless|counting|keyless-unvalued|"
                           "capped|overbounded",
                           "which model"),
    };
    explicit Cyclic(const bt::Parameters& parameters)
        : shape_(parameters.word("shape")),
          graph_(parameters.integer("seed"), shape_.starts_with("keyless") || shape_ == "counting"),
          toll_(parameters.integer("toll")) {}

    bt::OneOf<Keyed<Bounded<Spot>>, Keyed<Costed<Spot>>, Dominating, Keyed<Walk<SpotAndMoves>>,
              Bounded<Spot>, Bounded<SpotAndMoves>, Walk<SpotAndMoves>, Capped, Overbounded>
    choose_model(bt::Goal /*goal*/) const {
        if (shape_ == "unbounded") return Keyed<Costed<Spot>>{{{graph_, toll_}}};
        if (shape_ == "dominating") return Dominating{{{{graph_, toll_}}}};
        if (shape_ == "unvalued") return Keyed<Walk<SpotAndMoves>>{{graph_, toll_}};
        if (shape_ == "keyless") return Bounded<Spot>{{{graph_, toll_}}};
        if (shape_ == "counting") return Bounded<SpotAndMoves>{{{graph_, toll_}}};
        if (shape_ == "keyless-unvalued") return Walk<SpotAndMoves>{graph_, toll_};
        if (shape_ == "capped") return Capped{{{{{graph_, toll_}}}}};
        if (shape_ == "overbounded") return Overbounded{{{{{graph_, toll_}}}}};
        return Keyed<Bounded<Spot>>{{{{graph_, toll_}}}};
    }

private:
    std::string_view shape_;
    CyclicGraph graph_;
    std::int64_t toll_;
};

}  // namespace
}  // namespace generated

BT_PLUGIN(generated::Cyclic, "generated_cyclic", "Shortest paths in a random graph with cycles")
