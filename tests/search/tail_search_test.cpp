#include "search/improve/neighbourhoods/tail_search.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "support/idle_job.hpp"
#include "support/test.hpp"

namespace tail_search_test {

// Tours whose windows never close.
struct Tours {
    static constexpr std::size_t size = 7;
    std::array<std::array<std::int64_t, size>, size> costs{};

    explicit Tours(bt::Random& random) {
        for (std::size_t from = 0; from < size; ++from) {
            for (std::size_t to = 0; to < size; ++to)
                costs[from][to] = from == to ? 0 : 50 + static_cast<std::int64_t>(random.below(50));
        }
    }

    std::string text() const {
        std::string text = std::to_string(size) + '\n';
        for (const auto& row : costs) {
            for (const std::int64_t cost : row) text += std::to_string(cost) + ' ';
            text += '\n';
        }
        for (std::size_t stop = 0; stop < size; ++stop) text += "0 10000\n";
        return text;
    }

    std::int64_t shortest() const {
        std::array<std::size_t, size> order{};
        std::iota(order.begin(), order.end(), 0);
        std::int64_t least = INT64_MAX;
        for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
            std::int64_t sum = 0;
            for (std::size_t at = 0; at < size; ++at)
                sum += costs[order[at]][order[(at + 1) % size]];
            least = std::min(least, sum);
        }
        return least;
    }
};

TEST(TailSearch, SpendsWhatItHasEarnedAndTurnsAGreedyTourIntoTheShortest) {
    int improved = 0;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        bt::Random random(seed, 0);
        const Tours tours(random);
        support::IdleJob idle("tsptw", tours.text(), 1);
        bt::search::ProvingContext context(idle.job);
        bt::search::NodeLease lease(context);
        bt::search::PathTrial trial(context, bt::host::IdKind::position, lease);
        bt::search::NeighbourhoodSearch beam(context, trial, lease, random);
        ASSERT_TRUE(trial.load_greedy());

        bt::search::TailSearch tails;
        EXPECT_FALSE(tails.is_affordable(trial.steps().size()));
        tails.earn(4e5);
        while (tails.is_affordable(trial.steps().size())) {
            const bt::Gain before = trial.gain();
            tails.search(beam, trial, random);
            ASSERT_GE(trial.gain(), before);
            improved += trial.gain() > before ? 1 : 0;
        }
        EXPECT_LT(trial.work(), 1.2e5);
        EXPECT_EQ(trial.gain(), -tours.shortest());
    }
    EXPECT_GT(improved, 0);
}

}  // namespace tail_search_test
