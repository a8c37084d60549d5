// The result is the largest of some items. Edges keep each item below it.
#include <algorithm>
#include <utility>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/kinds.hpp"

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

void post_maximum(Builder& builder, const Posting& posting) {
    const View result = posting.terms[0];
    std::vector<View> items(posting.terms.begin() + 1, posting.terms.end());
    std::ranges::sort(items, {}, [](View x) { return std::pair(x.var, -x.offset); });
    items.erase(std::ranges::unique(items, {}, &View::var).begin(), items.end());
    Value most = -largest_value - 1;
    for (std::size_t index = 0; index < items.size(); ++index) {
        builder.require(result >= builder.min(items[index]));
        most = std::max(most, builder.max(items[index]));
        // Of a variable and its negation, as in an absolute value, one is at least their mean.
        if (index > 0 && items[index - 1].var == (items[index].var ^ 1)) {
            const Value total = items[index - 1].offset + items[index].offset;
            builder.require(result >= ceiling_quotient<Value>(total, 2));
        }
    }
    builder.require(result <= most);
    std::erase_if(items, [&](View item) { return builder.max(item) < builder.min(result); });
    if (items.size() == 1) return post_equal(builder, {{{1, result}, {-1, items[0]}}, 0});
    if (items.empty()) throw Contradiction{};
    for (const View item : items) post_at_most(builder, {{{1, item}, {-1, result}}, 0});
    builder.add(std::make_unique<MaximumSupport>(result, items),
                {items.size() <= 3 ? Priority::constant : Priority::linear, 3 + items.size() / 2});
    builder.on_min(result);
    for (const View item : items) builder.on_min(-item);
}

}  // namespace bt::cp
