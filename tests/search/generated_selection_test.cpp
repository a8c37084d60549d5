// The generated problem with a start, a cutoff, or several solutions kept.
#include <functional>

#include "search/generated_searches.hpp"

namespace generated_searches {
namespace {

// Of all solutions, times the sign, and the best first.
std::vector<std::int64_t> gains_of(const Truth& truth) {
    std::vector<std::int64_t> gains;
    gains.reserve(truth.solutions.size());
    for (const auto& [path, value] : truth.solutions) gains.push_back(truth.sign * value);
    std::ranges::sort(gains, std::greater{});
    return gains;
}

// It is at some solution's value, or just past the best.
Truth with_cutoff(Search& search, Truth truth, std::size_t turn) {
    std::vector<std::int64_t> gains = gains_of(truth);
    gains.insert(gains.begin(), gains.empty() ? 0 : gains.front() + 1);
    const std::int64_t least = gains[turn / 3 % std::min<std::size_t>(gains.size(), 25)];
    // Half a unit less lets in nothing more.
    search.cutoff = bt::Decimal{truth.sign * (10 * least - (turn % 2 == 0 ? 5 : 0)), 1};
    std::erase_if(truth.solutions,
                  [&](const auto& solution) { return truth.sign * solution.second < least; });
    truth.count = truth.solutions.size();
    if (truth.count == 0) truth.best = INT64_MIN;
    return truth;
}

// In one run, on ranks, or in several runs of which the last has no limit.
Answer solve_in_some_way(Search search, std::size_t turn) {
    if (turn % 29 == 1 && bt::search::find_strategy(search.strategy)->dives) {
        search.ranks = 3;
        search.params["pause"] = "1";
    }
    if (turn % 19 != 2) return solve(search);
    const support::Folder folder;
    search.checkpoint = folder.path() / "checkpoint";
    std::vector<generated::Path> listed;
    Answer answer;
    for (int runs_left = 3; runs_left >= 0; --runs_left) {
        search.limits.nodes = runs_left == 0 ? std::nullopt : std::optional(3 + turn % 29);
        answer = solve(search);
        listed.insert(listed.end(), answer.listed.begin(), answer.listed.end());
    }
    answer.listed = listed;
    return answer;
}

TEST_P(Generated, UnderACutoffOnlySolutionsAtLeastThatGoodExist) {
    for_each_search([](Search search, const Truth& whole, std::size_t turn) {
        if (search.plugin == "generated_plain" || turn % 5 > 1) return;
        const Truth truth = with_cutoff(search, whole, turn);
        const Answer answer = solve_in_some_way(search, turn);
        expect_nothing_false(search, answer, truth);
        // A cut ends a greedy descent, so the heuristic may miss even the first solution.
        if (is_exact(search) && search.strategy != "heuristic") {
            EXPECT_EQ(answer.status, truth.proved_status(search.goal));
        }
    });
}

TEST_P(Generated, TheKeptSolutionsAreTheBestOnesTiesIncluded) {
    for_each_search([](Search search, const Truth& whole, std::size_t turn) {
        if (search.goal != Goal::best) return;
        const Truth truth = turn % 7 == 0 ? with_cutoff(search, whole, turn) : whole;
        std::vector<std::int64_t> expected = gains_of(truth);
        search.keep = turn % 4 == 0 ? bt::Keep::optimal() : bt::Keep(1 + turn % 23);
        expected.resize(std::min<std::size_t>(
            expected.size(), search.keep->most.value_or(std::ranges::count(expected, truth.best))));

        const Answer answer = solve_in_some_way(search, turn);
        expect_nothing_false(search, answer, truth);
        std::vector<std::int64_t> gains;
        std::set<generated::Path> paths;
        for (const auto& [path, gain] : answer.kept) {
            EXPECT_EQ(gain, truth.sign * truth.solutions.at(path));
            EXPECT_TRUE(paths.insert(path).second);
            gains.push_back(gain);
        }
        EXPECT_TRUE(std::ranges::is_sorted(gains, std::greater{}));
        EXPECT_TRUE(answer.status != Status::optimal || gains == expected);
        EXPECT_TRUE(!is_exact(search) || answer.status == truth.proved_status(search.goal));
    });
}

TEST_P(Generated, AStartIsReplayedAndNeverTrusted) {
    for_each_search([](Search search, const Truth& truth, std::size_t turn) {
        if (bt::enumerates(search.goal) || turn % 7 > 2) return;
        // A solution of this graph; one of another; and a path that leads nowhere.
        const Truth other(std::stoi(search.params.at("seed")) + 1, "", false, Goal::all);
        const Truth& source = turn % 3 == 0 ? truth : other;
        generated::Path path{turn % 5, 999, 1};
        if (turn % 3 != 2 && source.count != 0)
            path = std::next(source.solutions.begin(),
                             static_cast<int>(turn % source.solutions.size()))
                       ->first;
        search.starts = {
            {path, turn % 2 == 0 && search.plugin != "generated_plain" ? path : generated::Path{}}};
        const Answer answer = solve_in_some_way(search, turn);
        expect_nothing_false(search, answer, truth);
        EXPECT_TRUE(!is_exact(search) || answer.status == truth.proved_status(search.goal));
        if (!truth.solutions.contains(path) || path.empty()) return;

        search.starts = {{path}};
        search.limits.nodes = 0;
        EXPECT_EQ(solve(search).path, path);
    });
}

}  // namespace
}  // namespace generated_searches
