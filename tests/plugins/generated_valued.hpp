// The graph with an objective, in shapes that between them have every optional member.
#pragma once

#include <array>
#include <bit>
#include <bt/plugin.hpp>
#include <numeric>
#include <ranges>
#include <stdexcept>
#include <vector>

#include "graph.hpp"

namespace generated {

// The best that remains from each vertex with each amount of fuel, turned so that more is better.
class Futures {
public:
    static constexpr std::int64_t none = -1'000'000;

    Futures(const Graph& graph, std::int64_t sign) : best_(graph.vertices.size()) {
        for (std::size_t at = best_.size(); at-- > 0;) {
            for (std::uint32_t fuel = 0; fuel <= Graph::tank; ++fuel) {
                std::int64_t& best = best_[at][fuel] = graph.vertices[at].is_goal ? 0 : none;
                for (const Edge& edge : graph.vertices[at].edges) {
                    if (edge.fuel <= fuel && from(edge.to, fuel - edge.fuel) != none) {
                        best = std::max(best, sign * edge.value + from(edge.to, fuel - edge.fuel));
                    }
                }
            }
        }
    }
    std::int64_t from(std::uint32_t at, std::uint32_t fuel) const { return best_[at][fuel]; }

private:
    std::vector<std::array<std::int64_t, Graph::tank + 1>> best_;
};

struct Place {
    std::uint32_t at, fuel;
    bool operator==(const Place&) const = default;
};

template <bt::Sense Direction, class StateType>
class Walker {
public:
    static constexpr auto sense = Direction;
    static constexpr std::int64_t sign = Direction == bt::Sense::maximize ? 1 : -1;
    using State = StateType;
    using Choice = std::uint32_t;

    explicit Walker(const Graph& graph) : graph_(graph), futures_(graph, sign) {}

    static State root() { return {{0, Graph::tank}, {}}; }
    bool promising(const State& s, Choice c) const { return edge(s, c).fuel <= s.place.fuel; }
    bool complete(const State& s) const { return graph_.is_goal(s.place.at); }
    std::int64_t value(const State& s, Choice c) const { return edge(s, c).value; }

protected:
    const Vertex& open(const State& s) const {
        if (graph_.vertices[s.place.at].is_goal)
            throw std::logic_error("a complete state was asked for its future");
        return graph_.vertices[s.place.at];
    }
    const Edge& edge(const State& s, Choice c) const { return open(s).edges.at(c); }
    Choice degree(const State& s) const { return static_cast<Choice>(open(s).edges.size()); }
    void move(State& s, Choice c) const {
        s.place = {edge(s, c).to, s.place.fuel - edge(s, c).fuel};
    }
    std::int64_t future(std::uint32_t at, std::uint32_t fuel) const {
        return futures_.from(at, fuel);
    }
    // True, but it may rise along a path.
    std::int64_t loose_bound(const State& s) const {
        return sign * (future(s.place.at, Graph::tank) + open(s).noise);
    }

private:
    const Graph& graph_;
    Futures futures_;
};

struct PlaceAndPast {
    Place place;
    std::vector<Place> earlier;
    bool operator==(const PlaceAndPast&) const = default;
};

// A state that owns heap, a lazy range that points into it, a key that is a range, and no bound.
template <bt::Sense Direction>
struct Unbounded : Walker<Direction, PlaceAndPast> {
    using Walker<Direction, PlaceAndPast>::Walker;

    auto choices(const PlaceAndPast& s) const {
        return std::views::iota(0U) |
               std::views::take_while([this, &s](unsigned c) { return c < this->degree(s); });
    }
    void apply(PlaceAndPast& s, std::uint32_t c) const {
        s.earlier.push_back(s.place);
        this->move(s, c);
    }
    static std::vector<std::uint32_t> key(const PlaceAndPast& s) {
        return {s.place.at, s.place.fuel};
    }
};

// Everything but undo. With `one_group`, a state may dominate its own descendants.
template <bt::Sense Direction>
struct Dominating : Unbounded<Direction> {
    Dominating(const Graph& graph, bool all_in_one)
        : Unbounded<Direction>(graph), one_group(all_in_one) {}
    bool one_group;

    std::int64_t bound(const PlaceAndPast& s) const { return this->loose_bound(s); }
    std::int64_t guide(const PlaceAndPast& s) const { return this->open(s).noise; }
    std::uint32_t group(const PlaceAndPast& s) const { return one_group ? 0 : s.place.at; }
    bool dominates(const PlaceAndPast& a, const PlaceAndPast& b) const {
        if (group(a) != group(b)) throw std::logic_error("states of two groups were compared");
        if (!one_group) return a.place.fuel >= b.place.fuel;
        return this->future(a.place.at, a.place.fuel) >= this->future(b.place.at, b.place.fuel);
    }
};

struct Large {
    Place place;
    std::array<Place, 512> earlier;  // 4 KB, with the depth in the first
};

// A large state changed in place, and choices that drop their tail.
template <bt::Sense Direction>
struct InPlace : Walker<Direction, Large> {
    using Walker<Direction, Large>::Walker;

    std::vector<std::uint32_t> choices(const Large& s, std::int64_t to_beat) const {
        std::vector<std::uint32_t> result(this->degree(s));
        std::iota(result.begin(), result.end(), 0U);
        for (; !result.empty(); result.pop_back()) {
            const Edge& last = this->edge(s, result.back());
            const std::int64_t most = last.value + this->sign * this->future(last.to, Graph::tank);
            if (this->sign > 0 ? most > to_beat : most < to_beat) break;
        }
        return result;
    }
    void apply(Large& s, std::uint32_t c) const {
        s.earlier[++s.earlier[0].at] = s.place;
        this->move(s, c);
    }
    static void undo(Large& s, std::uint32_t /*choice*/) {
        s.place = std::exchange(s.earlier[s.earlier[0].at--], {});
    }
    std::int64_t bound(const Large& s) const { return this->loose_bound(s); }
    static Place key(const Large& s) { return s.place; }
};

// For lanes: the choices are bits, whose place in the mask turns with the layer.
template <bt::Sense Direction>
class InLanes {
public:
    static constexpr auto sense = Direction;
    using State = bt::Layered<Place, int>;
    using Choice = std::uint32_t;

    explicit InLanes(const Graph& graph) : plain_(graph) {}

    static State root() { return {{0, Graph::tank}, 0}; }
    auto choices(const State& s, std::int64_t to_beat) const {
        return bt::each_bit(((1U << plain_.choices(whole(s), to_beat).size()) - 1) << s.layer);
    }
    bool promising(const State& s, Choice bit) const {
        return plain_.promising(whole(s), index(s, bit));
    }
    void apply(State& s, Choice bit) const {
        Large next = whole(s);
        plain_.apply(next, index(s, bit));
        s.own = next.place;
    }
    static int next_layer(int turn) { return (turn + 7) % 20; }
    bool complete(const State& s) const { return plain_.complete(whole(s)); }
    std::int64_t value(const State& s, Choice bit) const {
        return plain_.value(whole(s), index(s, bit));
    }
    std::int64_t bound(const State& s) const { return plain_.bound(whole(s)); }

private:
    static Large whole(const State& s) { return {s.own, {}}; }
    static Choice index(const State& s, Choice bit) {
        return static_cast<Choice>(std::countr_zero(bit) - s.layer);
    }

    InPlace<Direction> plain_;
};

template <bt::Sense Direction>
class Valued {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("seed", "1", 0, INT32_MAX, "which graph"),
        bt::integer_parameter("pause", "0", 0, 1000, "microseconds to sleep at each node"),
        bt::word_parameter("shape", "dominating",
                           "unbounded|dominating|one-group|in-place|in-lanes", "which model"),
    };
    explicit Valued(const bt::Parameters& parameters)
        : graph_(parameters.integer("seed"), parameters.integer("pause")),
          shape_(parameters.word("shape")) {}

    bt::OneOf<Unbounded<Direction>, Dominating<Direction>, InPlace<Direction>, InLanes<Direction>>
    choose_model(bt::Goal /*goal*/) const {
        if (shape_ == "unbounded") return Unbounded<Direction>(graph_);
        if (shape_ == "in-place") return InPlace<Direction>(graph_);
        if (shape_ == "in-lanes") return InLanes<Direction>(graph_);
        return Dominating<Direction>(graph_, shape_ == "one-group");
    }

private:
    Graph graph_;
    std::string_view shape_;
};

}  // namespace generated
