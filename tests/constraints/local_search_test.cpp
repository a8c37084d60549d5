// Each local search alone. On any model its solutions are solutions. On a small model of a shape
// that it should know, it reaches the optimum that the complete search proves.
#include <gtest/gtest.h>

#include "constraints/random_model.hpp"
#include "constraints/random_plans.hpp"
#include "constraints/run_alone.hpp"
#include "constraints/search/learning/complete_search.hpp"
#include "constraints/search/learning/neighbourhood_search.hpp"
#include "constraints/search/local/construction.hpp"
#include "constraints/search/routes/route_search.hpp"
#include "constraints/search/schedules/schedule_search.hpp"
#include "constraints/search/violations/violation_search.hpp"

namespace bt::cp::testing {
namespace {

template <class Search>
void expect_only_solutions() {
    int found = 0;
    for (int seed = 1; seed <= scaled_seeds(1000); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const RandomModel random(first_seed() + static_cast<std::uint64_t>(seed));
        for (const cp::Assignment& solution : run_alone<Search>(random.model, 30'000).solutions) {
            const RandomModel::Values values = Valuation(solution)[views_of(random.variables)];
            EXPECT_TRUE(std::ranges::binary_search(random.solutions, values));
            ++found;
        }
    }
    EXPECT_GT(found, 0);
}

TEST(LocalSearch, OfSchedulesGivesOnlySolutionsOfAnyModel) {
    expect_only_solutions<ScheduleSearch>();
}
TEST(LocalSearch, OfViolationsGivesOnlySolutionsOfAnyModel) {
    expect_only_solutions<ViolationSearch>();
}

// It goes on long past the optimum, so that it walks through worse solutions.
TEST(Neighbourhoods, GiveOnlyBetterSolutionsAndReachTheBest) {
    int improvable = 0, missed = 0;
    for (int seed = 1; seed <= scaled_seeds(300); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const RandomModel random(first_seed() + static_cast<std::uint64_t>(seed));
        const Outcome complete = run_alone<CompleteSearch>(random.model, UINT64_MAX);
        if (complete.solutions.size() < 2) continue;
        const cp::Assignment& first = complete.solutions.front();
        const Outcome outcome =
            run_alone<NeighbourhoodSearch>(random.model, 1'000'000, unlimited, &first);
        const View gain = *random.model.description().gain;
        for (const cp::Assignment& solution : outcome.solutions)
            EXPECT_GT(Valuation(solution)[gain], Valuation(first)[gain]);
        ++improvable;
        missed += outcome.best != random.objectives().front() * (random.minimizes ? -1 : 1);
    }
    EXPECT_LT(20 * missed, improvable);
}

template <class Search, class Shape>
void expect_optima(Model (*make)(Shape, std::uint64_t)) {
    const int seeds = std::max(5, scaled_seeds(10));
    for (int shape = 0; shape < static_cast<int>(Shape::count); ++shape) {
        int missed = 0, feasible = 0;
        for (int seed = 1; seed <= seeds; ++seed) {
            SCOPED_TRACE("shape " + std::to_string(shape) + ", seed " + std::to_string(seed));
            const Model model = make(static_cast<Shape>(shape), static_cast<std::uint64_t>(seed));
            const Gain optimum = run_alone<CompleteSearch>(model, UINT64_MAX).best;
            const Gain found = run_alone<Search>(model, 40'000'000, optimum).best;
            EXPECT_LE(found, optimum);
            feasible += optimum != no_gain ? 1 : 0;
            missed += found != optimum ? 1 : 0;
        }
        EXPECT_GT(2 * feasible, seeds) << "shape " << shape;
        EXPECT_LE(5 * missed, seeds) << "shape " << shape;
    }
}

TEST(LocalSearch, OfSchedulesReachesTheOptimumOfEachShape) {
    expect_optima<ScheduleSearch>(random_shop);
}
TEST(LocalSearch, OfRoutesReachesTheOptimumOfEachShape) {
    expect_optima<RouteSearch>(random_deliveries);
}
TEST(LocalSearch, OfViolationsReachesTheOptimumOfEachShape) {
    expect_optima<ViolationSearch>(random_allocation);
}

// The searches take each other's solutions, some of which break what a reader has assumed.
TEST(LocalSearch, OfRoutesSurvivesSolutionsThatAreNoPlan) {
    constexpr std::size_t nodes = 6;
    Model model;
    Sum cost;
    for (int circuit = 0; circuit < 2; ++circuit) {
        std::vector<Arc> arcs;
        for (std::size_t arc = 0; arc < nodes * nodes; ++arc)
            cost += static_cast<Value>(arc * 7 % 5) *
                    arcs.emplace_back(arc / nodes, arc % nodes, model.boolean()).is_taken;
        model.add(circuit_of_arcs(nodes, arcs));
    }
    model.maximize(cost);
    const Outcome complete = run_alone<CompleteSearch>(model, UINT64_MAX);
    for (const cp::Assignment& solution : complete.solutions)
        EXPECT_LE(run_alone<RouteSearch>(model, 300'000, unlimited, &solution).best, complete.best);
}

TEST(LocalSearch, ConstructionSolvesALargeGlobalWithNoSearch) {
    for (int kind = 0; kind < 4; ++kind) {
        Model model;
        std::vector<Int> x;
        std::vector<Interval> across, up;
        for (Value index = 0; index < 400; ++index) {
            x.push_back(
                model.integer(kind == 0 ? (399 - index) / 2 : 0, kind == 0 ? 399 - index : 399));
            across.push_back(model.interval({1 + index % 9, 1 + index % 9}, {0, 130}));
            up.push_back(model.interval({1 + index % 7, 1 + index % 7}, {0, 130}));
        }
        model.add(kind == 0   ? all_different(x)
                  : kind == 1 ? circuit(x, 0)
                  : kind == 2 ? inverse(x, model.integers(400, 0, 399))
                              : no_overlap(across, up));
        EXPECT_EQ(run_alone<Construction>(model, 1).solutions.size(), 1U) << "kind " << kind;
    }
}

}  // namespace
}  // namespace bt::cp::testing
