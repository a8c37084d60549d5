// The graph with no objective and choices in a mask, so that it is counted in lanes. The symmetric
// shape counts each goal by its weight, from two starts that are worth 2 and 3 roots.
#pragma once

#include <array>
#include <bit>
#include <bt/plugin.hpp>
#include <stdexcept>

#include "graph.hpp"

namespace generated {

template <class Word>
class Masked {
public:
    struct State {
        Word at, fuel;
    };
    using Choice = Word;

    explicit Masked(const Graph& graph) : graph_(graph) {}

    static State root() { return {0, Graph::tank}; }
    auto choices(const State& s) const {
        if (vertex(s).is_goal) throw std::logic_error("choices was called on a complete state");
        return bt::each_bit(static_cast<Word>(((Word{1} << vertex(s).edges.size()) - 1) << 2));
    }
    bool promising(const State& s, Choice bit) const { return edge(s, bit).fuel <= s.fuel; }
    void apply(State& s, Choice bit) const {
        if (!promising(s, bit)) throw std::logic_error("apply was called on a refused choice");
        s = {static_cast<Word>(edge(s, bit).to), static_cast<Word>(s.fuel - edge(s, bit).fuel)};
    }
    bool complete(const State& s) const { return graph_.is_goal(s.at); }
    const Vertex& vertex(const State& s) const { return graph_.vertices.at(s.at); }

private:
    const Edge& edge(const State& s, Choice bit) const {
        return vertex(s).edges.at(static_cast<std::size_t>(std::countr_zero(bit) - 2));
    }

    const Graph& graph_;
};

struct Keyed : Masked<std::uint16_t> {
    using Masked::Masked;
    static State key(const State& s) { return s; }
};

class Symmetric : public Masked<std::uint32_t> {
public:
    using Masked::Masked;
    const std::vector<bt::Start<State>>& symmetry_starts() const { return starts_; }
    std::uint64_t symmetry_weight(const State& s) const { return vertex(s).weight; }
    static State key(const State& s) { return s; }

private:
    std::vector<bt::Start<State>> starts_{{root(), 2}, {root(), 3}};
};

class Problem {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("seed", "1", 0, INT32_MAX, "which graph"),
        bt::integer_parameter("pause", "0", 0, 1000, "microseconds to sleep at each node"),
        bt::word_parameter("shape", "bare", "bare|keyed|symmetric", "which model"),
    };
    explicit Problem(const bt::Parameters& parameters)
        : graph_(parameters.integer("seed"), parameters.integer("pause")),
          shape_(parameters.word("shape")) {}

    bt::OneOf<Masked<std::uint64_t>, Keyed, Symmetric> choose_model(bt::Goal goal) const {
        if (shape_ == "symmetric" && goal == bt::Goal::count) return Symmetric(graph_);
        if (shape_ == "keyed") return Keyed(graph_);
        return Masked<std::uint64_t>(graph_);
    }

private:
    Graph graph_;
    std::string_view shape_;
};

}  // namespace generated
