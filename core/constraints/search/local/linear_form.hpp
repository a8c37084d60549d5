// The linear and Boolean kinds of constraint in one form, for searches that read a model's shape.
#pragma once

#include <functional>
#include <vector>

#include "constraints/engine/store.hpp"

namespace bt::cp {

// If the condition holds, the sum stands in this relation to the limit. No variable is fixed at the
// root, and each coefficient is above 0.
struct LinearForm {
    std::vector<Term> terms;
    Relation relation = Relation::at_most;
    Value limit = 0;
    Literal condition = always;

    Range range_in(const Store& root) const;
    // Of both sides.
    void change_signs();
    // It says that exactly one of its variables, each of which has two values, has the greater.
    bool is_exactly_one(const Store& root) const;
};

using FormVisitor = std::function<void(const LinearForm&)>;

// The forms that together say what the statement says, but for those that always hold. False if it
// has no such forms, or if their sums might not fit in a Value.
bool for_each_form(const Statement& statement, const Store& root, const FormVisitor& visit);

// Inequalities that the statement implies. An equation gives two, and a maximum one for each item.
void for_each_inequality(const Statement& statement, const Store& root, const FormVisitor& visit);

}  // namespace bt::cp
