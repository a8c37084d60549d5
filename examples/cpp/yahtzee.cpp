// The best score for 13 rolls of five dice: each category takes one roll.
//
//   g++ -shared $(pkg-config --cflags bt) yahtzee.cpp -o yahtzee.so
//   bt-run --problem ./yahtzee.so --input ../../configs/yahtzee-game.txt
#include <algorithm>
#include <array>
#include <bit>
#include <bt/plugin.hpp>
#include <optional>
#include <string>

class Yahtzee {
public:
    // `upper` is the score of the first six categories, up to the 63 that earn a bonus of 35.
    struct State {
        int category, rolls_left, upper;
    };
    using Choice = unsigned;  // one bit: the roll for this category

    static State root() { return {0, (1 << 13) - 1, 0}; }
    static auto choices(const State& s) { return bt::each_bit(s.rolls_left); }
    static bool promising(const State& /*s*/, Choice /*roll*/) { return true; }
    void apply(State& s, Choice roll) const {
        s = {s.category + 1, s.rolls_left ^ static_cast<int>(roll),
             s.category < 5 ? std::min(63, s.upper + score(s, roll)) : 0};
    }
    static bool complete(const State& s) { return s.category == 13; }

    static constexpr auto sense = bt::Sense::maximize;
    int value(const State& s, Choice roll) const {
        return score(s, roll) + (s.category == 5 && s.upper + score(s, roll) >= 63 ? 35 : 0);
    }
    static State key(const State& s) { return s; }
    std::string print_choice(const State& s, Choice roll) const {
        return "roll " + std::to_string(std::countr_zero(roll) + 1) + " for " +
               std::to_string(score(s, roll));
    }

    static constexpr const char* input_format = "13 lines, each a roll such as 66611";
    static std::optional<Yahtzee> read_instance(bt::Reader& in, const bt::Parameters& /*given*/) {
        Yahtzee game;
        for (auto& scores : game.scores_) {
            const auto line = in.next_content();
            if (!line && &scores == game.scores_.data()) return std::nullopt;
            if (!line || line->size() != 5) in.fail("expected a roll of five dice, such as 66611");
            std::array<int, 6> count{};
            for (std::size_t die = 0; die < 5; ++die)
                ++count.at(
                    static_cast<std::size_t>(in.integer(line->substr(die, 1), "a die", 1, 6) - 1));
            scores = scores_of(count);
        }
        return game;
    }

private:
    // Ones to sixes, chance, three, four and five of a kind, two straights and a full house.
    static std::array<int, 13> scores_of(const std::array<int, 6>& n) {
        const int sum = n[0] + 2 * n[1] + 3 * n[2] + 4 * n[3] + 5 * n[4] + 6 * n[5];
        const int most = std::ranges::max(n);
        int run = 0, longest = 0;
        for (const int count : n) longest = std::max(longest, run = count == 0 ? 0 : run + 1);
        const bool is_full_house = most == 3 && std::ranges::count(n, 2) == 1;
        // clang-format off
        return {n[0], 2 * n[1], 3 * n[2], 4 * n[3], 5 * n[4], 6 * n[5], sum, most >= 3 ? sum : 0,
                most >= 4 ? sum : 0, most == 5 ? 50 : 0, longest >= 4 ? 25 : 0,
                longest == 5 ? 35 : 0, is_full_house ? 40 : 0};
        // clang-format on
    }
    int score(const State& s, Choice roll) const {
        return scores_[unsigned(std::countr_zero(roll))][unsigned(s.category)];
    }

    std::array<std::array<int, 13>, 13> scores_{};  // by roll, and then by category
};

BT_PLUGIN(Yahtzee, "plain-yahtzee", "The best score for a game of Yahtzee")
