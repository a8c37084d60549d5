// Arithmetic on a model's numbers, which throws where it would wrap.
#pragma once

#include <bt/constraints/expressions.hpp>
#include <bt/errors.hpp>

namespace bt::cp {

[[noreturn]] inline void throw_overflow() {
    throw InputError("a number in this expression does not fit in 64 bits");
}

inline Value checked_sum(Value x, Value y) {
    Value result = 0;
    if (__builtin_add_overflow(x, y, &result)) throw_overflow();
    return result;
}

inline Value checked_difference(Value x, Value y) {
    Value result = 0;
    if (__builtin_sub_overflow(x, y, &result)) throw_overflow();
    return result;
}

inline Value checked_product(Value x, Value y) {
    Value result = 0;
    if (__builtin_mul_overflow(x, y, &result)) throw_overflow();
    return result;
}

}  // namespace bt::cp
