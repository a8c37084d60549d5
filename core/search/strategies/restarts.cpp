// Depth-first runs from the root, each in a new random order among choices that the guide does not
// tell apart. Their budgets follow Luby's sequence, which grows without limit, so one run ends by
// finishing the tree.
#include "search/strategies/restarts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <random>

#include "host/arguments.hpp"
#include "search/crew.hpp"
#include "search/ordered_dive.hpp"
#include "search/strategy.hpp"

namespace bt::search {
namespace {

// 1, 1, 2, 1, 1, 2, 4, 1, ... for terms from 1.
std::uint64_t luby(std::uint64_t term) {
    while (!std::has_single_bit(term + 1)) term -= std::bit_floor(term) - 1;
    return (term + 1) / 2;
}

class Stream : OrderedDive::Plan {
public:
    Stream(Job& job, const OpenOrigin& root, std::uint64_t number, std::uint64_t unit,
           std::uint64_t patience)
        : job_(job), dive_(job, root), number_(number), unit_(unit), patience_(patience) {}

    // Calls `between` after each run.
    template <class Between>
    void search(const Between& between) {
        for (std::uint64_t run = job_.pass() + 1;
             !job_.over() && dive_.steps() < patience_ && !dive_.has_given_up(); ++run) {
            if (number_ == 0) job_.reach_pass(run);
            const std::uint64_t seed = job_.resources().seed;
            std::seed_seq seeds{seed, seed >> 32, number_, run};
            random_.seed(seeds);
            length_ = luby(run);
            dive_.search(*this);
            between();
        }
    }

private:
    std::size_t arrange(std::span<OrderedDive::Child> children, std::size_t /*turns*/) override {
        for (std::size_t left = children.size(); left > 1; --left)
            std::swap(children[left - 1], children[random_() % left]);
        if (job_.model().has_guide())
            std::ranges::stable_sort(children, std::greater{}, &OrderedDive::Child::guess);
        return children.size();
    }

    // A run may backtrack for at least as long as it takes to come down again.
    bool has_had_enough(const OrderedDive& dive) override {
        return dive.steps() >= patience_ ||
               dive.retreats() / length_ >= std::max<std::uint64_t>(unit_, dive.greatest_depth());
    }

    Job& job_;
    OrderedDive dive_;
    std::uint64_t number_, unit_, patience_;
    std::uint64_t length_ = 1;
    std::minstd_rand random_;
};

void run_streams(Job& job, const Parameters& options, std::uint64_t patience) {
    const auto unit = static_cast<std::uint64_t>(options.integer("unit"));
    const std::optional<OpenOrigin> root = visit_root(job);
    if (!root) return;
    Crew crew(job);
    const auto stream = [&](std::uint64_t number, const auto& between) {
        Stream(job, *root, number, unit, patience).search(between);
        if (job.proved()) job.stop(Stop::proved);
    };
    try {
        stream(0, [&] {
            while (!job.over() && job.elapsed() >= job.resources().pacing.alone_for &&
                   crew.recruit([&, number = crew.size() + 1] { stream(number, [] {}); })) {
            }
        });
    } catch (...) {
        job.fail();
    }
    crew.join();
}

constexpr std::array options{
    integer_parameter("unit", "64", 1, INT64_MAX,
                      "the nodes that the shortest run may back out of, unless the tree is deeper"),
};

}  // namespace

void search_with_restarts(Job& job, std::uint64_t patience) {
    run_streams(job, host::Arguments(options).view(), patience);
}

extern const Strategy restarts{
    .name = "restarts",
    .summary = "dfs in a seeded random order, begun again on a growing budget",
    .options = options,
    .enumerates = false,
    .threaded = true,
    .dives = false,
    .search =
        [](Job& job, const Parameters& given) {
            run_streams(job, given, UINT64_MAX);
            finish_in_order_of_choices(job);
        },
};

}  // namespace bt::search
