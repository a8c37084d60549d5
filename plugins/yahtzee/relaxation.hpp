// Without the bonus, scoring is an assignment problem. Its dual gives each category and each roll
// a price, such that no pair scores more than its two prices. So what is left to score is at most
// the sum of the prices that are left.
#pragma once

#include <array>
#include <cstdint>

#include "scoring.hpp"

namespace yahtzee {

struct Prices {
    std::array<std::int16_t, rounds> of_category{};
    std::array<std::int16_t, rounds> of_roll{};
    std::array<std::uint8_t, rounds> tight_roll{};  // by category: the pairs that meet the limit
    int total = 0;
};

// The least prices, when each lower point counts `unit` and each upper point `unit + premium`.
Prices price(const Scores& scores, int unit, int premium);

}  // namespace yahtzee
