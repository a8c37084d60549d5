// Depth-first search over the job's frontier, with a memo if the model has a key or dominance.
#pragma once

#include <deque>
#include <map>

#include "search/engines/memo_search.hpp"
#include "search/portfolio/part.hpp"

namespace bt::search {

class DivePart : public Part {
public:
    explicit DivePart(ProvingContext& context) : context_(context), memo_(context) {}

    // Enough to settle a small instance without setting up anything else.
    void take_first_turn(std::uint64_t nodes);

    bool is_ready() override { return true; }
    void take_turn(std::uint64_t nodes) override;
    double doublings_to_proof() const override { return doublings_; }

private:
    struct TaskReading {
        double share_left = 0;
        host::Path places;  // they change if it is worked on
    };
    struct Reading {
        std::uint64_t nodes;
        double share_left;
        std::map<host::Path, TaskReading> tasks;  // by the path through the top level of each
    };

    void read_progress();
    double advance_between(const Reading& before, const Reading& now) const;

    ProvingContext& context_;
    Memo memo_;
    std::uint64_t nodes_ = 0, depth_ = 0;
    std::deque<Reading> readings_;  // back to about half of those nodes
    double doublings_ = 19;         // until there are two
};

}  // namespace bt::search
