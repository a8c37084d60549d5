// Large neighbourhood search: most of the best solution is assumed, and the rest is searched for a
// few conflicts. It proves nothing.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "constraints/search/learning/learning_search.hpp"
#include "constraints/search/learning/neighbourhoods.hpp"

namespace bt::cp {

class NeighbourhoodSearch : public LearningSearch {
public:
    NeighbourhoodSearch(const CompiledModel& model, const bt_search_setup& setup);

private:
    struct Account {
        Neighbourhoods* family;
        Neighbourhoods::Kind kind;
        double weight;
        bool is_relaxed = false;       // it is searched by branch and cut
        double part = 0.15;            // of the variables that it frees
        double finds = 1, work = 1e5;  // lately
    };
    struct Attempt {
        Account* account;
        BranchingMode mode;
        Effort start;
        std::uint64_t last_conflict, last_work = UINT64_MAX;
        bool has_found = false;
    };

    Event search(const Effort& limit, Gain& ceiling) override;
    // Under `keep` that is more than the level.
    Gain best_gain() { return std::max(level(), solver_.phases().best(*gain_)); }
    Account& pick_account();
    void begin_attempt();
    void end_attempt(bool is_exhausted);

    std::deque<Neighbourhoods> families_;
    std::vector<Account> accounts_;
    std::optional<Attempt> attempt_;
    bool has_relaxed_accounts_ = false;
    std::uint64_t fruitless_attempts_ = 0;
};

}  // namespace bt::cp
