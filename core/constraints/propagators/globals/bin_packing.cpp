// Each load is the weight of the items in its bin. The terms are the items' bins, which count from
// 0, and then the loads; the numbers are the weights.
#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/kinds.hpp"

namespace bt::cp {

void post_bin_packing(Builder& builder, const Posting& posting) {
    const std::span<const Value> weights = posting.numbers;
    const std::span<const View> bins = posting.terms.first(weights.size());
    const std::span<const View> loads = posting.terms.subspan(weights.size());
    Linear total;
    for (std::size_t item = 0; item < bins.size(); ++item) {
        builder.require_between(bins[item], 0, std::ssize(loads) - 1);
        total.limit += weights[item];
    }
    for (std::size_t bin = 0; bin < loads.size(); ++bin) {
        Linear load({{-1, loads[bin]}}, 0);
        for (std::size_t item = 0; item < bins.size(); ++item) {
            if (weights[item] != 0)
                load.add(weights[item],
                         builder.indicator(builder.equals(bins[item], as_value(bin))));
        }
        post_equal(builder, std::move(load));
        total.add(1, loads[bin]);
    }
    post_equal(builder, std::move(total));
}

}  // namespace bt::cp
