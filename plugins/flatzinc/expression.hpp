// What a FlatZinc expression stands for.
#pragma once

#include <bt/constraints/expressions.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace flatzinc {

using bt::cp::Bool;
using bt::cp::Int;
using bt::cp::Ints;
using bt::cp::Range;
using bt::cp::Value;

using RealRange = std::pair<double, double>;

inline bool is_constant(Int x) { return x.id < 2; }

// A constant, or a variable that is one Boolean for each value that it may hold.
struct Set {
    static constexpr std::size_t most_values = 1'000'000;  // in one that is taken apart

    std::vector<Range> ranges;  // of what it may hold, in order and apart
    std::vector<Value> values;  // the same, listed; a constant has none
    std::vector<Bool> holds;    // by the position in `values`

    bool is_variable() const { return !holds.empty(); }
    bool may_hold(Value value) const;
    Bool contains(Value value) const;
};

// Puts ranges in order and apart.
void normalise(std::vector<Range>& ranges);
// Throws bt::InputError if there are more than Set::most_values.
std::vector<Value> values_in(std::span<const Range> ranges);

struct Expression {
    enum class Kind : std::uint8_t { integer, boolean, real, set, string, array, annotation };

    Kind kind;
    // An integer or a Boolean is Int(count, at). A real has its bits in `at`, or is variable number
    // `count` of `Floats`, from 1. The rest lie at `at` in `Expressions`: an annotation is its
    // name, as a string, and then its arguments.
    std::uint32_t count;
    std::int64_t at;

    Int variable() const { return {count, at}; }
};

// The parts of the expressions that are in use.
struct Expressions {
    std::vector<Expression> items;
    std::vector<Set> sets;
    std::vector<std::string> strings;

    std::span<const Expression> items_of(Expression e) const {
        return std::span(items).subspan(static_cast<std::size_t>(e.at), e.count);
    }
    const Set& set_of(Expression e) const { return sets[static_cast<std::size_t>(e.at)]; }
    const std::string& string_of(Expression e) const {
        return strings[static_cast<std::size_t>(e.at)];
    }
};

}  // namespace flatzinc
