// How each kind of constraint is posted, and the parts that one kind borrows from another.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "constraints/engine/store.hpp"
#include "constraints/propagators/posting.hpp"

namespace bt::cp {

void post_linear(Builder& builder, const Posting& posting);
void post_any_or_all(Builder& builder, const Posting& posting);
void post_member(Builder& builder, const Posting& posting);
void post_parity(Builder& builder, const Posting& posting);
void post_element(Builder& builder, const Posting& posting);
void post_maximum(Builder& builder, const Posting& posting);
void post_product(Builder& builder, const Posting& posting);
void post_division(Builder& builder, const Posting& posting);
void post_power(Builder& builder, const Posting& posting);
void post_all_different(Builder& builder, const Posting& posting);
void post_table(Builder& builder, const Posting& posting);
void post_regular(Builder& builder, const Posting& posting);
void post_cumulative(Builder& builder, const Posting& posting);
void post_disjunctive(Builder& builder, const Posting& posting);
void post_circuit(Builder& builder, const Posting& posting);
void post_inverse(Builder& builder, const Posting& posting);
void post_lex(Builder& builder, const Posting& posting);
void post_cardinality(Builder& builder, const Posting& posting);
void post_bin_packing(Builder& builder, const Posting& posting);
void post_no_overlap(Builder& builder, const Posting& posting);
void post_custom(Builder& builder, const Posting& posting);

// If the condition holds, x = y. They are not views of one variable.
void post_same(Builder& builder, View x, View y, Literal condition);
// The result is values[index], and the index is within them.
void post_constant_element(Builder& builder, View result, View index,
                           std::span<const Value> values);
// There is at least one variable, and the rows follow one another.
void post_rows(Builder& builder, std::span<const View> variables, std::span<const Value> rows);

// These throw bt::InputError for a value past `largest_value`.
void require_exact(const Builder& builder, std::span<const View> views);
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

constexpr std::size_t as_index(Value value) { return static_cast<std::size_t>(value); }
constexpr Value as_value(std::size_t index) { return static_cast<Value>(index); }
constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }
constexpr std::uint64_t bit_at(std::size_t place) { return std::uint64_t{1} << place % 64; }

}  // namespace bt::cp
