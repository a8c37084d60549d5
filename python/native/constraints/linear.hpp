#pragma once

#include <bt/constraints/expressions.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace bt::python {

using cp::Value;
using AtomId = std::uint32_t;
__extension__ using Wide = __int128;

// Throws bt::InputError unless it fits.
Value narrowed(Wide number);

struct Term {
    Value coefficient;
    AtomId atom;
};

// A constant plus multiples of atoms. It never changes, but sums that begin alike share their
// terms: the longest appends in place, so adding n terms one at a time copies none of them n times.
class Linear {
public:
    explicit Linear(Value constant = 0) : constant_(constant) {}
    static Linear of_atom(AtomId atom);

    Value constant() const { return constant_; }
    bool is_constant() const { return size_ == 0; }
    // Until the next sum is made.
    std::span<const Term> terms() const { return {size_ == 0 ? nullptr : terms_->data(), size_}; }

    Linear plus(const Linear& other, Value factor = 1) const;
    Linear times(Value factor) const { return Linear().plus(*this, factor); }
    Linear negation() const { return Linear(1).plus(*this, -1); }  // of a condition

private:
    void merge_repeated_atoms();

    std::shared_ptr<std::vector<Term>> terms_;
    std::size_t size_ = 0;
    std::size_t size_when_merged_ = 0;
    Value constant_;
};

}  // namespace bt::python
