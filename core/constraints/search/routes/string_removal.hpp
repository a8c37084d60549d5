// Christiaens and Vanden Berghe's "slack induction by string removals": take strings of nearby
// places out of a few routes, and insert them again. The numbers are those of their paper.
#pragma once

#include "constraints/search/routes/route_plan.hpp"

namespace bt::cp {

void remove_strings(RoutePlan& plan, const RouteProblem& problem, Random& random);
// Returns the groups that must be visited, and found no room.
std::vector<std::uint32_t> insert_absent(RoutePlan& plan, const RouteProblem& problem,
                                         Random& random);

// A first plan, by insertion, a group at each step. Then, while some places find no room, each step
// removes strings.
class FirstRoutes {
public:
    FirstRoutes(RoutePlan& plan, const RouteProblem& problem, Random& random);

    bool is_whole() const { return waiting_.empty() && missing_.empty() && plan_.keeps_limits(); }
    void step(Random& random);

private:
    RoutePlan& plan_;
    const RouteProblem& problem_;
    std::vector<std::uint32_t> waiting_, missing_;  // groups
    std::vector<std::uint64_t> misses_;             // by group
};

}  // namespace bt::cp
