#include "constraints/search/learning/completion.hpp"

#include <algorithm>
#include <set>

#include "constraints/model/wording.hpp"

namespace bt::cp {
namespace {

constexpr const char* has_no_completion = "no solution has these values";

}  // namespace

Completion::Outcome Completion::complete(std::span<const VariableValue> values,
                                         std::uint64_t most_work) {
    if (std::string fault = propagate(values); !fault.empty()) return {{}, std::move(fault)};
    return search(values, most_work);
}

Words Completion::complete_hints(std::uint64_t most_work) {
    const std::vector<VariableValue>& hints = model_.description().hints;
    if (!propagate(hints).empty()) return {};
    // Hints that leave choices open are worth less of a wait.
    const auto is_fixed = [&](View x) { return engine_.is_fixed(x); };
    const bool are_whole = std::ranges::all_of(model_.presolved().shown, is_fixed);
    return search(hints, are_whole ? most_work : most_work / 100).solution;
}

std::string Completion::propagate(std::span<const VariableValue> values) {
    if (model_.plain().failure) return has_no_completion;
    engine_.start_from(model_.plain().root);
    for (const auto& [stated, value] : values) {
        const View x = model_.presolved().image_of(stated);
        if (!engine_.assign(x, value, [](Explanation&) {}))
            return std::string(has_no_completion) + ": " +
                   variable_name(model_.description(), stated.var >> 1) + " cannot be as given";
    }
    if (engine_.propagate()) return {};
    const Source source = engine_.conflict_source();
    return source == no_source ? has_no_completion
                               : statement_name(model_.description(), source) + " does not hold";
}

// The values have been propagated.
Completion::Outcome Completion::search(std::span<const VariableValue> values,
                                       std::uint64_t most_work) {
    using Event = CdclSolver::Event;
    if (Cursor cursor; !model_.whole().advance(engine_, cursor))
        return {model_.words_of(engine_.bounds()), {}};
    std::vector<Literal> assumptions;
    for (const auto& [stated, value] : values) {
        const View x = model_.presolved().image_of(stated);
        assumptions.insert(assumptions.end(), {x >= value, x <= value});
    }
    Event event = Event::paused;
    try {
        if (!solver_) solver_.emplace(model_);
        event = solver_->solve(std::move(assumptions), most_work);
        if (event == Event::assumptions_refuted) return {{}, fault_in_core(values)};
    } catch (...) {
        solver_.reset();
        throw;
    }
    if (event == Event::solution) return {model_.words_of(solver_->cdcl().engine().bounds()), {}};
    return {{},
            event == Event::paused ? "no solution was found with these values" : has_no_completion};
}

std::string Completion::fault_in_core(std::span<const VariableValue> values) {
    constexpr std::size_t most_named = 8;
    std::set<std::uint32_t> blamed;
    for (const Literal literal : solver_->cdcl().core()) blamed.insert(literal.var >> 1);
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
