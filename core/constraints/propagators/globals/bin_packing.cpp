// Each load is the weight of the items in its bin.
#include <algorithm>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/globals/loads.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {

namespace {

void decompose_loads(Builder& builder, const BinPacking& packing) {
    for (std::size_t bin = 0; bin < packing.loads.size(); ++bin) {
        Linear load({{-1, packing.loads[bin]}}, 0);
        for (const BinPacking::Item& item : packing.items) {
            if (item.weight != 0) load.add(item.weight, builder.indicator(item.bin, as_value(bin)));
        }
        post_equal(builder, std::move(load));
    }
}

void propagate_loads(Builder& builder, BinPacking packing) {
    std::erase_if(packing.items, [](LoadItem item) { return item.weight == 0; });
    std::vector<Load> by_bin;
    for (const View load : packing.loads) {
        require_exact(builder, load);
        by_bin.push_back({std::ssize(by_bin), load});
    }
    add_loads(builder, packing.items, std::move(by_bin));
}

}  // namespace

void BinPacking::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    Linear total;
    for (const auto& [bin, weight] : items) {
        builder.require_between(bin, 0, std::ssize(loads) - 1);
        total.limit += weight;
    }
    const bool is_too_heavy = total.limit > largest_value;
    for (const View load : loads) total.add(1, load);
    if (may_decompose_by_bins(builder, items.size(), loads.size()) || is_too_heavy ||
        std::ranges::any_of(items, [](Item item) { return item.weight < 0; })) {
        decompose_loads(builder, *this);
    } else {
        propagate_loads(builder, *this);
    }
    post_equal(builder, std::move(total));
}

}  // namespace bt::cp
