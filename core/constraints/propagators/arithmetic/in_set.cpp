// A variable is in a set of values, or outside it, if a condition holds.
#include <algorithm>
#include <vector>

#include "constraints/propagators/shared.hpp"

namespace bt::cp {
namespace {

// The ranges of `inside` and `outside` share the variable's bounds between them.
void post_inside(Builder& builder, View x, const std::vector<Range>& inside,
                 const std::vector<Range>& outside, Literal condition) {
    constexpr Value most_values = 256;
    if (builder.is_false(condition)) return;
    if (builder.is_true(condition)) return builder.exclude(x, outside);
    if (inside.empty()) return builder.require(~condition);
    const bool by_values = builder.width(x) <= most_values && inside.size() > 1;
    const Range hull{inside.front().first, inside.back().second};
    for (const auto& [first, last] : outside) {
        if (by_values && first > hull.first && last < hull.second) {
            for (Value value = first; value <= last; ++value)
                builder.implies(condition, ~builder.equals(x, value));
        } else {
            builder.clause({~condition, x <= first - 1, x >= last + 1});
        }
    }
    if (!by_values) return;
    std::vector<Literal> supports{~condition};
    for (const auto& [first, last] : inside) {
        for (Value value = first; value <= last; ++value)
            supports.push_back(builder.equals(x, value));
    }
    builder.clause(std::move(supports));
}

bool is_one_value(const std::vector<Range>& ranges) {
    return ranges.size() == 1 && ranges[0].first == ranges[0].second;
}

}  // namespace

void InSet::post(Builder& builder, const Enforcement& enforcement) const {
    const View own{x.var};
    const Wide offset = x.offset;
    std::vector<Range> inside;
    std::vector<Range> outside;
    Value next = builder.min(own);
    for (const Range& range : ranges) {
        const Value first = std::max(clamped(range.first - offset), next);
        const Value last = std::min(clamped(range.second - offset), builder.max(own));
        if (first > last) continue;
        if (first > next) outside.emplace_back(next, first - 1);
        inside.emplace_back(first, last);
        next = last + 1;
    }
    if (next <= builder.max(own)) outside.emplace_back(next, builder.max(own));
    if (!is_inside) std::swap(inside, outside);

    const Literal condition = enforcement.condition;
    const bool is_open = !builder.is_true(condition) && !builder.is_false(condition);
    if (is_open && is_one_value(inside)) {
        if (enforcement.is_reified) return builder.define_equality(own, inside[0].first, condition);
        return builder.implies(condition, builder.equals(own, inside[0].first));
    }
    if (is_open && is_one_value(outside)) {
        if (enforcement.is_reified)
            return builder.define_equality(own, outside[0].first, ~condition);
        return builder.implies(condition, ~builder.equals(own, outside[0].first));
    }
    post_inside(builder, own, inside, outside, condition);
    if (enforcement.is_reified) post_inside(builder, own, outside, inside, ~condition);
}

}  // namespace bt::cp
