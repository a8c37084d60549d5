// Local search on the path of a solution. It proves nothing beyond the bound that it has when its
// first solution is found.
#include <algorithm>
#include <cmath>
#include <functional>

#include "search/learning/learning_threads.hpp"
#include "search/portfolio/portfolio.hpp"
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

// `take_turn` is given a number of nodes, and is false when it can do no more.
void improve_while_it_pays(ProvingContext& context,
                           const std::function<bool(std::uint64_t)>& take_turn) {
    std::uint64_t nodes = 0;
    std::uint64_t nodes_at_last_find = 0;
    while (!context.is_over()) {
        const ValuedPath before = *context.incumbent.solution();
        const double most = patience(context, static_cast<double>(nodes_at_last_find),
                                     static_cast<double>(host::identity_of(before.path).size()));
        const std::uint64_t turn =
            std::clamp<std::uint64_t>(nodes / 4, context.resources.pacing.short_turn, 1 << 24);
        if ((static_cast<double>(nodes) >= most && context.role == Role::leader) ||
            (!take_turn(turn) && !context.is_over())) {
            context.note(
                "improve has stopped finding better solutions; auto would go on to a proof");
            return;
        }
        nodes += turn;
        if (context.incumbent.best() > before.gain) nodes_at_last_find = nodes;
    }
}

void improve_by_learning(ProvingContext& context) {
    LearningThreads threads(context, LearningMix::neighbourhoods);
    const auto take_turn = [&](std::uint64_t nodes) {
        return threads.search(work_of_a_node * nodes);
    };
    if (!visit_root(context)) return;
    for (std::uint64_t turn = context.resources.pacing.short_turn;
         context.incumbent.best() == no_gain && !context.is_over(); turn += turn / 4 + 1) {
        if (!take_turn(turn)) return;
    }
    improve_while_it_pays(context, take_turn);
    threads.save_knowledge();
}

void search(ProvingContext& context, const Parameters& /*options*/) {
    if (context.model.has_constraints()) return improve_by_learning(context);
    const auto has_solution = [&] { return context.incumbent.best() != no_gain; };
    if (has_solution()) {
        visit_root(context);
    } else {
        Portfolio(context).search(has_solution);
    }
    context.incumbent.credit(nullptr);
    Improver improver(context);
    improve_while_it_pays(context, [&](std::uint64_t nodes) { return improver.search(nodes); });
}

}  // namespace

extern const Strategy improve{
    .name = "improve",
    .summary = "local search on a solution: annealing and large neighbourhoods, with no proof",
    .options = {},
    .enumerates = false,
    .threaded = true,
    .dives = true,
    .search = search,
};

}  // namespace bt::search
