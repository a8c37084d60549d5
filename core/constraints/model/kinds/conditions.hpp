// The kinds of constraint whose `post` heeds a condition. Most of them have a negation.
#pragma once

#include <algorithm>
#include <compare>
#include <vector>

#include "constraints/model/checked.hpp"
#include "constraints/model/kinds/valuation.hpp"

namespace bt::cp {

// The sum of the addends, against the limit.
struct Comparison {
    struct Addend {
        Value coefficient;
        View x;
    };
    std::vector<Addend> addends;
    Relation relation;
    Value limit;

    const char* name() const {
        return relation == Relation::at_most ? "an inequality"
               : relation == Relation::equal ? "an equation"
                                             : "a disequation";
    }
    bool holds(const Valuation& value) const {
        // The sum may wrap on its way, so the wraps are counted.
        Wide sum = 0;
        Value wraps = 0;
        for (const auto& [coefficient, x] : addends) {
            const Wide term = Wide{coefficient} * value[x];
            if (__builtin_add_overflow(sum, term, &sum)) wraps += term > 0 ? 1 : -1;
        }
        const std::strong_ordering order = wraps != 0 ? wraps <=> 0 : sum <=> Wide{limit};
        return relation == Relation::at_most ? std::is_lteq(order)
                                             : std::is_eq(order) == (relation == Relation::equal);
    }
    void negate() {
        if (relation != Relation::at_most) {
            relation = relation == Relation::equal ? Relation::not_equal : Relation::equal;
            return;
        }
        limit = checked_difference(-1, limit);
        for (Addend& addend : addends)
            addend.coefficient = checked_difference(0, addend.coefficient);
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

// One of the Booleans is true, or all are.
struct AnyOrAll {
    static constexpr bool has_unordered_lists = true;
    std::vector<View> booleans;
    bool is_any;

    const char* name() const { return is_any ? "any_of" : "all_of"; }
    bool holds(const Valuation& value) const {
        const auto is_true = [&](View b) { return value[b] == 1; };
        return is_any ? std::ranges::any_of(booleans, is_true)
                      : std::ranges::all_of(booleans, is_true);
    }
    void negate() {
        is_any = !is_any;
        for (View& b : booleans) b = -b + 1;
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct AtMostOne {
    static constexpr bool heeds_condition = true, has_unordered_lists = true;
    std::vector<View> booleans;
    bool needs_one;

    const char* name() const { return needs_one ? "exactly_one" : "at_most_one"; }
    bool holds(const Valuation& value) const {
        const auto count = std::ranges::count(value[booleans], 1);
        return count == 1 || (count == 0 && !needs_one);
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

// An odd number of the Booleans are true.
struct Parity {
    static constexpr bool has_unordered_lists = true;
    std::vector<View> booleans;

    const char* name() const { return "odd_number_of"; }
    bool holds(const Valuation& value) const {
        return std::ranges::count(value[booleans], 1) % 2 != 0;
    }
    void negate() { booleans.push_back(constant(1)); }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct InSet {
    View x;
    std::vector<Range> ranges;  // in order, and apart
    bool is_inside;             // or else x is outside them

    const char* name() const { return is_inside ? "member" : "not member"; }
    bool holds(const Valuation& value) const {
        return is_inside == std::ranges::any_of(ranges, [&](Range range) {
                   return range.first <= value[x] && value[x] <= range.second;
               });
    }
    void negate() { is_inside = !is_inside; }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

}  // namespace bt::cp
