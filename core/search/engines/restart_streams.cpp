// Depth-first runs from the root, each in a new random order among choices that the guide does not
// tell apart. Their budgets follow Luby's sequence, which grows without limit, so one run ends by
// finishing the tree.
#include "search/engines/restart_streams.hpp"

#include <algorithm>
#include <bit>
#include <random>

#include "search/engines/ordered_dive.hpp"
#include "search/parallel/helper_threads.hpp"

namespace bt::search {
namespace {

// 1, 1, 2, 1, 1, 2, 4, 1, ... for terms from 1.
std::uint64_t luby(std::uint64_t term) {
    while (!std::has_single_bit(term + 1)) term -= std::bit_floor(term) - 1;
    return (term + 1) / 2;
}

class Stream : OrderedDive::Plan {
public:
    Stream(ProvingContext& context, const OpenOrigin& root, std::uint64_t number,
           const Restarts& plan)
        : context_(context),
          dive_(context, root),
          number_(number),
          unit_(plan.unit),
          step_budget_(plan.step_budget) {}

    // Calls `between` after each run.
    template <class Between>
    void search(std::atomic<std::uint64_t>& runs, const Between& between) {
        for (std::uint64_t run = runs + 1;
             !context_.is_over() && dive_.steps() < step_budget_ && !dive_.has_given_up(); ++run) {
            if (number_ == 0) runs = run;
            const std::uint64_t seed = context_.resources.seed;
            std::seed_seq seeds{seed, seed >> 32, number_, run};
            random_.seed(seeds);
            length_ = luby(run);
            if (dive_.search(*this)) context_.proof.prove(dive_.ceiling());
            between();
        }
    }

private:
    std::size_t arrange(std::span<OrderedDive::Child> children, std::size_t /*turns*/) override {
        for (std::size_t left = children.size(); left > 1; --left)
            std::swap(children[left - 1], children[random_() % left]);
        if (context_.model.has_guide()) sort_by_guess(children);
        return children.size();
    }

    // A run may backtrack for at least as long as it takes to come down again.
    bool has_had_enough(const OrderedDive& dive) override {
        return dive.steps() >= step_budget_ ||
               dive.retreats() / length_ >= std::max<std::uint64_t>(unit_, dive.greatest_depth());
    }

    ProvingContext& context_;
    OrderedDive dive_;
    std::uint64_t number_, unit_, step_budget_;
    std::uint64_t length_ = 1;
    std::minstd_rand random_;
};

}  // namespace

void search_with_restarts(ProvingContext& context, const Restarts& plan,
                          std::atomic<std::uint64_t>& runs) {
    const std::optional<OpenOrigin> root = visit_root(context);
    if (!root) return;
    HelperThreads helpers(context);
    const auto stream = [&](std::uint64_t number, const auto& between) {
        Stream(context, *root, number, plan).search(runs, between);
        if (context.is_proved()) context.stop.set(Stop::proved);
    };
    try {
        stream(0, [&] {
            while (!context.is_over() &&
                   context.meter.elapsed() >= context.resources.pacing.alone_for &&
                   helpers.try_start([&, number = helpers.size() + 1] { stream(number, [] {}); })) {
            }
        });
    } catch (...) {
        context.stop.fail();
    }
    helpers.join();
}

}  // namespace bt::search
