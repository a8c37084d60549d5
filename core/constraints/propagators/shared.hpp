// The parts that one kind of constraint borrows from another.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "constraints/engine/store.hpp"
#include "constraints/propagators/posting.hpp"

namespace bt::cp {

// If the condition holds, x = y. They are not views of one variable.
void post_same(Builder& builder, View x, View y, Literal condition);
// The result is values[index], and the index is within them.
void post_constant_element(Builder& builder, View result, View index,
                           std::span<const Value> values);
// There is at least one variable, and the rows follow one another.
void post_rows(Builder& builder, std::span<const View> variables, std::span<const Value> rows);
// For the relaxation of a table. No variable is fixed or repeated, and each value is in some row.
void add_rows_of_table(Builder& builder, std::span<const View> variables,
                       std::span<const std::vector<Value>> columns);
// The same for an element whose index is within its items.
void add_rows_of_element(Builder& builder, const Element& element);

// These throw bt::InputError for a value past `largest_value`.
void require_exact(const Builder& builder, View x);
View new_auxiliary(Builder& builder, Wide min, Wide max);

// No two of those that are not fixed are views of one variable.
bool are_distinct(const Builder& builder, std::span<const View> views);

// The places of the bits of a word, for a loop.
class Bits {
public:
    explicit Bits(std::uint64_t word) : word_(word) {}

    Bits begin() const { return *this; }
    static Bits end() { return Bits(0); }
    unsigned operator*() const { return static_cast<unsigned>(std::countr_zero(word_)); }
    void operator++() { word_ &= word_ - 1; }
    bool operator==(const Bits&) const = default;

private:
    std::uint64_t word_;
};

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }
constexpr std::uint64_t bit_at(std::size_t place) { return std::uint64_t{1} << place % 64; }

}  // namespace bt::cp
