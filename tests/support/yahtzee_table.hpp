// The textbook solution, written apart from the plugin: a table over the rolls used and the upper
// sum. It is the tests' reference and the benchmark's baseline.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace textbook {

using Roll = std::array<int, 5>;
using Game = std::array<Roll, 13>;

inline int score(Roll dice, int category, bool five_is_full_house) {
    std::ranges::sort(dice);
    const auto [a, b, c, d, e] = dice;
    const int sum = a + b + c + d + e;
    const auto run_of = [&](int length) {
        for (int first = 1; first + length <= 7; ++first) {
            int shown = 0;
            while (shown < length && std::ranges::count(dice, first + shown) != 0) ++shown;
            if (shown == length) return true;
        }
        return false;
    };
    switch (category) {
        case 6: return sum;
        case 7: return a == c || b == d || c == e ? sum : 0;
        case 8: return a == d || b == e ? sum : 0;
        case 9: return a == e ? 50 : 0;
        case 10: return run_of(4) ? 25 : 0;
        case 11: return run_of(5) ? 35 : 0;
        case 12:
            return a == b && d == e && (b == c || c == d) && (a != e || five_is_full_house) ? 40
                                                                                            : 0;
        default: return static_cast<int>(std::ranges::count(dice, category + 1)) * (category + 1);
    }
}

// Cells that no assignment reaches are skipped, as in any careful solution.
inline int best_total(const Game& game, bool five_is_full_house = false) {
    std::array<std::array<int, 13>, 13> points{};
    for (std::size_t category = 0; category < 13; ++category) {
        for (std::size_t roll = 0; roll < 13; ++roll) {
            points[category][roll] =
                score(game[roll], static_cast<int>(category), five_is_full_house);
        }
    }
    constexpr unsigned all = (1U << 13) - 1;
    static std::array<std::array<std::int16_t, 64>, all + 1> table;
    for (auto& row : table) row.fill(-1);
    table[0][0] = 0;
    for (unsigned used = 0; used < all; ++used) {
        const auto category = static_cast<std::size_t>(std::popcount(used));
        for (int upper = 0; upper < 64; ++upper) {
            const int total = table[used][static_cast<std::size_t>(upper)];
            if (total < 0) continue;
            for (unsigned free = all & ~used; free != 0; free &= free - 1) {
                const auto roll = static_cast<std::size_t>(std::countr_zero(free));
                const int gain = points[category][roll];
                const auto next =
                    static_cast<std::size_t>(category < 6 ? std::min(63, upper + gain) : upper);
                std::int16_t& cell = table[used | 1U << roll][next];
                cell = std::max(cell, static_cast<std::int16_t>(total + gain));
            }
        }
    }
    const int with_bonus = table[all][63] < 0 ? 0 : table[all][63] + 35;
    return std::max<int>(with_bonus, std::ranges::max(table[all]));
}

// Every other game is as the dice fall. The rest have about three of each face in some roll, which
// puts the upper sum near the bonus.
inline std::vector<Game> seeded_games(std::size_t count, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<Game> games(count);
    for (std::size_t index = 0; index < count; ++index) {
        Game& game = games[index];
        for (Roll& roll : game)
            std::ranges::generate(roll, [&] { return static_cast<int>(random() % 6) + 1; });
        if (index % 2 == 0) continue;
        for (std::size_t face = 1; face <= 6; ++face) {
            std::fill_n(game[face].begin(), random() % 8 == 0 ? 4 : 2 + random() % 2,
                        static_cast<int>(face));
        }
        for (std::size_t roll = 12; roll > 0; --roll)
            std::swap(game[roll], game[random() % (roll + 1)]);
    }
    return games;
}

inline std::string text_of(const std::vector<Game>& games) {
    std::string text;
    for (const Game& game : games) {
        for (const Roll& roll : game) {
            for (const int die : roll) text.append(std::to_string(die)).append(" ");
            text.back() = '\n';
        }
    }
    return text;
}

}  // namespace textbook
