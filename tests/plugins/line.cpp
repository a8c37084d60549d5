// From 0 to 3 on a line of four cells: the smallest graph of states that has a cycle.
#include <array>
#include <bt/plugin.hpp>

struct Line {
    using State = int;
    using Choice = int;

    static State root() { return 0; }
    static auto choices(const State& /*s*/) { return std::array{-1, 1}; }
    static bool promising(const State& s, Choice step) { return s + step >= 0; }
    static void apply(State& s, Choice step) { s += step; }
    static bool complete(const State& s) { return s == 3; }

    static constexpr auto sense = bt::Sense::minimize;
    static int value(const State& /*s*/, Choice /*step*/) { return 1; }
    static int bound(const State& /*s*/) { return 0; }
    static int key(const State& s) { return s; }
};

BT_PLUGIN(Line, "line", "A cycle")
