#pragma once

#include <atomic>
#include <bt/constraints/model.hpp>
#include <vector>

#include "python/native/constraints/atoms.hpp"
#include "python/native/constraints/translation.hpp"

namespace bt::python {

// What a btsolve.Model holds. Its expressions share it.
struct ConstraintModel {
    std::uint64_t identity = 0;  // a solution knows its model by this, even after pickling
    Atoms atoms;
    cp::Model model;
    Translation translation{atoms, model};
    std::vector<cp::Int> variables;  // those that the user declared
    bool objective_rules_out_values = false;
    // Searches read `model` without the interpreter lock, so it must not change while there is one.
    std::atomic<int> searches = 0;
};

}  // namespace bt::python
