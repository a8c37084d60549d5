// The predicates that a FlatZinc file may use. To add one, add a line to one of these tables.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "call.hpp"

namespace flatzinc {

// It also serves its name with _reif or _imp, and a Boolean as one more argument.
struct Predicate {
    std::string_view name;
    std::size_t arity;
    void (*post)(Call& call);
    bool may_take_result =
        false;  // that form may also go without a suffix, as in bool_and(a, b, r)
};

std::span<const Predicate> integer_predicates();
std::span<const Predicate> boolean_predicates();
std::span<const Predicate> set_predicates();
std::span<const Predicate> float_predicates();
std::span<const Predicate> global_predicates();

// The position that an index from 1 stands for, counting from 0. It is in the array even if the
// index is not, and whether the index is becomes a part of the call.
Int position_in_array(Call& call, Int index, std::size_t length);

}  // namespace flatzinc
