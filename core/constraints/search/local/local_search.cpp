#include "constraints/search/local/local_search.hpp"

#include <utility>

namespace bt::cp {

LocalSearch::LocalSearch(const CompiledModel& model, const bt_search_setup& setup)
    : LearningSearch(model, setup, 1 << 20), memory_(solver_.engine().network().memory.account()) {
    if (solver_.is_refuted()) return;
    std::size_t terms = model.model_vars();
    for (const Statement& statement : model.presolved().statements)
        for_each_term(statement.kind, [&](View) { ++terms; });
    memory_.resize(80 * terms);
    constexpr Value real_bound = Value{1} << 30;
    for (const Phase& phase : model.whole().phases()) {
        for (const View x : phase.variables) {
            const Value least = solver_.engine().min(x);
            defaults_.push_back({x, x == gain_ ? largest_value : least < -real_bound ? 0 : least});
        }
    }
}

LearningSearch::Event LocalSearch::search(const Effort& limit, Gain& /*ceiling*/) {
    if (std::exchange(is_at_solution_, false)) solver_.close_subproblem();
    if (!has_given_up_ && gain_ && has_incumbent() && adopted_ < solver_.phases().best(*gain_)) {
        adopted_ = solver_.phases().best(*gain_);
        adopt_incumbent();
    }
    while (!has_given_up_ && !is_at_solution_ && !is_out_of(limit)) {
        solver_.count_node();
        step();
    }
    return is_at_solution_ ? Event::solution : has_given_up_ ? Event::refuted : Event::paused;
}

std::optional<Gain> LocalSearch::propose(std::span<const VariableValue> values, Fit fit,
                                         Gain least) {
    constexpr std::uint64_t own_work_for_each_of_the_engine = 20;
    const Engine& engine = solver_.engine();
    const std::uint64_t first_work = engine.work();
    std::optional<Gain> gain;
    was_proposal_kept_ = complete(values, Fit::exact, least);
    if (was_proposal_kept_ || (fit == Fit::near && complete(values, fit, least))) {
        gain = gain_ ? engine.min(*gain_) : 0;
        is_at_solution_ = !gain_ || gain > level();
        if (is_at_solution_) adopted_ = gain;
        if (!is_at_solution_) solver_.close_subproblem();
    }
    next_proposal_ = first_work + own_work_for_each_of_the_engine * (engine.work() - first_work);
    return gain;
}

// It leaves a subproblem open.
bool LocalSearch::open_with(std::span<const VariableValue> values, Gain least) {
    std::vector<Literal> literals{gain_ ? *gain_ >= least : always};
    for (const auto& [x, value] : values) literals.insert(literals.end(), {x >= value, x <= value});
    charge(10 * values.size());
    solver_.open_subproblem();
    return solver_.restrict_to(literals);
}

bool LocalSearch::is_possible(std::span<const VariableValue> values) {
    throw_if_stopped();
    const bool holds = open_with(values, -largest_value);
    solver_.close_subproblem();
    return holds;
}

// If it succeeds, the solver is left at the solution.
bool LocalSearch::complete(std::span<const VariableValue> values, Fit fit, Gain least) {
    constexpr std::uint64_t most_conflicts = 200;
    if (open_with(values.first(fit == Fit::exact ? values.size() : 0), least)) {
        std::vector<VariableValue> wishes(values.begin(), values.end());
        wishes.insert(wishes.end(), defaults_.begin(), defaults_.end());
        charge(wishes.size());
        solver_.set_hints(std::move(wishes));
        const std::uint64_t conflicts = most_conflicts + (fit == Fit::near ? values.size() : 0);
        const Effort limit{UINT64_MAX, UINT64_MAX, solver_.effort().conflicts + conflicts};
        if (solver_.run({BranchingMode::Order::near_hints}, limit) == Event::solution) return true;
    }
    solver_.close_subproblem();
    return false;
}

}  // namespace bt::cp
