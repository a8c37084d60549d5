// The generated problem as model objects, through bt::solve, against its brute force.
#include <gtest/gtest.h>

#include <bt/solve.hpp>
#include <map>

#include "../plugins/generated_total.hpp"
#include "../plugins/generated_truth.hpp"
#include "strategies.hpp"

namespace {

using bt::Goal;
using bt::Sense;

template <class Model>
void expect_the_truth(const Model& model, const bt::Options& options,
                      const generated::Truth& truth) {
    const Goal goal = options.goal.value_or(Goal::first);
    std::map<generated::Path, std::int64_t> heard;
    std::int64_t last = INT64_MIN;
    const auto result = bt::solve(model, options, [&](const auto& solution) {
        const std::int64_t value = truth.solutions.at(solution.path);
        EXPECT_TRUE(heard.emplace(solution.path, value).second);
        EXPECT_EQ(solution.objective.value_or(value), value);
        EXPECT_EQ(solution.choices.size(), solution.path.size());
        EXPECT_TRUE(model.complete(solution.state));
        EXPECT_TRUE(goal != Goal::best || truth.sign * value > last);
        last = truth.sign * value;
    });
    EXPECT_EQ(result.status, truth.proved_status(goal));
    EXPECT_EQ(result.count, bt::enumerates(goal) ? truth.count : 0);
    EXPECT_EQ(result.solution.has_value(), !bt::enumerates(goal) && truth.count != 0);
    EXPECT_TRUE(goal != Goal::all || heard == truth.solutions);
    EXPECT_TRUE(!result.solution || heard.contains(result.solution->path));
    if (goal == Goal::best && truth.count != 0) {
        EXPECT_EQ(result.objective, truth.sign * truth.best);
        EXPECT_EQ(result.bound, result.objective);
    }
}

template <class Model, class... Arguments>
void hold_to_the_brute_force(const char* shape, Arguments... arguments) {
    constexpr bool valued = requires { Model::sense; };
    bool minimize = false;
    if constexpr (valued) minimize = Model::sense == Sense::minimize;
    for (const int seed : generated::seeds()) {
        const generated::Graph graph(seed);
        for (const Goal goal : {Goal::first, Goal::all, Goal::count, Goal::best}) {
            if (goal == Goal::best && !valued) continue;
            const generated::Truth truth(seed, shape, minimize, goal);
            for (bt::Options options : exact_strategies(goal)) {
                options.threads = 1 + seed % 3;
                SCOPED_TRACE(options.strategy + " seed " + std::to_string(seed));
                expect_the_truth(Model(graph, arguments...), options, truth);
            }
        }
    }
}

TEST(GeneratedObject, WithNoObjective) { hold_to_the_brute_force<generated::Keyed>("keyed"); }

TEST(GeneratedObject, WithAStateOnTheHeapAndDominance) {
    hold_to_the_brute_force<generated::Dominating<Sense::maximize>>("one-group", true);
}

TEST(GeneratedObject, WithUndo) {
    hold_to_the_brute_force<generated::InPlace<Sense::minimize>>("in-place");
}

TEST(GeneratedObject, WithATotal) {
    hold_to_the_brute_force<generated::Total<Sense::minimize>>("total-min");
}

TEST(GeneratedObject, KeepCutoffAndStartWorkAsInAConfig) {
    for (const int seed : generated::seeds()) {
        const generated::Graph graph(seed);
        const generated::InPlace<Sense::maximize> model(graph);
        const generated::Truth truth(seed, "in-place", false, Goal::best);
        if (truth.count == 0) continue;
        const auto optimal = static_cast<std::size_t>(
            std::ranges::count(std::views::values(truth.solutions), truth.best));

        const auto best = bt::solve(model, {.keep = bt::Keep::optimal()});
        EXPECT_EQ(best.kept.size(), optimal);
        for (const auto& solution : best.kept)
            EXPECT_EQ(truth.solutions.at(solution.path), truth.best);
        EXPECT_EQ(bt::solve(model, {.goal = Goal::count, .cutoff = truth.best}).count, optimal);
        EXPECT_EQ(bt::solve(model, {.cutoff = truth.best + 1}).status, bt::Status::infeasible);

        bt::Options again{.strategy = "improve", .limits = {.nodes = 1}};
        again.start = {*best.solution};
        EXPECT_EQ(bt::solve(model, again).objective, truth.best);
    }
}

}  // namespace
