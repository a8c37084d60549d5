// The second stage of presolve, for searches that want one solution or one best solution. A
// *reduction* may take variables out of the model, and postsolve gives them values again. So two
// solutions may become one, but each gain that was possible still is.
//
// A reduction never takes out the gain, or a variable that a phase or a hint names. Any solution
// before it is also one after it, on the variables that are left.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

#include "constraints/presolve/presolved_model.hpp"

namespace bt::cp {

// One in each file. Each returns how often it fired.
std::size_t normalise(PresolvedModel& model);
std::size_t drop_fixed_variables(PresolvedModel& model);
std::size_t tabulate_functions(PresolvedModel& model);
std::size_t merge_duplicates(PresolvedModel& model);
std::size_t equate_equivalent_booleans(PresolvedModel& model);
std::size_t join_cases(PresolvedModel& model);
std::size_t encode_two_values(PresolvedModel& model);
std::size_t find_encodings(PresolvedModel& model);
std::size_t substitute_affine_variables(PresolvedModel& model);
std::size_t drop_unused_definitions(PresolvedModel& model);
std::size_t weaken_reifications(PresolvedModel& model);
std::size_t subsume_clauses(PresolvedModel& model);
std::size_t eliminate_booleans(PresolvedModel& model);
std::size_t merge_cliques(PresolvedModel& model);

struct Reduction {
    std::string_view name;
    std::size_t (*apply)(PresolvedModel&);
};

inline constexpr auto reductions = std::to_array<Reduction>({
    {"normal forms", normalise},
    {"functions of one variable", tabulate_functions},
    {"duplicates", merge_duplicates},
    {"equivalent Booleans", equate_equivalent_booleans},
    {"cases", join_cases},
    {"two values", encode_two_values},
    {"encodings", find_encodings},
    {"affine variables", substitute_affine_variables},
    {"unused definitions", drop_unused_definitions},
    {"half reification", weaken_reifications},
    {"subsumption", subsume_clauses},
    {"variable elimination", eliminate_booleans},
    {"cliques", merge_cliques},
    {"fixed variables", drop_fixed_variables},
});

// Applies these rules in rounds. The result is how often those that simplify a search have fired.
std::size_t reduce(PresolvedModel& model, std::span<const Reduction> rules = reductions);

}  // namespace bt::cp
