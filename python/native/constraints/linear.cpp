#include "python/native/constraints/linear.hpp"

#include <algorithm>
#include <bt/errors.hpp>

namespace bt::python {

Value narrowed(Wide number) {
    if (number > INT64_MAX || number < -INT64_MAX)
        throw InputError("a number in this expression is past 63 bits");
    return static_cast<Value>(number);
}

Linear Linear::of_atom(AtomId atom) {
    Linear linear;
    linear.terms_ = std::make_shared<std::vector<Term>>(1, Term{1, atom});
    linear.size_ = 1;
    return linear;
}

Linear Linear::plus(const Linear& other, Value factor) const {
    if (factor == 1 && other.size_ > size_) return other.plus(*this);
    Linear sum = *this;
    sum.constant_ = narrowed(constant_ + Wide{other.constant_} * factor);
    if (other.is_constant()) return sum;
    // A lone term is copied, so that a variable does not keep a long sum alive.
    if (size_ < 2 || size_ != terms_->size() || terms_ == other.terms_) {
        sum.terms_ = std::make_shared<std::vector<Term>>();
        sum.terms_->reserve(size_ + other.size_);
        sum.terms_->assign(terms().begin(), terms().end());
    }
    for (const Term& term : other.terms())
        sum.terms_->push_back({narrowed(Wide{term.coefficient} * factor), term.atom});
    sum.size_ = sum.terms_->size();
    // Without this, a recurrence such as a, b = b, a + b would grow exponentially.
    sum.size_when_merged_ = std::max(size_when_merged_, other.size_when_merged_);
    if (sum.size_ > 2 * sum.size_when_merged_ + 64) sum.merge_repeated_atoms();
    return sum;
}

void Linear::merge_repeated_atoms() {
    std::vector<Term> sorted(terms().begin(), terms().end());
    std::ranges::sort(sorted, {}, &Term::atom);
    auto merged = std::make_shared<std::vector<Term>>();
    for (const Term& term : sorted) {
        if (merged->empty() || merged->back().atom != term.atom) merged->push_back({0, term.atom});
        merged->back().coefficient = narrowed(Wide{merged->back().coefficient} + term.coefficient);
    }
    size_ = size_when_merged_ = merged->size();
    terms_ = std::move(merged);
}

}  // namespace bt::python
