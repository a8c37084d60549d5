// Each load is the weight of the items in its bin. The terms are the items' bins, which count from
// 0, and then the loads; the numbers are the weights.
#include <algorithm>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/globals/loads.hpp"
#include "constraints/propagators/kinds.hpp"

namespace bt::cp {

namespace {

void decompose_loads(Builder& builder, std::span<const View> bins, std::span<const Value> weights,
                     std::span<const View> loads) {
    for (std::size_t bin = 0; bin < loads.size(); ++bin) {
        Linear load({{-1, loads[bin]}}, 0);
        for (std::size_t item = 0; item < bins.size(); ++item) {
            if (weights[item] != 0)
                load.add(weights[item],
                         builder.indicator(builder.equals(bins[item], as_value(bin))));
        }
        post_equal(builder, std::move(load));
    }
}

void propagate_loads(Builder& builder, std::span<const View> bins, std::span<const Value> weights,
                     std::span<const View> loads) {
    require_exact(builder, loads);
    std::vector<LoadItem> items;
    for (std::size_t item = 0; item < bins.size(); ++item) {
        if (weights[item] != 0) items.push_back({bins[item], weights[item]});
    }
    std::vector<Load> by_bin;
    for (const View load : loads) by_bin.push_back({std::ssize(by_bin), load});
    add_loads(builder, items, std::move(by_bin));
}

}  // namespace

void post_bin_packing(Builder& builder, const Posting& posting) {
    const std::span<const Value> weights = posting.numbers;
    const std::span<const View> bins = posting.terms.first(weights.size());
    const std::span<const View> loads = posting.terms.subspan(weights.size());
    Linear total;
    for (std::size_t item = 0; item < bins.size(); ++item) {
        builder.require_between(bins[item], 0, std::ssize(loads) - 1);
        total.limit += weights[item];
    }
    const bool is_too_heavy = total.limit > largest_value;
    for (const View load : loads) total.add(1, load);
    if (builder.may_decompose(bins.size() * loads.size()) || is_too_heavy ||
        std::ranges::any_of(weights, [](Value weight) { return weight < 0; })) {
        decompose_loads(builder, bins, weights, loads);
    } else {
        propagate_loads(builder, bins, weights, loads);
    }
    post_equal(builder, std::move(total));
}

}  // namespace bt::cp
