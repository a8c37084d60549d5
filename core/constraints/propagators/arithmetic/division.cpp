// x = quotient * y + remainder, where the remainder is smaller than y and has the sign of x.
#include <algorithm>
#include <array>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/shared.hpp"

namespace bt::cp {

void Division::post(Builder& builder, const Enforcement& enforcement) const {
    builder.exclude(y, 0);
    const Value least = std::min<Value>(builder.min(x), 0);
    const Value most = std::max<Value>(builder.max(x), 0);
    const Value largest_remainder = std::max(-builder.min(y), builder.max(y)) - 1;
    const Range remainders{std::max(least, -largest_remainder), std::min(most, largest_remainder)};
    // The divisors nearest to 0 give the furthest quotients.
    Range quotients{0, 0};
    for (const Value divisor :
         {std::max<Value>(builder.min(y), 1), std::min<Value>(builder.max(y), -1)}) {
        if (divisor < builder.min(y) || divisor > builder.max(y)) continue;
        quotients = {std::min({quotients.first, least / divisor, most / divisor}),
                     std::max({quotients.second, least / divisor, most / divisor})};
    }
    const auto within = [&](Range range, bool is_result) {
        if (!is_result) return new_auxiliary(builder, range.first, range.second);
        builder.require_between(result, range.first, range.second);
        return result;
    };
    const View quotient = within(quotients, !gives_remainder);
    const View remainder = within(remainders, gives_remainder);

    builder.implies(x >= 0, remainder >= 0);
    builder.implies(x <= 0, remainder <= 0);
    for (const View divisor : {y, -y}) {
        builder.difference(remainder, 1, divisor, divisor >= 1);
        builder.difference(-remainder, 1, divisor, divisor >= 1);
    }
    if (builder.is_fixed(y)) {
        return post_equal(builder, {{{builder.min(y), quotient}, {1, remainder}, {-1, x}}, 0},
                          always, enforcement.by_values);
    }
    const View multiple = new_auxiliary(builder, least, most);
    builder.implies(x >= 0, multiple >= 0);
    builder.implies(x <= 0, multiple <= 0);
    Product{multiple, quotient, y}.post(builder, {});
    post_equal(builder, {{{1, multiple}, {1, remainder}, {-1, x}}, 0});
}

}  // namespace bt::cp
