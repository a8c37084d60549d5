// The variables of a CP-SAT model, and its literals and expressions, as those of bt.
#pragma once

#include <bt/constraints.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "model_file.hpp"

namespace cp_model {

using bt::cp::Bool;
using bt::cp::Int;
using bt::cp::Ints;
using bt::cp::Range;
using bt::cp::Sum;
using bt::cp::Value;

// A reference r below 0 is the negation of variable -r - 1.
using References = std::span<const std::int32_t>;
using Numbers = std::span<const Value>;
using Expressions = google::protobuf::RepeatedPtrField<proto::Expression>;

template <class Number>
std::span<const Number> span_of(const google::protobuf::RepeatedField<Number>& field) {
    return {field.data(), static_cast<std::size_t>(field.size())};
}

// Of a domain, which lists the first and the last value of each.
std::vector<Range> ranges_of(Numbers domain);
void require_as_many(int count, const char* things, int other_count, const char* other_things);

class Variables {
public:
    Variables(const proto::Model& source, bt::cp::Model& model);

    // Each is declared in turn, before any is used.
    void declare(const proto::Variable& variable);
    const Ints& all() const { return all_; }

    Int integer(std::int32_t reference) const;
    Ints integers(References references) const;
    Bool literal(std::int32_t reference) const;
    std::vector<Bool> literals(References references) const;

    Sum sum(References references, Numbers coefficients, Value constant = 0) const;
    Sum sum(const proto::Expression& expression) const;
    Range bounds(const Sum& sum) const;
    bool can_be_zero(const proto::Expression& expression) const;

    // These add a variable, unless the sum is a constant, or one variable that is shifted or
    // negated.
    Int value_of(const Sum& sum);
    Int value_of(const proto::Expression& expression) { return value_of(sum(expression)); }
    Ints values_of(const Expressions& expressions);

private:
    std::size_t index_of(std::int32_t reference) const;

    const proto::Model& source_;
    bt::cp::Model& model_;
    std::vector<bool> is_result_;  // of a function, so that a search need not choose it
    Ints all_;
    std::vector<Range> bounds_;  // by bt's index of the variable
};

}  // namespace cp_model
