#pragma once

#include <bt/constraints/custom.hpp>
#include <memory>
#include <span>

#include "constraints/engine/builder.hpp"

namespace bt::cp {

// One constraint of a model, as it is given to the builder. Its terms may be constants, negated,
// shifted or repeated. These kinds are also read by the model, and the rest only by their own file:
//
//   at_most, equal, not_equal   the sum of numbers[i] * terms[i], against numbers.back()
//   any, all, parity            each term is 0 or 1; parity asks for an odd number of ones
//   member, not_member          terms[0]; numbers are the ends of ranges, in order and apart
//   element                     the result, an index that counts from 0, and the array
//   maximum                     the result, and the items
//   product, quotient,
//   remainder, power            the result, and the two operands
//   custom                      the constraint's own variables, in its order
struct Posting {
    Constraint::Kind kind;
    std::span<const View> terms;
    std::span<const Value> numbers;
    // For a kind that has a negation: it holds if the condition does, and if `is_reified`, only
    // then.
    Literal condition = always;
    bool is_reified = false;
    bool by_values = false;
    std::shared_ptr<const CustomConstraint> custom = nullptr;
};

// Adds its propagators, clauses and rows. It throws Contradiction if the constraint cannot hold,
// and bt::InputError if it cannot be solved exactly.
void post(Builder& builder, const Posting& posting);

// Call it last. It finds what the flattening of a model hid, such as variables that all differ.
void post_implied(Builder& builder);

}  // namespace bt::cp
