// f[i] is j exactly when g[j] is i. One Boolean stands for both of those facts, unless that would
// be too many.
#include <memory>
#include <vector>

#include "constraints/propagators/globals/all_different.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {

namespace {

// Each fixed value fixes its counterpart.
class FixedInverse final : public Propagator {
public:
    explicit FixedInverse(std::span<const View> terms) : terms_(terms.begin(), terms.end()) {}

    bool propagate(Store& store) const override {
        const std::size_t size = terms_.size() / 2;
        for (std::size_t place = 0; place < terms_.size(); ++place) {
            const View x = terms_[place];
            if (!store.is_fixed(x)) continue;
            const View counterpart = terms_[as_index(store.min(x)) + (place < size ? size : 0)];
            if (!store.assign(counterpart, as_value(place % size),
                              [&](Explanation& why) { why.add_equal(x, why.min(x)); }))
                return false;
        }
        return true;
    }

private:
    std::vector<View> terms_;
};

}  // namespace

void Inverse::post(Builder& builder, const Enforcement& enforcement) const {
    std::vector<View> terms = f;
    terms.insert(terms.end(), g.begin(), g.end());
    if (f.size() != g.size()) throw Contradiction{};
    for (const View x : terms) builder.require_between(x, 0, std::ssize(f) - 1);
    if (!builder.may_decompose(f.size() * g.size())) {
        builder.add(std::make_unique<FixedInverse>(terms), {Priority::linear, f.size()});
        for (const View x : terms) builder.on_fix(x);
        AllDifferent{f}.post(builder, {});
        AllDifferent{g}.post(builder, {});
        return;
    }
    for (std::size_t i = 0; i < f.size(); ++i) {
        for (std::size_t j = 0; j < g.size(); ++j)
            builder.define_equality(g[j], as_value(i), builder.equals(f[i], as_value(j)));
    }
    post_hall_sets(builder, f, enforcement.by_values);
}

}  // namespace bt::cp
