// z = x * y
#include <algorithm>
#include <array>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

template <class Bounds>
Range product_range(const Bounds& bounds, View x, View y) {
    const auto [least, most] =
        std::minmax({Wide{bounds.min(x)} * bounds.min(y), Wide{bounds.min(x)} * bounds.max(y),
                     Wide{bounds.max(x)} * bounds.min(y), Wide{bounds.max(x)} * bounds.max(y)});
    return {clamped(least), clamped(most)};
}

class ProductPropagator final : public Propagator {
public:
    ProductPropagator(View z, View x, View y) : z_(z), x_(x), y_(y) {}

    bool propagate(Store& store) const override {
        const bool flips_x = store.min(x_) < 0 && store.max(x_) <= 0;
        const bool flips_y = store.min(y_) < 0 && store.max(y_) <= 0;
        const View x = flips_x ? -x_ : x_;
        const View y = flips_y ? -y_ : y_;
        const View z = flips_x != flips_y ? -z_ : z_;
        if (store.min(x) >= 0 && store.min(y) >= 0)
            return multiply(store, z, x, y) && divide(store, z, x, y) && divide(store, z, y, x);
        const auto [least, most] = product_range(store, x, y);
        const auto factors = [&](Explanation& why) {
            why.add_bounds(x);
            why.add_bounds(y);
        };
        return store.set(z >= least, factors) && store.set(z <= most, factors) &&
               divide_signed(store, z, x, y) && divide_signed(store, -z, -x, y) &&
               divide_signed(store, z, y, x) && divide_signed(store, -z, -y, x);
    }

private:
    // In these two, no factor is negative.
    static bool multiply(Store& store, View z, View x, View y) {
        return store.set(z >= clamped(Wide{store.min(x)} * store.min(y)), [&](Explanation& why) {
            why.add_min(x);
            why.add_min(y);
        }) && store.set(z <= clamped(Wide{store.max(x)} * store.max(y)), [&](Explanation& why) {
            why.add(x >= 0);
            why.add(y >= 0);
            if (why.max(y) != 0) why.add_max(x);
            if (why.max(y) == 0 || why.max(x) != 0) why.add_max(y);
        });
    }

    static bool divide(Store& store, View z, View x, View y) {
        if (Wide{store.max(x)} * store.min(y) > store.max(z) &&
            !store.set(x <= store.max(z) / store.min(y), [&](Explanation& why) {
                why.add_max(z);
                why.add_min(y);
            }))
            return false;
        return store.max(y) == 0 || Wide{store.min(x)} * store.max(y) >= store.min(z) ||
               store.set(x >= ceiling_quotient(store.min(z), store.max(y)), [&](Explanation& why) {
                   why.add_min(z);
                   why.add_max(y);
                   why.add(y >= 0);
               });
    }

    // Lowers the maximum of x.
    static bool divide_signed(Store& store, View z, View x, View y) {
        if (store.min(y) > 0) {
            const Value most = std::max(floor_quotient(store.max(z), store.min(y)),
                                        floor_quotient(store.max(z), store.max(y)));
            return store.set(x <= most, [&](Explanation& why) {
                why.add_max(z);
                why.add_bounds(y);
            });
        }
        if (store.min(z) <= 0 && store.max(z) >= 0) return true;
        const View size = store.min(z) > 0 ? z : -z;
        return store.remove(y, 0, [&](Explanation& why) { why.add(size >= 1); }) &&
               store.set(x <= store.max(size), [&](Explanation& why) {
                   why.add(size >= 1);
                   why.add_max(size);
               });
    }

    View z_, x_, y_;
};

// The factor x is 0 or 1.
void post_switched(Builder& builder, View z, View x, View y) {
    builder.implies(x <= 0, z >= 0);
    builder.implies(x <= 0, z <= 0);
    const bool is_natural = builder.min(y) >= 0;
    post_at_most(builder, {{{1, z}, {-1, y}}, 0}, is_natural ? always : x >= 1);
    post_at_most(builder, {{{1, y}, {-1, z}}, 0}, builder.max(y) <= 0 ? always : x >= 1);
    if (is_natural && builder.max(y) > 1 && builder.max(z) > 0)
        builder.add_row(std::array{Term{1, z.var}, Term{-builder.max(z), x.var}}, std::nullopt,
                        Wide{builder.max(z)} * x.offset - z.offset);
}

}  // namespace

void Product::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    const std::array terms{result, x, y};
    const auto [least, most] = product_range(builder, x, y);
    builder.require_between(result, least, most);
    const auto [narrow, wide] =
        builder.width(y) < builder.width(x) ? std::pair(y, x) : std::pair(x, y);
    if (builder.is_fixed(narrow))
        return post_equal(builder, {{{builder.min(narrow), wide}, {-1, result}}, 0});
    if (x == y || x == -y)
        return Power{x == y ? result : -result, x, constant(2)}.post(builder, {});
    if (builder.min(narrow) == 0 && builder.max(narrow) == 1 && are_distinct(builder, terms))
        return post_switched(builder, result, narrow, wide);
    builder.add(std::make_unique<ProductPropagator>(result, narrow, wide),
                {Priority::constant, 10});
    for (const View term : terms) builder.on_bounds(term);
}

}  // namespace bt::cp
