// A roster as a plain model. Each day has an early, a late and a night shift, each for one person.
// No one works five days running, or has less than a day's rest between shifts. Each shift costs
// what its person dislikes it, and more once they have worked their share.
#include <algorithm>
#include <array>
#include <bt/plugin.hpp>
#include <cstdint>
#include <random>
#include <ranges>
#include <vector>

namespace {

class Roster {
public:
    static constexpr std::array declared_parameters{
        bt::integer_parameter("days", "28", 1, 80, "the length of the roster"),
        bt::integer_parameter("seed", "1", 0, INT32_MAX, "for the dislikes"),
    };
    static constexpr auto sense = bt::Sense::minimize;
    static constexpr std::size_t people = 8, shifts = 3;

    struct State {
        std::uint8_t slot;                         // the day times `shifts`, plus the shift
        std::array<std::uint8_t, people> free_at;  // the first slot that each may take
        std::array<std::uint8_t, people> run, worked;
    };
    using Choice = std::size_t;  // who takes the slot

    explicit Roster(const bt::Parameters& parameters)
        : dislikes_(static_cast<std::size_t>(parameters.integer("days")) * shifts),
          least_from_(dislikes_.size() + 1) {
        std::minstd_rand random(static_cast<unsigned>(parameters.integer("seed")) + 1);
        for (std::size_t slot = dislikes_.size(); slot-- > 0;) {
            for (int& dislike : dislikes_[slot]) dislike = static_cast<int>(random() % 20);
            least_from_[slot] = least_from_[slot + 1] + std::ranges::min(dislikes_[slot]);
        }
    }

    static State root() { return {}; }
    static auto choices(const State& /*s*/) { return std::views::iota(Choice{0}, people); }
    static bool promising(const State& s, Choice person) {
        return s.free_at[person] <= s.slot && s.run[person] < 4;
    }
    std::int64_t value(const State& s, Choice person) const {
        const std::size_t share = dislikes_.size() / people;
        return dislikes_[s.slot][person] +
               (s.worked[person] >= share ? 4 * (s.worked[person] - static_cast<int>(share) + 1)
                                          : 0);
    }
    static void apply(State& s, Choice person) {
        s.free_at[person] = static_cast<std::uint8_t>(s.slot + shifts);
        ++s.run[person];
        ++s.worked[person];
        if (++s.slot % shifts != 0) return;
        for (std::size_t other = 0; other < people; ++other) {
            if (s.free_at[other] < s.slot) s.run[other] = s.free_at[other] = 0;
        }
    }
    bool complete(const State& s) const { return s.slot == dislikes_.size(); }
    std::int64_t bound(const State& s) const { return least_from_[s.slot]; }
    static State key(const State& s) { return s; }

private:
    std::vector<std::array<int, people>> dislikes_;  // by slot
    std::vector<int> least_from_;
};

}  // namespace

BT_PLUGIN(Roster, "plain_roster", "The roster that people dislike least")
