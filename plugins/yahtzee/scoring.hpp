// The rules: what each roll scores in each category.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace yahtzee {

inline constexpr std::size_t rounds = 13;  // rolls in a game, and categories
inline constexpr std::size_t upper_categories = 6;
inline constexpr int bonus_from = 63;
inline constexpr int bonus_score = 35;

inline constexpr std::array<std::string_view, rounds> category_names{
    "ones",           "twos",          "threes",          "fours",          "fives",
    "sixes",          "chance",        "three of a kind", "four of a kind", "five of a kind",
    "short straight", "long straight", "full house"};

using Roll = std::array<std::uint8_t, 5>;
using Rolls = std::array<Roll, rounds>;
using Scores = std::array<std::array<std::int16_t, rounds>, rounds>;  // by category, then roll

Scores score(const Rolls& rolls, bool five_is_full_house);

// Equal for rolls with the same dice in any order.
std::uint32_t faces_of(const Roll& roll);

}  // namespace yahtzee
