// How `auto` searches a model made of constraints. Learning and plain depth-first search take
// turns. The second visits nodes many times faster, so it gets most of the work while its end is in
// sight, and otherwise little.
#pragma once

#include <cstdint>
#include <deque>

#include "search/learning/learning_threads.hpp"

namespace bt::search {

class ConstraintPortfolio {
public:
    explicit ConstraintPortfolio(ProvingContext& context);

    void search();

private:
    struct Reading {
        double work;
        double share_done;
    };

    void dive(double work);
    void read_progress();
    double share_of_dive() const;

    ProvingContext& context_;
    LearningThreads learning_;
    // These are of one thread.
    double dive_work_ = 0, learning_work_ = 0;
    double work_per_node_ = 1000;
    std::uint64_t dive_nodes_ = 16;  // of its last turn
    std::uint64_t depth_ = 0;
    std::deque<Reading> readings_;  // back to about half of the dive's work
};

}  // namespace bt::search
