#pragma once

#include <atomic>
#include <bt/constraints/model.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "python/native/constraints/atoms.hpp"
#include "python/native/constraints/expression_type.hpp"
#include "python/native/constraints/translation.hpp"

namespace bt::python {

// Of the constraints that rule out values for which an objective's division or index fails.
inline constexpr std::string_view objective_label = "the objective has a value";

// What a btsolve.Model holds.
struct ConstraintModel {
    explicit ConstraintModel(std::uint64_t identity) : atoms(std::make_shared<Atoms>()) {
        atoms->identity = identity;
    }
    explicit ConstraintModel(std::shared_ptr<Atoms> unpickled) : atoms(std::move(unpickled)) {}
    ConstraintModel(const ConstraintModel& other)
        : atoms(other.atoms),
          model(other.model),
          translation(other.translation, model),
          variables(other.variables),
          objective_rules_out_values(other.objective_rules_out_values) {}
    ConstraintModel& operator=(const ConstraintModel&) = delete;

    std::shared_ptr<Atoms> atoms;
    cp::Model model;
    Translation translation{*atoms, model};
    std::vector<std::optional<cp::Int>>
        variables;  // those that the user declared, here or in a copy
    bool objective_rules_out_values = false;
    // Searches read `model` without the interpreter lock, so it must not change while there is one.
    std::atomic<int> searches = 0;
};

using SharedModel = std::shared_ptr<ConstraintModel>;

// Call it after any Python code that the arguments run, since that lets other threads in.
cp::Model& unsearched(ConstraintModel& self);

Linear linear_in(const ConstraintModel& self, Expression expression);
std::vector<Linear> linears_in(const ConstraintModel& self, py::handle items);
std::vector<Value> constants_of(py::handle items);
cp::Ints variables_of(ConstraintModel& self, const std::vector<Linear>& linears,
                      std::vector<cp::Bool>& defined);

}  // namespace bt::python
