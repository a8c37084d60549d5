// x = quotient * y + remainder, where the remainder is smaller than y and has the sign of x.
#include <algorithm>
#include <array>

#include "constraints/propagators/arithmetic/linear.hpp"
#include "constraints/propagators/kinds.hpp"

namespace bt::cp {

void post_division(Builder& builder, const Posting& posting) {
    const View x = posting.terms[1];
    const View y = posting.terms[2];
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
    const auto within = [&](Range range, Constraint::Kind kind) {
        if (posting.kind != kind) return new_auxiliary(builder, range.first, range.second);
        builder.require_between(posting.terms[0], range.first, range.second);
        return posting.terms[0];
    };
    const View quotient = within(quotients, Constraint::Kind::quotient);
    const View remainder = within(remainders, Constraint::Kind::remainder);

    builder.implies(x >= 0, remainder >= 0);
    builder.implies(x <= 0, remainder <= 0);
    for (const View divisor : {y, -y}) {
        builder.difference(remainder, 1, divisor, divisor >= 1);
        builder.difference(-remainder, 1, divisor, divisor >= 1);
    }
    if (builder.is_fixed(y)) {
        return post_equal(builder, {{{builder.min(y), quotient}, {1, remainder}, {-1, x}}, 0},
                          always, posting.by_values);
    }
    const View multiple = new_auxiliary(builder, least, most);
    builder.implies(x >= 0, multiple >= 0);
    builder.implies(x <= 0, multiple <= 0);
    const std::array terms{multiple, quotient, y};
    post_product(builder, {Constraint::Kind::product, terms, {}});
    post_equal(builder, {{{1, multiple}, {1, remainder}, {-1, x}}, 0});
}

}  // namespace bt::cp
