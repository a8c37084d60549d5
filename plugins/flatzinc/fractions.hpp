// The exact numbers that FlatZinc's floats stand for.
#pragma once

#include <bt/decimal.hpp>

#include "expression.hpp"

namespace flatzinc {

struct Fraction {
    Value numerator;
    Value denominator = 1;  // above 0
};

// A decimal is read as it prints. One that fills a float was worked out by MiniZinc, and is read as
// the simple fraction that it is a rounding of: 0.30000000000000004 is 3/10. Where there is none,
// as for a root, this throws bt::InputError.
Fraction fraction_of(double number);

// The numerators over this denominator that lie from `least` to `most`.
Range numerators_between(double least, double most, Value denominator);

// It is cut short if it needs more than 18 digits.
bt::Decimal decimal_of(Fraction fraction);

// These throw bt::InputError if the result is too large.
Value exact_product(Value x, Value y);
Value common_multiple(Value x, Value y);

}  // namespace flatzinc
