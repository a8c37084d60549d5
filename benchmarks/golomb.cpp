#include <bt/plugin.hpp>
#include <ranges>

#include "generality.hpp"

using generality::Ruler;

class Golomb {
public:
    static constexpr auto sense = bt::Sense::minimize;
    using State = Ruler;
    using Choice = std::int32_t;

    static State root() { return {0, 0, 0, 1, 0}; }
    static auto choices(const State& s) {
        return std::views::iota(1, Ruler::longest + 1 - static_cast<Choice>(s.length));
    }
    static bool promising(const State& s, Choice step) { return (s.forbidden >> step & 1) == 0; }
    static void apply(State& s, Choice step) { s.add_mark(step); }
    static bool complete(const State& s) { return s.placed == Ruler::marks; }
    static std::int64_t value(const State& /*s*/, Choice step) { return step; }
    static std::int64_t bound(const State& s) { return s.least_left(); }
};

BT_PLUGIN(Golomb, "golomb", "The shortest ruler whose marks are all different distances apart")
