// No packing has more items than the lightest ones that fit. When profit follows weight closely,
// Dantzig's bound ignores that and is far too high. This bound prices both limits: each place
// among the items at a toll, and each unit of room at the rate of the misfit after tolls.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "instance.hpp"

namespace knapsack {

class Cardinality {
public:
    // Nothing when the fractional packing keeps to the limit anyway.
    static std::optional<Cardinality> if_binding(std::span<const Item> items,
                                                 std::int64_t capacity);

    std::int64_t tighten(std::int64_t bound, std::size_t next, std::int64_t room,
                         std::int64_t packed) const {
        const Wide priced = Wide{toll_} * (most_items_ - packed) +
                            (Wide{rate_.profit} * room + surplus_from_[next]) / rate_.weight;
        return priced < bound ? static_cast<std::int64_t>(priced) : bound;
    }

private:
    std::int64_t most_items_ = 0;
    std::int64_t toll_ = 0;
    Item rate_{0, 1};
    std::vector<Wide> surplus_from_;  // of profit over both prices, times `rate_.weight`
};

}  // namespace knapsack
