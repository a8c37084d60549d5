// Christiaens and Vanden Berghe's "slack induction by string removals": take strings of nearby
// places out of a few routes, and insert them again. The numbers are those of their paper.
#pragma once

#include "constraints/search/routes/route_plan.hpp"

namespace bt::cp {

void remove_strings(RoutePlan& plan, const RouteProblem& problem, Random& random);
// Returns the groups that must be visited, and found no room.
std::vector<std::uint32_t> insert_absent(RoutePlan& plan, const RouteProblem& problem,
                                         Random& random);

// The successors of a plan by insertion. While some places find no room it removes strings, for a
// limited amount of work.
std::vector<Value> first_routes(const RouteProblem& problem, Random& random);

}  // namespace bt::cp
