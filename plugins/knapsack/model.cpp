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

// Where all items are about as efficient, the proof is quick once the room is filled exactly.
std::vector<std::uint64_t> ByEfficiency::bt_hint() const {
    constexpr std::size_t reach = 1000;
    const std::size_t misfit = root().misfit;
    if (misfit == items().size() || items().size() < reach / 2) return {};
    std::vector<bool> is_packed(items().size());
    std::vector<std::size_t> outs;
    std::vector<std::size_t> ins;
    std::int64_t room = capacity();
    for (std::size_t step = 0; step < items().size(); ++step) {
        is_packed[step] = items()[step].weight <= room;
        room -= is_packed[step] ? items()[step].weight : 0;
        if (step + reach >= misfit && step < misfit + reach)
            (is_packed[step] ? outs : ins).push_back(step);
    }
    std::int64_t most_gained = 0;
    std::pair<std::size_t, std::size_t> exchange;
    for (const std::size_t out : outs) {
        for (const std::size_t in : ins) {
            const std::int64_t gained = items()[in].profit - items()[out].profit;
            if (gained <= most_gained || items()[in].weight - items()[out].weight > room) continue;
            most_gained = gained;
            exchange = {out, in};
        }
    }
    if (most_gained > 0)
        std::vector<bool>::swap(is_packed[exchange.first], is_packed[exchange.second]);
    std::vector<std::uint64_t> ids;
    for (State s = root(); !complete(s); apply(s, is_packed[s.next]))
        ids.push_back(bt_choice_id(s, is_packed[s.next]));
    return ids;
}

WithQuantities::WithQuantities(const Instance& instance)
    : ByEfficiency(instance, by_efficiency(instance)), next_item_(order().size()) {
    for (auto after = static_cast<std::uint32_t>(order().size()); after > 0; --after) {
        const bool is_last_copy = after == order().size() || order()[after] != order()[after - 1];
        next_item_[after - 1] = is_last_copy ? after : next_item_[after];
    }
}

// When the fractional packing ends on an item that is far heavier than most of those before it.
// This order then visits 15 to 35 times fewer nodes on log-uniform and Pareto weights. On
// Pisinger's classes, whose weights are uniform, it mostly visits more, by up to 100 times.
bool HeavyFirst::suits(const Instance& instance, const std::vector<std::size_t>& order) {
    if (order.size() > most_items) return false;
    std::vector<std::int64_t> packed;
    std::int64_t room = instance.capacity;
    for (const std::size_t index : order) {
        const std::int64_t weight = instance.items[index].weight;
        if (weight > room) {
            const auto is_light = [&](std::int64_t other) { return other < weight / 8; };
            return 2 * std::ranges::count_if(packed, is_light) > std::ssize(packed);
        }
        if (weight != 0) packed.push_back(weight);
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
