#include <bt/plugin.hpp>
#include <ranges>

#include "generality.hpp"

using generality::Map;

class Colourings {
public:
    struct State {
        Map::Clashes clashes;
        std::array<std::size_t, Map::size + 1> used;  // the colours before each vertex
        std::size_t vertex;
    };
    using Choice = std::size_t;

    static State root() { return {}; }
    static auto choices(const State& s) {
        return std::views::iota(Choice{0}, std::min(s.used[s.vertex] + 1, Map::colours));
    }
    static bool promising(const State& s, Choice shade) { return s.clashes[s.vertex][shade] == 0; }
    void apply(State& s, Choice shade) const {
        const std::size_t vertex = s.vertex++;
        s.used[vertex + 1] = std::max(s.used[vertex], shade + 1);
        for (const std::uint8_t other : map_.later_neighbours[vertex]) ++s.clashes[other][shade];
    }
    void undo(State& s, Choice shade) const {
        for (const std::uint8_t other : map_.later_neighbours[--s.vertex])
            --s.clashes[other][shade];
    }
    static bool complete(const State& s) { return s.vertex == Map::size; }

private:
    Map map_;
};

BT_PLUGIN(Colourings, "colourings", "The proper colourings of a graph, up to the names of colours")
