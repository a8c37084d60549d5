// Simulated annealing on the routes of one fleet, by string removals. It proposes, and the engine
// decides. Until the engine refuses a plan it is shown only the best ones, and after that every
// one.
#pragma once

#include <optional>
#include <vector>

#include "constraints/search/cdcl/solver.hpp"
#include "constraints/search/routes/route_plan.hpp"

namespace bt::cp {

class RouteSearch {
public:
    // The solver is at its root, and the model has an objective.
    RouteSearch(const CompiledModel& model, CdclSolver& solver, const Fleet& fleet);

    // Its own costs and limits have told the whole truth so far.
    bool is_trusted() const { return is_trusted_; }
    // The solver has a best solution, and no subproblem is open. True if the solver is left in one,
    // at a solution with more gain than this.
    bool search(Gain best, std::uint64_t last_work);

private:
    struct Plan {
        std::vector<Value> successors;
        double cost;
    };

    void adopt_incumbent();
    void begin_cooling();
    bool step(Gain best);
    bool propose_best(Gain best);
    std::optional<Gain> solve(std::span<const Value> successors, Gain least);
    bool close_unless(bool is_better);
    double cost_of(Gain gain) const;

    CdclSolver& solver_;
    View gain_;
    RouteProblem problem_;
    RoutePlan plan_{problem_};
    bool is_trusted_;
    double cost_ = 0;
    std::optional<Plan> best_;
    bool is_best_proposed_ = true;
    std::uint64_t next_proposal_ = 0;  // in the solver's work
    std::optional<Gain> adopted_;

    std::uint64_t steps_ = 0,
                  steps_left_ = 0;  // of this cooling; each is twice as long as the last
    double temperature_ = 0, cooling_ = 1;
};

}  // namespace bt::cp
