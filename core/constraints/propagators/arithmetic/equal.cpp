// Two variables are equal, if a condition holds.
#include <algorithm>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

class SameValues final : public Propagator {
public:
    SameValues(View x, View y, Literal condition) : x_(x), y_(y), condition_(condition) {}

    bool propagate(Store& store) const override {
        if (store.is_false(condition_)) return true;
        if (!overlap(store))
            return store.set(~condition_, [&](Explanation& why) { why.add_disjoint(x_, y_); });
        return !store.is_true(condition_) || (restrict(store, x_, y_)&& restrict(store, y_, x_));
    }

private:
    bool overlap(const Store& store) const {
        const Value last = std::min(store.max(x_), store.max(y_));
        for (Value first = std::max(store.min(x_), store.min(y_)); first <= last; first += 64) {
            if ((store.mask(x_, first) & store.mask(y_, first)) != 0) return true;
        }
        return false;
    }

    bool restrict(Store& store, View x, View to) const {
        const auto why_not = [&](Value value) {
            return [&, value](Explanation& why) {
                why.add_not_equal(to, value);
                if (condition_ != always) why.add(condition_);
            };
        };
        for (Value first = store.min(x); first <= store.max(x); first += 64) {
            if (!store.remove_all(x, first, store.mask(x, first) & ~store.mask(to, first), why_not))
                return false;
        }
        return true;
    }

    View x_, y_;
    Literal condition_;
};

}  // namespace

void post_same(Builder& builder, View x, View y, Literal condition) {
    constexpr Value most_values = 256;
    if (builder.is_true(condition)) condition = always;
    const Value width = std::max(builder.width(x), builder.width(y));
    const bool by_values = width > 2 && width <= most_values && builder.enumerate(x, most_values) &&
                           builder.enumerate(y, most_values);
    // Edges give shorter reasons for bounds.
    if (!by_values || builder.learns() || width > 64) {
        builder.difference(x, 0, y, condition);
        builder.difference(y, 0, x, condition);
    }
    if (!by_values) return;
    builder.add(std::make_unique<SameValues>(x, y, condition), {Priority::constant, 6, true});
    builder.on_domain(x);
    builder.on_domain(y);
    builder.on_true(condition);
}

}  // namespace bt::cp
