// The kinds of constraint that give a result its value.
#pragma once

#include <algorithm>
#include <vector>

#include "constraints/model/kinds/valuation.hpp"

namespace bt::cp {

struct Element {
    static constexpr bool is_function = true, narrows_terms = true;
    View result, index;
    std::vector<View> items;

    const char* name() const { return "an element"; }
    bool holds(const Valuation& value) const {
        return is_position(value[index], items.size()) &&
               value[items[as_index(value[index])]] == value[result];
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Maximum {
    static constexpr bool is_function = true, has_unordered_lists = true;
    View result;
    std::vector<View> items;  // at least one

    const char* name() const { return "a maximum or minimum"; }
    bool holds(const Valuation& value) const {
        return std::ranges::max(value[items]) == value[result];
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Product {
    static constexpr bool is_function = true;
    View result, x, y;

    const char* name() const { return "a product"; }
    bool holds(const Valuation& value) const { return Wide{value[x]} * value[y] == value[result]; }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

// It rounds towards zero.
struct Division {
    static constexpr bool is_function = true;
    View result, x, y;
    bool gives_remainder;  // or else the quotient

    const char* name() const { return gives_remainder ? "a remainder" : "a quotient"; }
    bool holds(const Valuation& value) const {
        return value[y] != 0 &&
               value[result] == (gives_remainder ? value[x] % value[y] : value[x] / value[y]);
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

struct Power {
    static constexpr bool is_function = true;
    View result, base, exponent;

    const char* name() const { return "a power"; }
    bool holds(const Valuation& value) const {
        Value times = value[exponent];
        if (times == 0) return value[result] == 1;
        if (value[base] == 0) return times > 0 && value[result] == 0;
        if (magnitude(value[base]) == 1) return value[result] == (times % 2 == 0 ? 1 : value[base]);
        if (times < 0) return value[result] == 0;
        Wide power = 1;
        for (; times != 0 && magnitude(power) <= INT64_MAX; --times) power *= value[base];
        return power == value[result];
    }
    void post(Builder& builder, const Enforcement& enforcement) const;
};

}  // namespace bt::cp
