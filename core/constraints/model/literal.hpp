// The words of the model and the engine. Every fact is a lower bound on a signed variable, so an
// upper bound is a lower bound on the negation, and a Boolean is a variable from 0 to 1.
#pragma once

#include <bt/constraints/expressions.hpp>
#include <cstdint>

namespace bt::cp {

__extension__ using Wide = __int128;

// Twice the index of a variable, plus 1 for its negation. Variable 0 is always zero.
using Var = std::uint32_t;

// var + offset. Its values, like a variable's, are within `largest_value`.
struct View {
    Var var = 0;
    Value offset = 0;

    constexpr View operator-() const { return {var ^ 1, -offset}; }
    constexpr View operator+(Value shift) const { return {var, offset + shift}; }
    constexpr View operator-(Value shift) const { return {var, offset - shift}; }
    bool operator==(const View&) const = default;
};

constexpr View constant(Value value) { return {0, value}; }
constexpr View view_of(Int x) { return {x.id, x.offset}; }
template <class List>
std::vector<View> views_of(const List& list) {
    std::vector<View> views;
    views.reserve(list.size());
    for (const Int x : list) views.push_back(view_of(x));
    return views;
}
inline std::vector<View> each_variable(std::size_t count) {
    std::vector<View> views(count);
    for (Var index = 0; index < count; ++index) views[index] = {2 * index};
    return views;
}
// x, with views[i] in the place of variable i.
inline View substituted(View x, std::span<const View> views) {
    return ((x.var & 1) != 0 ? -views[x.var >> 1] : views[x.var >> 1]) + x.offset;
}

// var >= bound
struct Literal {
    Var var = 0;
    Value bound = 0;

    constexpr Literal operator~() const { return {var ^ 1, 1 - bound}; }
    bool operator==(const Literal&) const = default;
};

inline constexpr Literal always{};
inline constexpr Literal never = ~always;

constexpr Literal operator>=(View x, Value value) { return {x.var, value - x.offset}; }
constexpr Literal operator<=(View x, Value value) { return -x >= -value; }

// That a signed variable whose positive form is 0 or 1 has its greater value.
constexpr Literal truth_of(Var var) { return {var, 1 - Value{var & 1}}; }
// 1 when the literal holds and else 0, if its variable has two values.
constexpr View indicator_of(Literal literal) { return {literal.var, 1 - literal.bound}; }

// Past every value, yet safe to add an offset to.
constexpr Value clamped(Wide value) {
    constexpr Value beyond = largest_value + 1;
    return value > beyond ? beyond : value < -beyond ? -beyond : static_cast<Value>(value);
}

template <class Number>
constexpr Number floor_quotient(Number x, Number y) {
    return x / y - (x % y != 0 && (x < 0) != (y < 0) ? 1 : 0);
}
template <class Number>
constexpr Number ceiling_quotient(Number x, Number y) {
    return -floor_quotient<Number>(-x, y);
}
template <class Number>
constexpr Number magnitude(Number x) {
    return x < 0 ? -x : x;
}

// Without an instruction that old processors lack, std::popcount is a call.
constexpr int count_bits(std::uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return static_cast<int>(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

// coefficient * var. In a normal form the coefficient is above 0.
struct Term {
    Value coefficient;
    Var var;
};

}  // namespace bt::cp
