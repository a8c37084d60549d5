// When profit follows weight closely, Dantzig's bound is far too high, because it packs a fraction
// of an item. Every true packing has either at most as many items as the fractional one has whole,
// or more. This bound takes the better of those two cases, each by Lagrangian relaxation.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "instance.hpp"

namespace knapsack {

// A bound on packings with at most `count` items, or at least that many if the toll is negative.
// It charges each item the toll, and each unit of room the rate. Any such prices give a true bound.
class PricedBound {
public:
    PricedBound(std::span<const Item> items, std::int64_t count, std::int64_t toll, Item rate);

    Wide operator()(std::size_t next, std::int64_t room, std::int64_t packed) const {
        return Wide{toll_} * (count_ - packed) +
               (Wide{rate_.profit} * room + surplus_from_[next]) / rate_.weight;
    }

private:
    std::int64_t count_, toll_;
    Item rate_;
    std::vector<Wide> surplus_from_;  // of profit over both prices, times `rate_.weight`
};

class Cardinality {
public:
    // Nothing when neither case is plainly worse than the fractional packing.
    static std::optional<Cardinality> if_binding(std::span<const Item> items,
                                                 std::int64_t capacity);

    std::int64_t tighten(std::int64_t bound, std::size_t next, std::int64_t room,
                         std::int64_t packed) const {
        Wide priced = with_few_(next, room, packed);
        if (with_many_ && priced < bound)
            priced = std::max(priced, (*with_many_)(next, room, packed));
        return priced < bound ? static_cast<std::int64_t>(priced) : bound;
    }

private:
    Cardinality(PricedBound with_few, std::optional<PricedBound> with_many)
        : with_few_(std::move(with_few)), with_many_(std::move(with_many)) {}

    PricedBound with_few_;
    std::optional<PricedBound> with_many_;  // nothing if so many do not fit
};

}  // namespace knapsack
