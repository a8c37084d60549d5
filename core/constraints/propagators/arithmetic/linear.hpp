#pragma once

#include <initializer_list>
#include <utility>
#include <vector>

#include "constraints/engine/builder.hpp"

namespace bt::cp {

// A sum of terms, to be compared with a limit. What could overflow throws bt::InputError.
struct Linear {
    Linear() = default;
    Linear(std::initializer_list<std::pair<Value, View>> addends, Wide its_limit);

    void add(Value coefficient, View x);
    // Afterwards no variable is fixed or repeated, and each coefficient is above 0.
    void normalize(const Builder& builder);
    // Divides a normal form by its common factor, and rounds the limit down. True if that is exact.
    bool reduce();
    // Both sides of a normal form, negated.
    Linear negated() const;

    Wide min(const Builder& builder) const;
    Wide max(const Builder& builder) const;
    bool is_difference() const {
        return terms.size() == 2 && terms[0].coefficient == 1 && terms[1].coefficient == 1;
    }

    std::vector<Term> terms;
    Wide limit = 0;
};

// Each holds if the condition does.
void post_at_most(Builder& builder, Linear linear, Literal condition = always);
void post_equal(Builder& builder, Linear linear, Literal condition = always,
                bool by_values = false);
void post_not_equal(Builder& builder, Linear linear, Literal condition = always);
// The row of a normal form, for the relaxation alone.
void add_inequality_row(Builder& builder, const Linear& linear, Literal condition);

// The propagator of a normal form that is neither sure to hold nor sure to fail.
void add_at_most(Builder& builder, Linear linear, Literal condition);
// Beside the two inequalities of an equation in normal form, if its domains are wide.
void add_divisibility(Builder& builder, const Linear& linear, Literal condition);

}  // namespace bt::cp
