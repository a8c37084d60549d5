// Every strategy, goal, thread count, kernel and budget on a random graph, beside its brute force.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "plugins/generated_truth.hpp"
#include "search/strategies/strategy.hpp"
#include "support/files.hpp"
#include "support/solving.hpp"

namespace generated_searches {

using bt::Goal;
using bt::Status;
using bt::Stop;
using generated::Truth;
using namespace std::string_view_literals;
using support::Answer;
using support::Search;

// What must hold of any answer, stopped or not.
inline void expect_nothing_false(const Search& search, const Answer& answer, const Truth& truth) {
    if (answer.path) {
        ASSERT_TRUE(truth.solutions.contains(*answer.path));
        if (search.plugin != "generated_plain") {
            EXPECT_EQ(answer.objective, truth.solutions.at(*answer.path));
        }
    }
    if (answer.bound) {
        EXPECT_GE(truth.sign * *answer.bound, truth.best);
    }
    const std::set<generated::Path> listed(answer.listed.begin(), answer.listed.end());
    EXPECT_EQ(listed.size(), answer.listed.size());
    for (const generated::Path& path : listed) EXPECT_TRUE(truth.solutions.contains(path));
    if (search.goal == Goal::all) {
        EXPECT_EQ(answer.count, std::to_string(listed.size()));
    }
    const std::uint64_t count = answer.count.empty() ? 0 : std::stoull(answer.count);
    EXPECT_LE(count, truth.count);
    switch (answer.status) {
        case Status::optimal: EXPECT_EQ(answer.objective, truth.sign * truth.best); break;
        case Status::complete: EXPECT_EQ(count, truth.count); break;
        case Status::infeasible: EXPECT_EQ(truth.count, 0U); break;
        case Status::feasible: EXPECT_TRUE(answer.path || count > 0); break;
        case Status::unknown: EXPECT_TRUE(!answer.path && count == 0); break;
    }
}

inline bool is_exact(const Search& search) {
    if (search.strategy == "heuristic")
        return search.goal == Goal::first || search.options.at("exact_depth") == "99";
    if (search.strategy == "improve") return search.goal == Goal::first;
    return !search.options.contains("width");
}

inline std::vector<support::Values> option_sets(std::string_view strategy, int seed) {
    if (strategy == "heuristic")
        return {{{"exact_depth", "99"}}, {{"exact_depth", std::to_string(seed % 4)}}};
    if (strategy == "beam") return {{}, {{"width", std::to_string(1 + seed % 5)}}};
    if (strategy == "restarts") return {{{"unit", std::to_string(1 + seed % 20)}}};
    if (strategy == "best-first") return {{{"weight", seed % 2 == 0 ? "1" : "2.5"}}};
    return {{}};
}

struct Shape {
    const char* plugin;
    const char* shape;
};

class Generated : public testing::TestWithParam<Shape> {
protected:
    // Kernels and budgets take turns, so that each meets every combination over the seeds.
    template <class Check>
    static void for_each_search(const Check& check) {
        const auto levels = support::cpu_levels();
        const bool minimize =
            GetParam().plugin == "generated_min"sv || GetParam().shape == "total-min"sv;
        for (const int seed : generated::seeds()) {
            auto turn = static_cast<std::size_t>(seed);
            for (const Goal goal : {Goal::first, Goal::all, Goal::count, Goal::best}) {
                Search search{
                    .plugin = GetParam().plugin,
                    .params = {{"seed", std::to_string(seed)}, {"shape", GetParam().shape}},
                    .goal = goal,
                    .pacing = support::fine_pacing};
                if (goal == Goal::best && search.plugin == "generated_plain") continue;
                const Truth truth(seed, GetParam().shape, minimize, goal);
                for (const bt::search::Strategy* strategy : bt::search::strategies()) {
                    if (!strategy->serves(goal)) continue;
                    search.strategy = strategy->name;
                    for (const support::Values& options : option_sets(strategy->name, seed)) {
                        for (const unsigned threads : {1U, 2U, 7U}) {
                            search.options = options;
                            search.threads = threads;
                            search.cpu = levels[++turn % levels.size()];
                            search.memory = std::array<std::size_t, 5>{1, 5000, 60000, 1 << 30,
                                                                       1 << 30}[turn % 5];
                            search.pacing.lanes = turn % 7 != 0;
                            SCOPED_TRACE(describe(search));
                            check(search, truth, turn);
                            if (HasFailure()) return;
                        }
                    }
                }
            }
        }
    }
};

}  // namespace generated_searches
