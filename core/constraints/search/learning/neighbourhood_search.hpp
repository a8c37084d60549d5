// Large neighbourhood search: most of the best solution is assumed, and the rest is searched for a
// few conflicts. It proves nothing.
//
// When that has long found nothing, it *walks*: each step must change the solution and may make it
// worse, as in simulated annealing. A walk that finds no better solution goes back to the best.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "constraints/search/learning/learning_search.hpp"
#include "constraints/search/learning/neighbourhoods.hpp"
#include "constraints/search/local/annealing.hpp"

namespace bt::cp {

class NeighbourhoodSearch : public LearningSearch {
public:
    NeighbourhoodSearch(const CompiledModel& model, const bt_search_setup& setup);

private:
    struct Account {
        Neighbourhoods* family;
        Neighbourhoods::Kind kind;
        double weight;
        bool is_relaxed = false;                 // it is searched by branch and cut
        double part = 0.15, part_in_walk = 0.1;  // of the variables that it frees
        double finds = 1, work = 1e5;            // lately
    };
    struct Attempt {
        Account* account;
        BranchingMode mode;
        Effort start;
        Gain first_gain;
        std::uint64_t last_conflict, last_work = UINT64_MAX;
        bool has_moved = false;  // to a solution, which the next must beat
        bool has_found = false;  // a new best one
    };
    struct Walk {
        Assignment best;
        Gain best_gain;
        std::uint64_t first_work;
    };

    void add_family(bool by_tasks, double weight, std::span<const Phase> phases);
    Event search(const Effort& limit, Gain& ceiling) override;
    Gain own_gain() { return solver_.phases().best(*gain_); }
    // Under `keep` that is more than the level.
    Gain best_gain() { return std::max({level(), own_gain(), walk_ ? walk_->best_gain : no_gain}); }
    Account& pick_account();
    void begin_attempt();
    void vary_branching();
    void end_attempt(bool is_exhausted);

    void begin_walk();
    bool leave_solution();
    void end_walk();

    std::span<const Term> costs_;
    std::deque<Neighbourhoods> families_;
    std::vector<Account> accounts_;
    std::optional<Attempt> attempt_;
    bool has_relaxed_accounts_ = false;
    std::uint64_t fruitless_attempts_ = 0;

    std::optional<Walk> walk_;
    Annealing annealing_;
    std::uint64_t walks_ = 0, work_at_next_walk_ = 0;
};

}  // namespace bt::cp
