#include "constraints/search/learning/completion.hpp"

#include <bt/stop.hpp>
#include <set>

#include "constraints/model/wording.hpp"
#include "constraints/search/cdcl/restart_schedule.hpp"

namespace bt::cp {
namespace {

constexpr const char* has_no_completion = "no solution has these values";

}  // namespace

Completion::Outcome Completion::complete(std::span<const VariableValue> values,
                                         std::uint64_t most_work) {
    if (model_.plain().failure) return {{}, has_no_completion};
    engine_.start_from(model_.plain().root);
    for (const auto& [stated, value] : values) {
        const View x = model_.presolved().image_of(stated);
        if (!engine_.assign(x, value, [](Explanation&) {}))
            return {{},
                    std::string(has_no_completion) + ": " +
                        variable_name(model_.description(), stated.var >> 1) +
                        " cannot be as given"};
    }
    if (!engine_.propagate()) {
        const Source source = engine_.conflict_source();
        return {{},
                source == no_source
                    ? has_no_completion
                    : statement_name(model_.description(), source) + " does not hold"};
    }
    if (Cursor cursor; !model_.whole().advance(engine_, cursor))
        return {model_.words_of(engine_.bounds()), {}};
    return search(values, most_work);
}

Completion::Outcome Completion::search(std::span<const VariableValue> values,
                                       std::uint64_t most_work) {
    using Event = CdclSolver::Event;
    using Order = BranchingMode::Order;
    constexpr std::uint64_t work_between_looks = 1'000'000;
    std::vector<Literal> assumptions;
    for (const auto& [stated, value] : values) {
        const View x = model_.presolved().image_of(stated);
        assumptions.insert(assumptions.end(), {x >= value, x <= value});
    }
    Event event = Event::paused;
    try {
        if (!solver_) solver_.emplace(model_, never_stopped_, 1);
        solver_->assume(std::move(assumptions));
        const std::uint64_t first_work = solver_->effort().work;
        for (std::uint64_t run = 0;
             event == Event::paused && solver_->effort().work - first_work < most_work; ++run) {
            const std::uint64_t last_conflict = solver_->effort().conflicts + 100 * luby(run / 2);
            solver_->restart();
            while (event == Event::paused && solver_->effort().conflicts < last_conflict) {
                throw_if_stopped();
                event = solver_->run(
                    {run % 2 == 0 ? Order::model : Order::activity},
                    {solver_->effort().work + work_between_looks, UINT64_MAX, last_conflict});
            }
        }
        if (event == Event::assumptions_refuted) return {{}, fault_in_core(values)};
    } catch (...) {
        solver_.reset();
        throw;
    }
    if (event == Event::solution) return {model_.words_of(solver_->engine().bounds()), {}};
    return {{},
            event == Event::paused ? "no solution was found with these values" : has_no_completion};
}

std::string Completion::fault_in_core(std::span<const VariableValue> values) {
    constexpr std::size_t most_named = 8;
    std::set<std::uint32_t> blamed;
    for (const Literal literal : solver_->core()) blamed.insert(literal.var >> 1);
    if (blamed.size() > most_named) return has_no_completion;
    std::string names;
    for (const auto& [stated, value] : values) {
        if (blamed.erase(model_.presolved().image_of(stated).var >> 1) != 0)
            names += (names.empty() ? ": " : ", ") +
                     variable_name(model_.description(), stated.var >> 1);
    }
    return has_no_completion + names + " cannot be as given";
}

}  // namespace bt::cp
