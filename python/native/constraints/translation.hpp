// Puts atoms into a model of the constraint library, each once, when a constraint first needs it.
#pragma once

#include <bt/constraints/model.hpp>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "python/native/constraints/atoms.hpp"

namespace bt::python {

class Translation {
public:
    Translation(const Atoms& atoms, cp::Model& model) : atoms_(atoms), model_(model) {}
    // Into a copy of the other's model.
    Translation(const Translation& other, cp::Model& model)
        : atoms_(other.atoms_),
          model_(model),
          done_(other.done_),
          comparisons_(other.comparisons_) {}

    void declare(AtomId atom, cp::Int variable, cp::Range domain);

    void require(const Linear& condition, std::string_view label);

    // The result is that of the sum only where the conditions that this adds to `defined` hold.
    // Elsewhere it has some other value, so making it rules out no solution.
    cp::Sum sum_of(const Linear& linear, std::vector<cp::Bool>& defined);
    cp::Int variable_of(const Linear& linear, std::vector<cp::Bool>& defined);
    cp::Bool truth_of(const Linear& condition);
    // Of a sum that has been translated, and cut off at the largest value of a variable.
    cp::Range range_of(const Linear& linear) const;

private:
    struct Translated {
        cp::Int value;
        cp::Range range;  // it holds every value, and may hold more
        std::optional<cp::Bool> defined{};
    };

    bool is_translated(AtomId id) const { return id < done_.size() && done_[id]; }
    void translate_atoms_of(const Linear& linear);
    Translated translate_once(const Atom& atom);
    Translated translate(const Atom& atom);
    Translated division(const Atom& atom, std::vector<cp::Bool>& defined);
    Translated element(const Atom& atom, std::vector<cp::Bool>& defined);
    Translated function(const Atom& atom, std::vector<cp::Bool>& defined);
    cp::Constraint constraint_of(const Atom& atom, std::vector<cp::Bool>& defined,
                                 bool needs_negation);

    std::vector<Linear> parts_of(const Linear& condition, Operation joint) const;
    std::optional<cp::Constraint> as_constraint(const Linear& condition);
    void require_any(const std::vector<Linear>& conditions, std::string_view label);

    const Atoms& atoms_;
    cp::Model& model_;
    std::vector<std::optional<Translated>> done_;
    // Of one atom with a number: by the operation, the atom, its coefficient and the constant.
    std::map<std::tuple<Operation, AtomId, Value, Value>, Translated> comparisons_;
};

}  // namespace bt::python
