#pragma once

#include <bt/model.hpp>
#include <bt/parameters.hpp>
#include <span>
#include <string_view>

#include "search/job.hpp"

namespace bt::search {

// One declaration feeds validation, `describe` and the schema.
struct Strategy {
    std::string_view name;
    std::string_view summary;
    std::span<const Parameter> options;
    bool enumerates;  // it serves `all` and `count`, besides `first` and `best`
    bool threaded;
    bool spreads;  // it works on the frontier, which the ranks of a cluster can share
    void (*search)(Job& job, const Parameters& options);

    bool serves(Goal goal) const { return enumerates || goal == Goal::first || goal == Goal::best; }
};

std::span<const Strategy* const> strategies();

// Null when there is none of that name.
const Strategy* find_strategy(std::string_view name);

}  // namespace bt::search
