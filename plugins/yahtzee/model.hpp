#pragma once

#include <algorithm>
#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <string>

#include "relaxation.hpp"
#include "scoring.hpp"

namespace yahtzee {

// Gives each category in turn a roll: sixes down to ones, which settles the bonus, then the rest.
class Model {
public:
    static constexpr const char* model_name = "by-category";
    static constexpr unsigned model_version = 1;
    static constexpr auto sense = bt::Sense::maximize;

    struct State {
        std::uint16_t used;       // rolls
        std::uint8_t filled;      // categories
        std::uint8_t upper;       // their sum up to 63, while the bonus is open
        std::int16_t plain_left;  // the prices of what is left, with no thought of the bonus
        std::int16_t eager_left;  // and with a premium on upper points
    };
    using Choice = std::uint8_t;  // a roll

    Model(const Rolls& rolls, bool five_is_full_house);

    State root() const {
        return {0, 0, 0, static_cast<std::int16_t>(plain_.total),
                static_cast<std::int16_t>(eager_.total)};
    }

    const std::array<Choice, rounds>& choices(const State& s) const { return order_[s.filled]; }

    // Rolls with the same dice are interchangeable, so only the first unused one is taken.
    bool promising(const State& s, Choice roll) const {
        return (s.used & (earlier_twins_[roll] | 1U << roll)) == earlier_twins_[roll];
    }

    std::int64_t value(const State& s, Choice roll) const {
        const int points = scores_[category_at(s.filled)][roll];
        const bool earns_bonus = s.filled + 1 == upper_categories && s.upper + points >= bonus_from;
        return points + (earns_bonus ? bonus_score : 0);
    }

    void apply(State& s, Choice roll) const {
        const std::size_t category = category_at(s.filled++);
        const int upper = s.filled < upper_categories
                              ? std::min(s.upper + scores_[category][roll], bonus_from)
                              : 0;
        s.upper =
            static_cast<std::uint8_t>(upper + most_upper_[s.filled] >= bonus_from ? upper : 0);
        s.used |= static_cast<std::uint16_t>(1U << roll);
        s.plain_left = static_cast<std::int16_t>(s.plain_left - plain_.of_category[category] -
                                                 plain_.of_roll[roll]);
        s.eager_left = static_cast<std::int16_t>(s.eager_left - eager_.of_category[category] -
                                                 eager_.of_roll[roll]);
    }

    static bool complete(const State& s) { return s.filled == rounds; }

    // A card that earns the bonus has the missing upper points, so the premium on those comes off.
    std::int64_t bound(const State& s) const {
        if (s.filled >= upper_categories) return std::min<int>(s.plain_left, s.eager_left / unit);
        const int missing = bonus_from - s.upper;
        if (most_upper_[s.filled] < missing) return s.plain_left;
        const int eager = (s.eager_left - premium_ * missing) / unit;
        return std::max<int>(s.plain_left, std::min<int>(s.plain_left, eager) + bonus_score);
    }

    static std::uint32_t key(const State& s) { return std::uint32_t{s.upper} << 16 | s.used; }

    static std::uint64_t bt_choice_id(const State& /*s*/, Choice roll) { return roll + 1U; }
    static std::string print_choice(const State& s, Choice roll) {
        return "roll " + std::to_string(roll + 1) + " as " +
               std::string(category_names[category_at(s.filled)]);
    }

    static std::size_t category_at(std::size_t step) {
        return step < upper_categories ? upper_categories - 1 - step : step;
    }
    const Scores& scores() const { return scores_; }

private:
    static constexpr int unit = 2;  // eager prices are in half points

    int upper_sum(const Prices& prices) const;
    void choose_premium();
    void order_rolls(const Prices& prices, int worth, int premium);

    Scores scores_;
    Prices plain_;
    Prices eager_;
    int premium_ = 0;
    std::array<std::uint8_t, rounds + 1> most_upper_{};  // by step: the most still to be had
    std::array<std::uint16_t, rounds> earlier_twins_{};
    std::array<std::array<Choice, rounds>, rounds> order_{};  // by step, the most hopeful first
};

}  // namespace yahtzee
