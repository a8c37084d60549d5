#include <bt/plugin.hpp>

#include "generality.hpp"

class Skolem {
public:
    struct State {
        std::uint32_t free, distance;
    };
    using Choice = std::uint32_t;

    static State root() { return {(1U << 2 * generality::pairs) - 1, generality::pairs}; }
    static auto choices(const State& s) { return bt::each_bit(s.free & s.free >> s.distance); }
    static bool promising(const State& /*s*/, Choice /*first*/) { return true; }
    static void apply(State& s, Choice first) {
        s = {s.free ^ first ^ first << s.distance, s.distance - 1};
    }
    static bool complete(const State& s) { return s.free == 0; }
};

BT_PLUGIN(Skolem, "skolem", "Two of each number k, k places apart")
