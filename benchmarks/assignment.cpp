#include <bt/plugin.hpp>

#include "generality.hpp"

class Assignment {
public:
    static constexpr auto sense = bt::Sense::minimize;
    struct State {
        std::uint32_t worker, free;
    };
    using Choice = std::uint32_t;

    static State root() { return {0, (1U << generality::Costs::size) - 1}; }
    static auto choices(const State& s) { return bt::each_bit(s.free); }
    static bool promising(const State& /*s*/, Choice /*job*/) { return true; }
    static void apply(State& s, Choice job) { s = {s.worker + 1, s.free ^ job}; }
    static bool complete(const State& s) { return s.free == 0; }
    std::int64_t value(const State& s, Choice job) const {
        return costs_.of[s.worker][static_cast<std::size_t>(__builtin_ctz(job))];
    }
    std::int64_t bound(const State& s) const { return costs_.least(s.worker, s.free); }

private:
    generality::Costs costs_;
};

BT_PLUGIN(Assignment, "assignment", "The cheapest jobs for workers")
