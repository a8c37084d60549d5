#include <algorithm>
#include <array>
#include <bt/fields.hpp>

#include "host/suggestion.hpp"
#include "search/strategies/strategy.hpp"

// Each strategy defines a constant of this name in its own file.
#define BT_STRATEGIES(X) \
    X(automatic)         \
    X(dfs)               \
    X(memoized)          \
    X(heuristic)         \
    X(beam)              \
    X(best_first)        \
    X(deepening)         \
    X(restarts)          \
    X(discrepancy)       \
    X(improve)           \
    X(learning)

namespace bt::search {

#define BT_DECLARE(name) extern const Strategy name;
BT_STRATEGIES(BT_DECLARE)

std::span<const Strategy* const> strategies() {
#define BT_ADDRESS(name) &(name),
    static constexpr std::array all{BT_STRATEGIES(BT_ADDRESS)};
    return all;
}

std::vector<std::string_view> names_of_strategies_that_dive() {
    std::vector<std::string_view> names;
    for (const Strategy* strategy : strategies()) {
        if (strategy->dives) names.push_back(strategy->name);
    }
    return names;
}

const Strategy* find_strategy(std::string_view name) {
    const auto found = std::ranges::find(strategies(), name, &Strategy::name);
    return found == strategies().end() ? nullptr : *found;
}

const Strategy& strategy_for(std::string_view name, Goal goal) {
    const Strategy* found = find_strategy(lower_case(name));
    if (found != nullptr && found->serves(goal)) return *found;
    std::vector<std::string_view> names;
    for (const Strategy* strategy : strategies()) {
        if (found == nullptr || strategy->serves(goal)) names.push_back(strategy->name);
    }
    if (found == nullptr)
        throw host::UserFailure("unknown strategy " + quote(name) + host::suggestion(name, names));
    throw host::UserFailure("strategy " + quote(name) + " cannot " +
                            (goal == Goal::count ? "count" : "list all solutions") + "; use " +
                            host::alternatives(names));
}

}  // namespace bt::search
