// The parts of a portfolio that only wrap an engine.
#pragma once

#include "search/engines/restart_streams.hpp"
#include "search/improve/improver.hpp"
#include "search/portfolio/part.hpp"
#include "search/portfolio/progress.hpp"

namespace bt::search {

// For a first solution, where a dive is stuck below an unlucky choice.
class RestartPart : public Part {
public:
    explicit RestartPart(ProvingContext& context) : context_(context) {}

    bool is_ready() override {
        return context_.role == Role::leader && context_.incumbent.best() == no_gain;
    }
    void take_turn(std::uint64_t nodes) override {
        PortfolioProgress progress = PortfolioProgress::of(context_);
        std::atomic<std::uint64_t> runs = progress.restarts;
        search_with_restarts(context_, {.step_budget = 4 * for_each_thread(context_, nodes)}, runs);
        progress.restarts = static_cast<std::uint32_t>(runs);
        progress.save(context_);
    }

private:
    ProvingContext& context_;
};

class ImprovePart : public Part {
public:
    explicit ImprovePart(Context& context) : context_(context), improver_(context) {}

    bool is_ready() override {
        return context_.model.is_valued() &&
               (context_.incumbent.best() != no_gain || (context_.model.has_cutoff() && has_seed_));
    }
    void take_turn(std::uint64_t nodes) override {
        has_seed_ = improver_.search(for_each_thread(context_, nodes));
    }

private:
    Context& context_;
    Improver improver_;
    bool has_seed_ = true;  // until it is known otherwise
};

}  // namespace bt::search
