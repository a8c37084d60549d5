#include "model.hpp"

#include <bt/stop.hpp>

namespace knapsack {
namespace {

std::vector<std::size_t> heavy_first(const Instance& instance, std::vector<std::size_t> order) {
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t index) { return instance.items[index].weight; });
    return order;
}

}  // namespace

std::vector<std::size_t> by_efficiency(const Instance& instance) {
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < instance.items.size(); ++index) {
        if (instance.items[index].weight <= instance.capacity)
            order.insert(order.end(), static_cast<std::size_t>(instance.quantity_of(index)), index);
    }
    std::uint16_t comparisons = 0;
    std::ranges::stable_sort(order, [&](std::size_t a, std::size_t b) {
        if (++comparisons == 0) bt::throw_if_stopped();
        return more_efficient(instance.items[a], instance.items[b]);
    });
    return order;
}

ByEfficiency::ByEfficiency(const Instance& instance, std::vector<std::size_t> order)
    : TakeOrLeave(instance, std::move(order)),
      before_{{0, 0}},
      cardinality_(Cardinality::if_binding(items(), capacity())) {
    for (const Item& item : items())
        before_.push_back(
            {before_.back().profit + item.profit, before_.back().weight + item.weight});
    before_.push_back({0, INT64_MAX});
}

WithQuantities::WithQuantities(const Instance& instance)
    : ByEfficiency(instance, by_efficiency(instance)), next_item_(order().size()) {
    for (auto after = static_cast<std::uint32_t>(order().size()); after > 0; --after) {
        const bool is_last_copy = after == order().size() || order()[after] != order()[after - 1];
        next_item_[after - 1] = is_last_copy ? after : next_item_[after];
    }
}

// When the fractional packing ends on an item that is a good part of the capacity.
bool HeavyFirst::suits(const Instance& instance, const std::vector<std::size_t>& order) {
    std::int64_t room = instance.capacity;
    for (const std::size_t index : order) {
        const std::int64_t weight = instance.items[index].weight;
        if (weight > room) return weight > instance.capacity / 32 && order.size() <= most_items;
        room -= weight;
    }
    return false;
}

HeavyFirst::HeavyFirst(const Instance& instance, const std::vector<std::size_t>& order)
    : TakeOrLeave(instance, heavy_first(instance, order)) {
    std::vector<std::size_t> rest = order;
    for (const std::size_t next : this->order()) {
        if (rest.size() % 256 == 0) bt::throw_if_stopped();
        std::vector<Item>& sums = sums_from_.emplace_back(1);
        for (auto index = rest.begin(); index != rest.end() && sums.back().weight <= capacity();
             ++index) {
            sums.push_back({sums.back().profit + instance.items[*index].profit,
                            sums.back().weight + instance.items[*index].weight});
        }
        std::erase(rest, next);
    }
}

}  // namespace knapsack
