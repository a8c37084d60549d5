// Presolve: a model goes in, and a simpler one with the same solutions comes out.
#pragma once

#include <array>
#include <span>

#include "constraints/presolve/presolved_model.hpp"

namespace bt::cp {

// The rules, one in each file. A rule must keep every solution, since a run may count them.
void merge_aliases(PresolvedModel& model);
void share_times(PresolvedModel& model);
void refute_by_congruence(PresolvedModel& model);

using PresolveRule = void (*)(PresolvedModel&);
inline constexpr auto presolve_rules =
    std::to_array<PresolveRule>({merge_aliases, share_times, refute_by_congruence});

// This only adds what follows, and only for clause learning, so it moves no path of a checkpoint.
void find_squares(const Formulation& model, std::vector<Statement>& implied);

// Applies each rule once, in order. The domains are finite.
inline PresolvedModel presolve(Formulation stated,
                               std::span<const PresolveRule> rules = presolve_rules) {
    PresolvedModel model(std::move(stated));
    for (const PresolveRule rule : rules) rule(model);
    return model;
}

}  // namespace bt::cp
