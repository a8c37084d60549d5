// A model that takes some thousands of conflicts to prove.
#pragma once

#include <string>

#include "support/test.hpp"

namespace flatzinc_test {

// The shortest Golomb rulers with 8 and 9 marks are 34 and 44 long (OEIS A003022).
inline std::string golomb_ruler(int marks) {
    using support::cat;
    std::string variables;
    std::string constraints;
    std::string distances;
    for (int mark = 0; mark < marks; ++mark) {
        const std::string name = cat("m", std::to_string(mark));
        variables += cat("var 0..", mark == 0 ? "0" : "80", ": ", name, " :: output_var;\n");
        for (int before = 0; before < mark; ++before) {
            const std::string other = cat("m", std::to_string(before));
            variables += cat("var 1..80: ", name, other, ";\n");
            constraints += cat("constraint int_plus(", other, ",", name, other, ",", name, ");\n");
            distances += cat(distances.empty() ? "" : ",", name, other);
        }
    }
    return cat(variables, constraints, "constraint fzn_all_different_int([", distances,
               "]);\nsolve minimize m", std::to_string(marks - 1), ";\n");
}

}  // namespace flatzinc_test
