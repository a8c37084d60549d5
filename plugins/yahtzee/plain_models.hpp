// The same game as a newcomer would first model it, for seeing how strategies differ. The rolls are
// tried in the order of the input.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <string>

#include "model.hpp"

namespace yahtzee {

class Unbounded {
public:
    static constexpr const char* model_name = "no-bound";
    static constexpr unsigned model_version = 1;
    static constexpr auto sense = Model::sense;
    using State = Model::State;
    using Choice = Model::Choice;

    explicit Unbounded(const Model& rules) : rules_(rules) {}

    State root() const { return rules_.root(); }
    static auto choices(const State& /*s*/) { return std::views::iota(Choice{0}, Choice{rounds}); }
    bool promising(const State& s, Choice roll) const { return rules_.promising(s, roll); }
    std::int64_t value(const State& s, Choice roll) const { return rules_.value(s, roll); }
    void apply(State& s, Choice roll) const { rules_.apply(s, roll); }
    static bool complete(const State& s) { return Model::complete(s); }
    static std::uint32_t key(const State& s) { return Model::key(s); }
    static std::uint64_t bt_choice_id(const State& s, Choice roll) {
        return Model::bt_choice_id(s, roll);
    }
    static std::string print_choice(const State& s, Choice roll) {
        return Model::print_choice(s, roll);
    }
    const Scores& scores() const { return rules_.scores(); }

private:
    Model rules_;
};

class SimplyBounded : public Unbounded {
public:
    static constexpr const char* model_name = "simple-bound";

    using Unbounded::Unbounded;

    // Each open category takes its best unused roll, though that may be another's too.
    std::int64_t bound(const State& s) const {
        int total = 0;
        for (std::size_t step = s.filled; step < rounds; ++step) {
            int best = 0;
            for (std::size_t roll = 0; roll < rounds; ++roll) {
                if ((s.used >> roll & 1) == 0)
                    best = std::max<int>(best, scores()[Model::category_at(step)][roll]);
            }
            total += best;
            if (step + 1 == upper_categories && s.upper + total >= bonus_from) total += bonus_score;
        }
        return total;
    }
};

}  // namespace yahtzee
