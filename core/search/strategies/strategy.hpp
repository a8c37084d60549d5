#pragma once

#include <bt/model.hpp>
#include <bt/parameters.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "search/job/context.hpp"

namespace bt::search {

// One declaration feeds validation, `describe` and the schema.
struct Strategy {
    std::string_view name;
    std::string_view summary;
    std::span<const Parameter> options;
    bool enumerates;  // it serves `all` and `count`, besides `first` and `best`
    bool threaded;
    bool dives;                 // over the frontier, so it can be traced, and spread over ranks
    bool takes_cycles = false;  // any other is stopped when it meets one
    void (*search)(ProvingContext& context, const Parameters& options);

    bool serves(Goal goal) const { return enumerates || !bt::enumerates(goal); }
};

std::span<const Strategy* const> strategies();

std::vector<std::string_view> names_of_strategies_that_dive();

// Null when there is none of that name.
const Strategy* find_strategy(std::string_view name);

// In any case of letters. Throws a UserFailure, with a way out, unless it serves the goal.
const Strategy& strategy_for(std::string_view name, Goal goal);

}  // namespace bt::search
