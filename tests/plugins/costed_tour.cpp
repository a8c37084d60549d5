// A tour round points on a line, whose choices also hold where they start and what they cost.
#include <bt/plugin.hpp>
#include <cstdint>
#include <cstdlib>

class CostedTour {
public:
    static constexpr std::int32_t size = 30;
    static constexpr auto sense = bt::Sense::minimize;

    struct State {
        std::uint32_t visited;
        std::int32_t at;
    };
    struct Choice {
        std::int32_t from, cost, stop;
    };

    static State root() { return {1, 0}; }
    static auto choices(const State& s) {
        bt::List<Choice, size> list;
        for (std::int32_t stop = 0; stop < size; ++stop) {
            if ((s.visited >> stop & 1) == 0)
                list.push_back({s.at, std::abs(place_of(stop) - place_of(s.at)), stop});
        }
        return list;
    }
    static bool promising(const State& /*s*/, Choice /*c*/) { return true; }
    static void apply(State& s, Choice c) { s = {s.visited | 1U << c.stop, c.stop}; }
    static bool complete(const State& s) { return s.visited == (1U << size) - 1; }
    static std::int64_t value(const State& /*s*/, Choice c) { return c.cost; }

private:
    // The squares of 0 to 29, shuffled. The tour starts at 0, so the shortest is as long as the
    // last.
    static std::int32_t place_of(std::int32_t stop) {
        const std::int32_t rank = stop * 13 % size;
        return rank * rank;
    }
};

BT_PLUGIN(CostedTour, "costed_tour", "A tour whose choices hold their costs")
