#include "constraints/learning/completion.hpp"

#include <algorithm>
#include <bt/stop.hpp>

#include "constraints/learning/restart_schedule.hpp"
#include "constraints/model/wording.hpp"

namespace bt::cp {
namespace {

constexpr const char* has_no_completion = "no solution has these values";

}  // namespace

Completion::Outcome Completion::complete(std::span<const VariableValue> values,
                                         std::uint64_t most_work) {
    const CompiledModel& model = face_.model();
    if (model.plain().failure) return {{}, has_no_completion};
    engine_.start_from(model.plain().root);
    std::vector<Literal> wanted;
    for (const auto& [stated, value] : values) {
        const View x = model.resolve(stated);
        if (!engine_.assign(x, value, [](Explanation&) {}))
            return {{},
                    std::string(has_no_completion) + ": " +
                        variable_name(model.description(), stated.var >> 1) +
                        " cannot be as given"};
        wanted.insert(wanted.end(), {x >= value, x <= value});
    }
    if (!engine_.propagate()) {
        const Source source = engine_.conflict_source();
        return {{},
                source == no_source
                    ? has_no_completion
                    : statement_name(model.description(), source) + " does not hold"};
    }
    if (Cursor cursor; !face_.whole().advance(engine_, cursor))
        return {face_.words_of(engine_.cells()), {}};
    return search(wanted, most_work);
}

Completion::Outcome Completion::search(std::span<const Literal> wanted, std::uint64_t most_work) {
    using Event = ConflictSearch::Event;
    constexpr std::uint64_t work_between_looks = 1'000'000;
    if (!search_) search_.emplace(face_, never_stopped_, 1);
    if (search_->is_refuted()) return {{}, has_no_completion};

    const std::uint64_t first_work = search_->effort().work;
    search_->open_assumptions();
    Event event = Event::refuted;
    try {
        if (std::ranges::all_of(wanted, [&](Literal literal) { return search_->assume(literal); }))
            event = Event::paused;
        for (std::uint64_t run = 0;
             event == Event::paused && search_->effort().work - first_work < most_work; ++run) {
            const Style style{run % 2 == 0 ? Style::Order::model : Style::Order::activity};
            const std::uint64_t last_conflict = search_->effort().conflicts + 100 * luby(run / 2);
            search_->restart();
            while (event == Event::paused && search_->effort().conflicts < last_conflict) {
                throw_if_stopped();
                event = search_->run(style, {search_->effort().work + work_between_looks,
                                             UINT64_MAX, last_conflict});
            }
        }
    } catch (...) {
        search_.reset();
        throw;
    }
    Outcome outcome;
    if (event == Event::solution) {
        outcome.solution = face_.words_of(search_->engine().cells());
    } else {
        outcome.fault =
            event == Event::paused ? "no solution was found with these values" : has_no_completion;
    }
    search_->forget_assumptions();
    return outcome;
}

}  // namespace bt::cp
