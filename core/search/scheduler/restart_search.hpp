// Restarts, for a first solution where a dive is stuck below an unlucky choice.
#pragma once

#include "search/engines/restart_streams.hpp"
#include "search/scheduler/progress.hpp"
#include "search/scheduler/search.hpp"

namespace bt::search {

class RestartSearch : public Search {
public:
    explicit RestartSearch(ProvingContext& context) : context_(context) {}

    const char* name() const override { return "restarts"; }
    bool is_ready() override {
        return context_.role == Role::leader && context_.incumbent.best() == no_gain;
    }
    void run(std::uint64_t nodes) override {
        SavedProgress progress = SavedProgress::of(context_);
        std::atomic<std::uint64_t> runs = progress.restarts;
        search_with_restarts(context_, {.step_budget = 4 * for_each_thread(context_, nodes)}, runs);
        progress.restarts = static_cast<std::uint32_t>(runs);
        progress.save(context_);
    }

private:
    ProvingContext& context_;
};

}  // namespace bt::search
