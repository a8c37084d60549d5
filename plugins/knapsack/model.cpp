#include "model.hpp"

#include <numeric>

namespace knapsack {

Model::Model(const Instance& instance)
    : capacity_(instance.capacity), order_(instance.items.size()), before_{{0, 0}} {
    std::iota(order_.begin(), order_.end(), 0);
    // What can never be packed is left out, so that it loosens no bound.
    const auto fitting_end = std::stable_partition(
        order_.begin(), order_.end(),
        [&](std::size_t index) { return instance.items[index].weight <= capacity_; });
    std::stable_sort(order_.begin(), fitting_end, [&](std::size_t a, std::size_t b) {
        return more_efficient(instance.items[a], instance.items[b]);
    });
    order_.erase(fitting_end, order_.end());

    for (const std::size_t index : order_) {
        const Item& item = items_.emplace_back(instance.items[index]);
        before_.push_back(
            {before_.back().profit + item.profit, before_.back().weight + item.weight});
    }
    before_.push_back({0, INT64_MAX});
    lightest_from_.assign(items_.size() + 1, INT64_MAX);
    for (std::size_t step = items_.size(); step-- > 0;)
        lightest_from_[step] = std::min(lightest_from_[step + 1], items_[step].weight);
    cardinality_ = Cardinality::if_binding(items_, capacity_);
}

}  // namespace knapsack
