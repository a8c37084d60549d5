#include "coarse_table.hpp"

#include <algorithm>
#include <bt/stop.hpp>
#include <utility>

namespace knapsack {

std::optional<CoarseTable> CoarseTable::of(std::span<const Item> items, std::int64_t capacity,
                                           Item rate) {
    if (Wide{rate.profit} * capacity / rate.weight >> 61 != 0) return std::nullopt;
    // Few items make an easy instance, which should not wait for a wide table.
    constexpr std::size_t most_cells = 1 << 20;
    const std::size_t most_width = std::min(16 * items.size(), most_cells / items.size());
    CoarseTable table;
    table.rate_ = rate;
    while (std::cmp_greater_equal(capacity >> table.shift_, most_width)) ++table.shift_;
    const std::size_t width = table.width_ = static_cast<std::size_t>(capacity >> table.shift_) + 1;
    table.excess_.resize((items.size() + 1) * width);

    std::int64_t* const empty = &table.excess_[items.size() * width];
    for (std::size_t cell = 0; cell < width; ++cell)
        empty[cell] = -share_of(rate, static_cast<std::int64_t>(cell) << table.shift_);
    std::int64_t total_profit = 0;
    for (std::size_t step = items.size(); step-- > 0;) {
        bt::throw_if_stopped();
        const auto [profit, weight] = items[step];
        total_profit += profit;
        const std::int64_t surplus = profit - share_of(rate, weight);
        const std::int64_t* const after = &table.excess_[(step + 1) * width];
        std::int64_t* const row = &table.excess_[step * width];
        // Packing the item moves a room down by so many cells, or by one more.
        const auto cells = static_cast<std::size_t>(weight >> table.shift_);
        const std::size_t more = weight >> table.shift_ << table.shift_ == weight ? 0 : 1;
        std::copy_n(after, cells, row);
        for (std::size_t cell = cells; cell < width; ++cell) {
            const std::size_t left = cell - cells;
            const std::int64_t packed =
                surplus + std::max(after[left], after[left - std::min(left, more)]);
            row[cell] = std::min(std::max(after[cell], packed), total_profit + empty[cell]);
        }
    }
    return table;
}

}  // namespace knapsack
