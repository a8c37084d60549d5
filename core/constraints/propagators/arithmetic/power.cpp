// The result is a base to the power of an exponent.
#include <algorithm>
#include <array>
#include <vector>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// It is clamped. Where there is none, it is past every value too.
Value power_of(Value base, Value exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (base == -1) return exponent % 2 == 0 ? 1 : -1;
    if (base == 0) return exponent > 0 ? 0 : largest_value + 1;
    if (exponent < 0) return 0;
    Value size = 1;
    for (Value step = 0; step < exponent && size <= largest_value; ++step)
        size = clamped(Wide{size} * magnitude(base));
    return base < 0 && exponent % 2 != 0 ? -size : size;
}

// The last value of the range that passes the test, which the first does and the last does not.
template <class Test>
Value last_passing(Value first, Value last, const Test& passes) {
    while (last - first > 1) {
        const Value middle = first + (last - first) / 2;
        (passes(middle) ? first : last) = middle;
    }
    return first;
}

// The exponent is a constant, and the power rises with the base.
class RisingPower final : public Propagator {
public:
    RisingPower(View result, View base, Value exponent)
        : result_(result), base_(base), exponent_(exponent) {}

    bool propagate(Store& store) const override {
        return lower_maxima(store, 1) && lower_maxima(store, -1);
    }

private:
    bool lower_maxima(Store& store, Value sign) const {
        const View result = sign > 0 ? result_ : -result_;
        const View base = sign > 0 ? base_ : -base_;
        const auto power = [&](Value value) { return sign * power_of(sign * value, exponent_); };
        const auto fits = [&](Value value) { return power(value) <= store.max(result); };
        if (!fits(store.max(base))) {
            const Value most = fits(store.min(base))
                                   ? last_passing(store.min(base), store.max(base), fits)
                                   : store.min(base) - 1;
            if (!store.set(base <= most, [&](Explanation& why) { why.add_max(result); }))
                return false;
        }
        return store.set(result <= power(store.max(base)),
                         [&](Explanation& why) { why.add_max(base); });
    }

    View result_, base_;
    Value exponent_;
};

class GeneralPower final : public Propagator {
public:
    GeneralPower(View result, View base, View exponent)
        : result_(result), base_(base), exponent_(exponent) {}

    bool propagate(Store& store) const override {
        const auto operands = [&](Explanation& why) {
            why.add_bounds(base_);
            why.add_bounds(exponent_);
        };
        if (store.is_fixed(base_) && store.is_fixed(exponent_))
            return store.assign(result_, power_of(store.min(base_), store.min(exponent_)),
                                operands);
        const Value largest_base = std::max({-store.min(base_), store.max(base_), Value{1}});
        const Value most = power_of(largest_base, std::max<Value>(store.max(exponent_), 0));
        const Value least = store.min(base_) < 0    ? -most
                            : store.min(base_) == 0 ? 0
                            : store.min(exponent_) < 0
                                ? 0
                                : power_of(store.min(base_), store.min(exponent_));
        return store.set(result_ >= least, operands) && store.set(result_ <= most, operands) &&
               limit_operands(store, base_) && limit_operands(store, -base_);
    }

private:
    // The size of the result limits the exponent and the size of the base.
    bool limit_operands(Store& store, View base) const {
        const Value size = std::max({-store.min(result_), store.max(result_), Value{1}});
        const auto limit = [&](View x, View other, const auto& fits) {
            if (store.max(x) < 1 || fits(store.max(x))) return true;
            return store.set(x <= last_passing(0, store.max(x), fits), [&](Explanation& why) {
                why.add(result_ >= -size);
                why.add(result_ <= size);
                why.add_min(other);
            });
        };
        const auto exponent_fits = [&](Value e) { return power_of(store.min(base), e) <= size; };
        const auto base_fits = [&](Value b) { return power_of(b, store.min(exponent_)) <= size; };
        return (store.min(base) < 2 || limit(exponent_, base, exponent_fits)) &&
               (store.min(exponent_) < 1 || limit(base, exponent_, base_fits));
    }

    View result_, base_, exponent_;
};

// A square is above the line through any two neighbouring squares.
void add_rows_of_square(Builder& builder, View result, View base) {
    constexpr Value largest_base = 1 << 20;
    if (!builder.keeps_rows() || builder.max(base) > largest_base) return;
    for (Value at = builder.min(base); at < builder.max(base); at += 1 + at / 4) {
        Linear row({{2 * at + 1, base}, {-1, result}}, Wide{at} * (at + 1));
        row.normalize(builder);
        builder.add_row(row.terms, std::nullopt, row.limit);
    }
}

void post_constant_power(Builder& builder, View result, View base, Value exponent) {
    if (exponent == 1) return post_equal(builder, {{{1, result}, {-1, base}}, 0});
    if (exponent % 2 == 0 && builder.max(base) <= 0) base = -base;
    if (exponent % 2 == 0 && builder.min(base) < 0) {
        const View size = builder.new_integer(0, std::max(-builder.min(base), builder.max(base)));
        Maximum{size, {base, -base}}.post(builder, {});
        base = size;
    }
    builder.require_between(result, power_of(builder.min(base), exponent),
                            power_of(builder.max(base), exponent));
    if (exponent == 2) add_rows_of_square(builder, result, base);
    builder.add(std::make_unique<RisingPower>(result, base, exponent), {Priority::constant, 10});
    builder.on_bounds(result);
    builder.on_bounds(base);
}

}  // namespace

void Power::post(Builder& builder, const Enforcement& /*enforcement*/) const {
    constexpr Wide most_rows = 1024;
    const std::array terms{result, base, exponent};
    if (builder.is_fixed(exponent) && builder.min(exponent) > 0)
        return post_constant_power(builder, result, base, builder.min(exponent));
    if (Wide{builder.width(base)} * builder.width(exponent) <= most_rows) {
        std::vector<Value> rows;
        for (const Value x : builder.values(base)) {
            for (const Value y : builder.values(exponent))
                rows.insert(rows.end(), {power_of(x, y), x, y});
        }
        return post_rows(builder, terms, rows);
    }
    builder.add(std::make_unique<GeneralPower>(result, base, exponent), {Priority::linear, 30});
    for (const View term : terms) builder.on_bounds(term);
}

}  // namespace bt::cp
