// Depth-first search over the job's frontier.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>

#include "search/engines/memo_search.hpp"
#include "search/scheduler/search.hpp"

namespace bt::search {

class DiveSearch : public Search {
public:
    enum class Tables : std::uint8_t {
        none,
        always,    // a memo, if the model has a key or dominance
        on_trial,  // a memo, and the search has paid only if that spares enough
    };

    // It rests while its rival pays.
    DiveSearch(ProvingContext& context, Tables tables, const Search* rival = nullptr);

    const char* name() const override { return "a dive"; }
    bool is_ready() override { return rival_ == nullptr || !rival_->has_paid(); }
    void run(std::uint64_t nodes) override;
    bool has_paid() const override { return has_paid_; }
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

    void dive(std::uint64_t nodes, bool alone);
    void dive_for_work(std::uint64_t work, bool alone);
    void read_progress();
    double advance_between(const Reading& before, const Reading& now) const;

    ProvingContext& context_;
    Tables tables_;
    const Search* rival_;
    std::optional<Memo> memo_;
    bool has_paid_ = false, has_begun_ = false;
    std::uint64_t most_nodes_ = 16, work_per_node_ = work_of_a_node;  // for `dive_for_work`
    std::uint64_t nodes_ = 0, depth_ = 0;
    std::deque<Reading> readings_;  // back to about half of those nodes
    double doublings_ = 19;         // until there are two
};

}  // namespace bt::search
