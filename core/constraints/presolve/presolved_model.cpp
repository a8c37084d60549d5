#include "constraints/presolve/presolved_model.hpp"

#include <bt/stop.hpp>
#include <ranges>
#include <utility>

namespace bt::cp {

PresolvedModel::PresolvedModel(Formulation stated)
    : Formulation(std::move(stated)), images_(each_variable(domains.size())) {}

void PresolvedModel::substitute(std::vector<View> views, std::vector<Range> new_domains) {
    const auto replace = [&](View& x) { x = substituted(x, views); };
    for (std::size_t done = 0; Statement & statement : statements) {
        if (++done % 4096 == 0) throw_if_stopped();
        for_each_term(statement.kind, replace);
        Literal& condition = statement.enforcement.condition;
        condition = substituted({condition.var}, views) >= condition.bound;
    }
    if (gain) replace(*gain);
    for (std::vector<View>* list : {&decisions, &auxiliaries, &shown, &images_})
        for_each_term(*list, replace);
    for_each_term(phases, replace);
    for_each_term(hints, replace);
    for_each_term(known_solutions, replace);
    domains = std::move(new_domains);
    add_postsolve_step(
        [views = std::move(views)](Assignment& values) { values = Valuation(values)[views]; });
}

void PresolvedModel::take_out(Var var) {
    domains[var >> 1].second = domains[var >> 1].first;
    for (std::vector<VariableValue>& solution : known_solutions)
        std::erase_if(solution,
                      [&](VariableValue own) { return own.variable.var >> 1 == var >> 1; });
}

Assignment PresolvedModel::postsolve(Assignment solution) const {
    for (const PostsolveStep& step : std::views::reverse(postsolve_stack_)) step(solution);
    return solution;
}

}  // namespace bt::cp
