// The result is the largest of some items. Edges keep each item below it.
#include <algorithm>
#include <utility>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// Some item reaches the result.
class MaximumSupport final : public Propagator {
public:
    MaximumSupport(View result, std::vector<View> items)
        : result_(result), items_(std::move(items)) {}

    bool propagate(Store& store) const override {
        std::size_t highest = 0;
        Value most = INT64_MIN;
        Value second = INT64_MIN;
        for (std::size_t index = 0; index < items_.size(); ++index) {
            const Value own = store.max(items_[index]);
            second = std::max(second, std::min(own, most));
            if (own > most) highest = index;
            most = std::max(most, own);
        }
        if (!store.set(result_ <= most, Lazily(items_.size()))) return false;
        return second >= store.min(result_) ||
               store.set(items_[highest] >= store.min(result_), Lazily(highest));
    }

    void explain(Explanation& why, Literal literal, std::uint32_t raised) const override {
        Value most = result_.offset - literal.bound;
        if (raised < items_.size()) {
            most = literal.bound + items_[raised].offset - 1;
            for (std::size_t index = 0; index < items_.size(); ++index) {
                if (index != raised) most = std::max(most, why.max(items_[index]));
            }
            why.add(result_ >= most + 1);
        }
        for (std::size_t index = 0; index < items_.size(); ++index) {
            if (index != raised) why.add(items_[index] <= most);
        }
    }

private:
    View result_;
    std::vector<View> items_;
};

}  // namespace

void Maximum::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    std::vector<View> rivals = items;
    std::ranges::sort(rivals, {}, [](View x) { return std::pair(x.var, -x.offset); });
    rivals.erase(std::ranges::unique(rivals, {}, &View::var).begin(), rivals.end());
    Value most = -largest_value - 1;
    for (std::size_t index = 0; index < rivals.size(); ++index) {
        builder.require(result >= builder.min(rivals[index]));
        most = std::max(most, builder.max(rivals[index]));
        // Of a variable and its negation, as in an absolute value, one is at least their mean.
        if (index > 0 && rivals[index - 1].var == (rivals[index].var ^ 1)) {
            const Value total = rivals[index - 1].offset + rivals[index].offset;
            builder.require(result >= ceiling_quotient<Value>(total, 2));
        }
    }
    builder.require(result <= most);
    std::erase_if(rivals, [&](View item) { return builder.max(item) < builder.min(result); });
    if (rivals.size() == 1) return post_equal(builder, {{{1, result}, {-1, rivals[0]}}, 0});
    if (rivals.empty()) throw Contradiction{};
    for (const View item : rivals) post_at_most(builder, {{{1, item}, {-1, result}}, 0});
    builder.add(
        std::make_unique<MaximumSupport>(result, rivals),
        {rivals.size() <= 3 ? Priority::constant : Priority::linear, 3 + rivals.size() / 2});
    builder.on_min(result);
    for (const View item : rivals) builder.on_min(-item);
}

}  // namespace bt::cp
