#include "constraints/model/assignment.hpp"

#include <algorithm>

#include "constraints/model/statements.hpp"
#include "constraints/model/wording.hpp"

namespace bt::cp {

std::string fault_in(const Assignment& assignment, const Description& description) {
    for (std::size_t index = 0; index < assignment.size(); ++index) {
        const auto [least, most] = description.domains[index];
        if (assignment[index] < std::max(least, -largest_value) ||
            assignment[index] > std::min(most, largest_value))
            return variable_name(description, index) + " is outside its domain";
    }
    const Valuation value(assignment);
    for (const Statement& statement : description.statements) {
        if (!is_met(statement, value))
            return statement_name(description, statement.source) + " does not hold";
    }
    for (std::size_t place = 0; place < description.assumptions.size(); ++place) {
        if (value[view_of(description.assumptions[place])] < 1)
            return "assumption " + std::to_string(place + 1) + " does not hold";
    }
    return {};
}

}  // namespace bt::cp
