// The graph with an `objective` in place of values: the sum along the path, plus the weight of the
// goal at which it ends. One plugin maximizes, minimizes or only satisfies, by its parameters.
#pragma once

#include "generated_plain.hpp"
#include "generated_valued.hpp"

namespace generated {

struct PlaceAndSum {
    std::uint32_t at, fuel;
    std::int32_t sum;
};

// Its choices are bits, so without a memo it is searched in lanes.
template <bt::Sense Direction>
class Total {
public:
    static constexpr auto sense = Direction;
    using State = PlaceAndSum;
    using Choice = std::uint32_t;

    explicit Total(const Graph& graph) : graph_(graph), futures_(graph, sign) {}

    static State root() { return {0, Graph::tank, 0}; }
    auto choices(const State& s, std::int64_t to_beat) const {
        const std::vector<Edge>& edges = vertex(s).edges;
        std::size_t kept = edges.size();
        for (; kept != 0; --kept) {
            const Edge& last = edges[kept - 1];
            const std::int64_t most = best_from(last.to, s.sum + last.value);
            if (sign > 0 ? most > to_beat : most < to_beat) break;
        }
        return bt::each_bit((1U << kept) - 1);
    }
    bool promising(const State& s, Choice bit) const { return edge(s, bit).fuel <= s.fuel; }
    void apply(State& s, Choice bit) const {
        const Edge& taken = edge(s, bit);
        s = {taken.to, s.fuel - taken.fuel, s.sum + static_cast<std::int32_t>(taken.value)};
    }
    bool complete(const State& s) const { return graph_.is_goal(s.at); }
    std::int64_t objective(const State& s) const {
        if (!vertex(s).is_goal) throw std::logic_error("an open state was asked for its objective");
        return s.sum + static_cast<std::int64_t>(vertex(s).weight);
    }
    std::int64_t bound(const State& s) const {
        return best_from(s.at, s.sum) + sign * vertex(s).noise;
    }
    static State key(const State& s) { return s; }
    static std::uint32_t group(const State& s) { return s.at; }
    static bool dominates(const State& a, const State& b) {
        return a.fuel >= b.fuel && sign * a.sum >= sign * b.sum;
    }

private:
    static constexpr std::int64_t sign = Direction == bt::Sense::maximize ? 1 : -1;

    const Vertex& vertex(const State& s) const { return graph_.vertices.at(s.at); }
    const Edge& edge(const State& s, Choice bit) const {
        return vertex(s).edges.at(static_cast<std::size_t>(std::countr_zero(bit)));
    }
    // Weights are from 1 to 4.
    std::int64_t best_from(std::uint32_t at, std::int64_t sum) const {
        return sum + sign * futures_.from(at, Graph::tank) + (sign > 0 ? 4 : 1);
    }

    const Graph& graph_;
    Futures futures_;
};

class AnySense {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("seed", "1", 0, INT32_MAX, "which graph"),
        bt::integer_parameter("pause", "0", 0, 1000, "microseconds to sleep at each node"),
        bt::word_parameter("shape", "total-max", "total-max|total-min|keyed", "which model"),
    };
    explicit AnySense(const bt::Parameters& parameters)
        : graph_(parameters.integer("seed"), parameters.integer("pause")),
          shape_(parameters.word("shape")) {}

    bt::OneOf<Keyed, Total<bt::Sense::maximize>, Total<bt::Sense::minimize>> choose_model(
        bt::Goal /*goal*/) const {
        if (shape_ == "total-max") return Total<bt::Sense::maximize>(graph_);
        if (shape_ == "total-min") return Total<bt::Sense::minimize>(graph_);
        return Keyed(graph_);
    }

private:
    Graph graph_;
    std::string_view shape_;
};

}  // namespace generated
