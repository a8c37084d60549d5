// Local search on a solution. It proves nothing beyond the bound that it has when its
// first solution is found.
#include <algorithm>
#include <cmath>
#include <functional>

#include "search/engines/origin.hpp"
#include "search/scheduler/line_up.hpp"
#include "search/strategies/strategy.hpp"

namespace bt::search {
namespace {

// It ends when it has found nothing for many times as long as its last find took. The user who sets
// a limit is willing to wait, so then it ends early only on a small instance.
double patience(const Context& context, double nodes_at_last_find, double length) {
    const Limits& limits = context.resources.limits;
    const auto turn = static_cast<double>(context.resources.pacing.short_turn);
    if (limits.time || limits.nodes)
        return std::max(64 * nodes_at_last_find, turn * (1 + std::pow(length / 5.5, 5)));
    return std::max(8 * nodes_at_last_find, turn * std::min(1 + std::pow(length / 5, 3), 2e4));
}

void run_improve(ProvingContext& context, const Parameters& /*options*/) {
    const auto has_solution = [&] { return context.incumbent.best() != no_gain; };
    if (has_solution()) {
        visit_root(context);
    } else {
        Scheduler(context, line_up(context)).run(has_solution);
    }
    if (!has_solution()) return;
    Scheduler improving(context, improving_searches(context));
    improving.run([&] {
        const auto length =
            static_cast<double>(host::identity_of(context.incumbent.solution()->path).size());
        return context.role == Role::leader &&
               improving.nodes() >= patience(context, improving.nodes_at_last_find(), length);
    });
    if (!context.is_over())
        context.advise("improve has stopped finding better solutions; auto would go on to a proof");
}

}  // namespace

extern const Strategy improve{
    .name = "improve",
    .summary = "local search on a solution: annealing and large neighbourhoods, with no proof",
    .options = {},
    .enumerates = false,
    .threaded = true,
    .dives = true,
    .search = run_improve,
};

}  // namespace bt::search
