// Looks for a path that comes back to a state, as one does where a move can be taken back. A search
// shows it a path each time that its depth has doubled, so a finite model pays next to nothing. Any
// thread may call it.
#pragma once

#include <atomic>
#include <bt/gain.hpp>
#include <cstddef>
#include <string_view>

#include "host/model/model.hpp"
#include "search/job/stop_flag.hpp"

namespace bt::search {

class CycleWatch {
public:
    CycleWatch(const host::Model& model, bool keeps_several, const StopFlag& stop);

    // Before the search, for a strategy that would go round a cycle for ever.
    void refuse_for(std::string_view strategy) { refusing_strategy_ = strategy; }

    bool is_refusing() const { return !refusing_strategy_.empty(); }
    bool has_seen_one() const { return has_seen_one_.load(std::memory_order_relaxed); }
    // A path has paid much, and has the same choices and no better bound. With no key, that is all
    // there is to see of a cycle if the state counts its moves. A finite model may show it too.
    bool suspects_one() const { return suspects_one_; }

    bool wants(std::size_t depth) const { return depth >= next_depth_; }
    // These throw if the run cannot go on with such a cycle.
    void look_at(const host::Path& path);
    // The path ends in a state that it was in `length` choices before, and has gained or lost
    // since.
    void report(const host::Path& path, std::size_t length, bool has_gained);
    // For a search that has skipped a cycle that gains nothing.
    void tolerate_one() {
        if (!has_seen_one()) has_seen_one_ = true;
    }

private:
    const host::Model& model_;
    bool keeps_several_;
    const StopFlag& stop_;
    std::string_view refusing_strategy_;
    std::atomic<std::size_t> next_depth_;
    std::atomic<bool> has_seen_one_ = false, suspects_one_ = false;
};

}  // namespace bt::search
