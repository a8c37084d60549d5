// The permutation flow shop as a plain model, on one of Taillard's generated instances.
#include <algorithm>
#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <ranges>

#include "taillard.hpp"

namespace {

class FlowShop {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("seed", "1539989115", 1, INT32_MAX - 1, "Taillard's; this is ta051"),
    };
    static constexpr auto sense = bt::Sense::minimize;

    struct State {
        std::uint64_t done;
        std::array<std::int32_t, taillard::machines> clock;
    };
    using Choice = std::size_t;  // the next job

    explicit FlowShop(const bt::Parameters& parameters)
        : times_(taillard::times(parameters.integer("seed"))) {}

    static State root() { return {}; }
    static auto choices(const State& /*s*/) { return std::views::iota(Choice{0}, taillard::jobs); }
    static bool promising(const State& s, Choice job) { return (s.done >> job & 1) == 0; }
    void apply(State& s, Choice job) const {
        s.done |= std::uint64_t{1} << job;
        std::int32_t finish = 0;
        for (std::size_t machine = 0; machine < taillard::machines; ++machine)
            s.clock[machine] = finish = std::max(finish, s.clock[machine]) + times_[job][machine];
    }
    static bool complete(const State& s) {
        return s.done == (std::uint64_t{1} << taillard::jobs) - 1;
    }
    static std::int64_t objective(const State& s) { return s.clock.back(); }

    // Each machine has its work left to do, and the last job must then pass the later machines.
    std::int64_t bound(const State& s) const {
        std::array<std::int32_t, taillard::machines> work{}, least_tail;
        least_tail.fill(INT32_MAX);
        for (std::size_t job = 0; job < taillard::jobs; ++job) {
            if (!promising(s, job)) continue;
            std::int32_t tail = 0;
            for (std::size_t machine = taillard::machines; machine-- > 0;) {
                least_tail[machine] = std::min(least_tail[machine], tail);
                work[machine] += times_[job][machine];
                tail += times_[job][machine];
            }
        }
        std::int32_t makespan = 0;
        for (std::size_t machine = 0; machine < taillard::machines; ++machine)
            makespan = std::max(makespan, s.clock[machine] + work[machine] + least_tail[machine]);
        return makespan;
    }

private:
    taillard::Times times_;
};

}  // namespace

BT_PLUGIN(FlowShop, "plain_flowshop", "The shortest schedule of a permutation flow shop")
