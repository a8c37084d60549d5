#include "relaxation.hpp"

#include <algorithm>
#include <cstddef>

namespace yahtzee {
namespace {

// Rows are padded to a whole vector, and the loops over them have no branches.
constexpr std::size_t row_width = 16;
using Row = std::array<std::int16_t, row_width>;

constexpr std::int16_t far = 0x7ff0;
constexpr std::uint8_t nobody = rounds;

// The Hungarian method: a shortest augmenting path for each category in turn.
class Hungarian {
public:
    Hungarian(const Scores& scores, int unit, int premium) {
        for (std::size_t category = 0; category < rounds; ++category) {
            const int worth = category < upper_categories ? unit + premium : unit;
            for (std::size_t roll = 0; roll < rounds; ++roll) {
                points_[category][roll] = static_cast<std::int16_t>(worth * scores[category][roll]);
            }
        }
        owner_.fill(nobody);
    }

    Prices solve() {
        for (std::size_t category = rounds; category-- > 0;) assign(category);
        Prices prices;
        for (std::uint8_t roll = 0; roll < rounds; ++roll) {
            const std::size_t category = owner_[roll];
            prices.tight_roll[category] = roll;
            prices.of_roll[roll] = roll_price_[roll];
            prices.of_category[category] =
                static_cast<std::int16_t>(points_[category][roll] - roll_price_[roll]);
            prices.total += points_[category][roll];
        }
        return prices;
    }

private:
    void assign(std::size_t newcomer) {
        // Distances carry a roll in their low four bits, so one minimum finds both. They start
        // from a base that keeps them positive.
        std::array<std::int32_t, row_width> distance{};
        std::array<std::int32_t, row_width> closed{};
        std::array<std::int32_t, row_width> from{};
        distance.fill(INT32_MAX);
        std::fill(closed.begin() + rounds, closed.end(), INT32_MAX);

        std::size_t category = newcomer;
        std::int32_t reached = far;
        std::size_t roll = row_width;
        while (true) {
            std::int32_t nearest = INT32_MAX;
            for (std::size_t to = 0; to < row_width; ++to) {
                const std::int32_t through = reached + roll_price_[to] - points_[category][to];
                const bool shorter = through < distance[to];
                from[to] = shorter ? static_cast<std::int32_t>(roll) : from[to];
                distance[to] = shorter ? through : distance[to];
                nearest = std::min(
                    nearest,
                    (distance[to] << 5 | taken_[to] | static_cast<std::int32_t>(to)) | closed[to]);
            }
            roll = static_cast<std::size_t>(nearest & 15);
            reached = nearest >> 5;
            if (owner_[roll] == nobody) break;
            closed[roll] = INT32_MAX;
            category = owner_[roll];
            reached += points_[category][roll] - roll_price_[roll];
        }
        for (std::size_t to = 0; to < rounds; ++to) {
            roll_price_[to] = static_cast<std::int16_t>(
                roll_price_[to] + (closed[to] != 0 ? reached - distance[to] : 0));
        }
        taken_[roll] = 16;
        for (; from[roll] != row_width; roll = static_cast<std::size_t>(from[roll]))
            owner_[roll] = owner_[static_cast<std::size_t>(from[roll])];
        owner_[roll] = static_cast<std::uint8_t>(newcomer);
    }

    std::array<Row, rounds> points_{};
    Row roll_price_{};
    std::array<std::int32_t, row_width>
        taken_{};  // among equally near rolls, a free one comes first
    std::array<std::uint8_t, row_width> owner_{};
};

}  // namespace

Prices price(const Scores& scores, int unit, int premium) {
    return Hungarian(scores, unit, premium).solve();
}

}  // namespace yahtzee
