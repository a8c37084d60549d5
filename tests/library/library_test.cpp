// bt::solve as a program outside the checkout uses it. The package's tests build this file too.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <bt/solve.hpp>
#include <chrono>
#include <filesystem>
#include <future>
#include <numeric>
#include <random>
#include <ranges>
#include <sstream>
#include <thread>

#include "strategies.hpp"

namespace {

using bt::Goal;
using bt::Status;
using bt::Stop;
using namespace std::chrono_literals;

struct OwnError {
    int code;
};

// Gives each of n tasks its own person, at the least cost. It has no default constructor, and its
// state points into it.
class Assignment {
public:
    static constexpr auto sense = bt::Sense::minimize;
    struct State {
        std::uint64_t busy;
        const std::vector<int>* next_task;
        std::vector<char> ballast;
    };
    using Choice = std::size_t;

    explicit Assignment(std::size_t size, std::size_t ballast = 0)
        : costs_(size), ballast_(ballast) {
        std::minstd_rand random(7);
        for (std::vector<int>& task : costs_) {
            while (task.size() < size) task.push_back(static_cast<int>(random() % 100));
        }
    }

    State root() const { return {0, costs_.data(), std::vector<char>(ballast_)}; }
    auto choices(const State& /*s*/) const { return std::views::iota(Choice{0}, costs_.size()); }
    static bool promising(const State& s, Choice person) { return (s.busy >> person & 1) == 0; }
    void apply(State& s, Choice person) const {
        s.busy |= std::uint64_t{1} << person;
        ++s.next_task;
        if (on_apply) on_apply(s);
    }
    bool complete(const State& s) const { return s.next_task == costs_.data() + costs_.size(); }
    static std::int64_t value(const State& s, Choice person) { return (*s.next_task)[person]; }
    static std::int64_t bound(const State& /*s*/) { return 0; }
    static std::uint64_t key(const State& s) { return s.busy; }
    static std::size_t bt_heap_bytes(const State& s) { return s.ballast.capacity(); }

    std::int64_t cost_of(const std::vector<Choice>& people) const {
        std::int64_t cost = 0;
        for (std::size_t task = 0; task < people.size(); ++task) cost += costs_[task][people[task]];
        return cost;
    }

    std::int64_t least_by_brute_force() const {
        std::vector<Choice> people(costs_.size());
        std::iota(people.begin(), people.end(), 0);
        std::int64_t least = cost_of(people);
        while (std::ranges::next_permutation(people).found)
            least = std::min(least, cost_of(people));
        return least;
    }

    std::function<void(const State&)> on_apply;

private:
    std::vector<std::vector<int>> costs_;
    std::size_t ballast_;
};

auto thread_count() {
    return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task"));
}

TEST(Library, EveryStrategyFindsTheOptimumOfATemporaryModel) {
    const Assignment same(7);
    for (const bt::Options& options : exact_strategies(Goal::best)) {
        const auto result = bt::solve(Assignment(7), options);
        ASSERT_EQ(result.status, Status::optimal) << options.strategy;
        EXPECT_EQ(result.objective, same.least_by_brute_force());
        EXPECT_EQ(same.cost_of(result.solution->choices), result.objective);
        EXPECT_EQ(result.solution->state.next_task[-1].size(), 7U);
        EXPECT_FALSE(result.kernel.empty());
    }
}

TEST(Library, AHintIsTheFirstSolutionAndAFalseOneIsRepaired) {
    struct Hinted : Assignment {
        explicit Hinted(std::vector<std::uint64_t> people)
            : Assignment(5), hint(std::move(people)) {}
        static std::uint64_t bt_choice_id(const State& /*s*/, Choice person) { return person; }
        std::vector<std::uint64_t> bt_hint() const { return hint; }
        std::vector<std::uint64_t> hint;
    };
    using People = std::vector<std::size_t>;
    bt::Options first;
    first.goal = Goal::first;
    EXPECT_EQ(bt::solve(Hinted({3, 1, 4, 0, 2}), first).solution->choices, (People{3, 1, 4, 0, 2}));
    EXPECT_EQ(bt::solve(Hinted({3, 1, 4, 3, 9}), first).solution->choices.at(2), 4U);
    const Hinted model({3, 1, 4, 0, 2});
    for (const bt::Options& options : exact_strategies(Goal::best))
        EXPECT_EQ(bt::solve(model, options).objective, model.least_by_brute_force());
    EXPECT_EQ(bt::solve(model, {.goal = Goal::count}).count, 120U);
}

TEST(Library, ACountIsExactPastSixtyFourBits) {
    struct Coins {
        using State = int;
        using Choice = bool;
        static State root() { return 0; }
        static auto choices(State /*s*/) { return std::array{false, true}; }
        static bool promising(State /*s*/, Choice /*c*/) { return true; }
        static void apply(State& s, Choice /*c*/) { ++s; }
        static bool complete(State s) { return s == 100; }
        static int key(State s) { return s; }
    };
    std::ostringstream text;
    text << bt::solve(Coins{}, {.goal = Goal::count}).count;
    EXPECT_EQ(text.str(), "1267650600228229401496703205376");
    EXPECT_EQ(bt::solve(Coins{}).goal, Goal::first);
    EXPECT_THROW(bt::solve(Coins{}, {.goal = Goal::best}), std::invalid_argument);
}

TEST(Library, EachLimitAndAStopTokenEndEachStrategy) {
    for (bt::Options options : exact_strategies(Goal::best)) {
        SCOPED_TRACE(options.strategy);
        options.threads = 2;
        const auto stopped_by = [&](const bt::Limits& limits) {
            options.limits = limits;
            return bt::solve(Assignment(60), options).stopped_by;
        };
        EXPECT_EQ(stopped_by({.time = 20ms}), Stop::time);
        EXPECT_EQ(stopped_by({.nodes = 1000}), Stop::nodes);
        EXPECT_EQ(stopped_by({.solutions = 1}), Stop::solutions);
        EXPECT_EQ(stopped_by({.target = 6000}), Stop::target);
        EXPECT_EQ(stopped_by({.gap = 1.0}), Stop::gap);

        const std::stop_source source;
        options.stop = source.get_token();
        const std::jthread stopper([copy = source]() mutable {
            std::this_thread::sleep_for(20ms);
            copy.request_stop();
        });
        EXPECT_EQ(stopped_by({}), Stop::signal);
        EXPECT_EQ(bt::solve(Assignment(3), options).status, Status::unknown);
    }
}

TEST(Library, AMemberThatAsksIsToldToStopByTheTimeLimit) {
    Assignment model(5);
    model.on_apply = [](const Assignment::State& s) {
        while (s.busy == 2) bt::throw_if_stopped();
    };
    for (bt::Options options : exact_strategies(Goal::best)) {
        options.limits.time = 20ms;
        const auto result = bt::solve(model, options);
        EXPECT_EQ(result.stopped_by, Stop::time) << options.strategy;
        EXPECT_LE(result.bound.value_or(0), Assignment(5).least_by_brute_force());
    }
}

TEST(Library, FourSolvesRunAtOnceAndLeaveNoThread) {
    std::jthread([] {}).join();  // a sanitizer starts a thread of its own beside the first
    const auto threads_before = thread_count();
    const Assignment model(9);
    std::vector<std::future<bt::Result<Assignment>>> results;
    for (const char* strategy : {"dfs", "memoized", "beam", "best-first"}) {
        results.push_back(std::async(std::launch::async, [&model, strategy] {
            return bt::solve(model, {.strategy = strategy, .threads = 3, .limits = {.time = 1h}});
        }));
    }
    for (auto& result : results) EXPECT_EQ(result.get().objective, model.least_by_brute_force());
    // A thread that has been joined may be listed for a moment longer.
    for (int waits = 0; waits < 1000 && thread_count() > threads_before; ++waits)
        std::this_thread::sleep_for(1ms);
    EXPECT_LE(thread_count(), threads_before);
}

TEST(Library, AnExceptionComesOutAsItself) {
    Assignment model(11);
    std::atomic<int> calls = 0;
    model.on_apply = [&](const Assignment::State& /*s*/) {
        if (++calls == 1500) throw OwnError{42};
    };
    for (bt::Options options : exact_strategies(Goal::best)) {
        options.threads = 3;
        calls = 0;
        EXPECT_THROW(bt::solve(model, options), OwnError) << options.strategy;
        EXPECT_THROW(
            bt::solve(Assignment(5), options, [](const auto& /*solution*/) { throw OwnError{1}; }),
            OwnError);
    }
    model.on_apply = [](const Assignment::State& /*s*/) { throw std::bad_alloc(); };
    EXPECT_THROW(bt::solve(model), std::bad_alloc);
}

TEST(Library, TheCallbackIsCalledOneAtATimeAndMayStopOrSolve) {
    std::atomic<int> inside = 0;
    std::uint64_t calls = 0;
    const auto result =
        bt::solve(Assignment(9), {.goal = Goal::all, .threads = 4}, [&](const auto& /*solution*/) {
            EXPECT_EQ(++inside, 1);
            if (calls % 1000 == 0) {
                EXPECT_EQ(bt::solve(Assignment(4), {.goal = Goal::count}).count, 24U);
            }
            --inside;
            return ++calls < 5000;
        });
    EXPECT_EQ(calls, 5000U);
    EXPECT_EQ(result.count, calls);
    EXPECT_EQ(result.status, Status::feasible);
}

// It suits lanes, and its tree is too large for any attempt of theirs.
struct LongOrder {
    static constexpr auto sense = bt::Sense::minimize;
    using State = std::uint64_t;
    using Choice = std::uint64_t;
    static inline std::uint64_t bounds = 0;

    static State root() { return (State{1} << 60) - 1; }
    static auto choices(const State& s) { return bt::each_bit(s); }
    static bool promising(const State& /*s*/, Choice /*item*/) { return true; }
    static void apply(State& s, Choice item) { s ^= item; }
    static bool complete(const State& s) { return s == 0; }
    static std::int64_t value(const State& /*s*/, Choice /*item*/) { return 1; }
    static std::int64_t bound(const State& /*s*/) {
        ++bounds;
        return 0;
    }
};

TEST(Library, LanesDoNotHoldUpTheFirstSolution) {
    const auto result = bt::solve(LongOrder(), {.strategy = "dfs", .threads = 1},
                                  [](const auto& /*solution*/) { return false; });
    EXPECT_EQ(result.objective, 60);
    EXPECT_LT(LongOrder::bounds, 50'000U);
}

TEST(Library, TheMemoryLimitCountsTheHeapOfStatesAndNotTheProgram) {
    const std::vector<char> programs_own(std::size_t{64} << 20, 1);
    const bt::Options options{
        .strategy = "beam", .strategy_options = {{"width", 300}}, .limits = {.memory = 8 << 20}};
    EXPECT_EQ(bt::solve(Assignment(12), options).stopped_by, Stop::none);
    EXPECT_EQ(bt::solve(Assignment(12, 20'000), options).stopped_by, Stop::memory);
    EXPECT_EQ(programs_own.back(), 1);
}

TEST(Library, BadOptionsThrowAndSayWhy) {
    for (const auto& [options, cause] : std::vector<std::pair<bt::Options, std::string>>{
             {{.strategy = "baem"}, "did you mean 'beam'?"},
             {{.goal = Goal::count, .strategy = "beam"}, "cannot count"},
             {{.strategy = "beam", .strategy_options = {{"width", 0}}}, "a whole number from 1"},
             {{.strategy_options = {{"width", 1}}}, "takes none"},
             {{.threads = 0}, "options.threads"},
             {{.limits = {.time = -1s}}, "options.limits.time"},
             {{.params = {{"n", 1}}}, "for a loaded plugin"}}) {
        try {
            bt::solve(Assignment(3), options);
            ADD_FAILURE() << cause;
        } catch (const std::invalid_argument& error) {
            EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
        }
    }
}

// Of the four sets that fit, {tent, stove} is worth the most.
TEST(LoadedPlugin, ItSolvesAnInputInMemory) {
    const bt::LoadedPlugin knapsack("knapsack");
    const std::string items = "name,value,weight\ntent,3.5,2\nstove,2,1\ncaf\xe9,4,3\n";
    for (bt::Options options : exact_strategies(Goal::best)) {
        options.params["capacity"] = 3.5;
        const bt::PluginResult result = bt::solve(knapsack, items, options);
        ASSERT_EQ(result.status, Status::optimal);
        EXPECT_EQ((bt::Decimal{*result.objective, result.decimal_places}.text()), "5.5");
        EXPECT_EQ(result.solution->data["names"][1].text(), "stove");
        EXPECT_EQ(result.solution->data["weight"].integer(), 3);
        EXPECT_EQ(result.warnings.size(), 1U);
    }
}

TEST(LoadedPlugin, ItSolvesEachInstanceOfABatchAndDropsNone) {
    const bt::LoadedPlugin knapsack("knapsack");
    const std::string two = "a\nn 1\nc 5\n1,3,4,1\n-----\nb\nn 1\nc 5\n1,7,2,1\n-----\n";
    std::vector<std::int64_t> values;
    bt::solve_each(knapsack, two, {},
                   [&](const bt::PluginResult& result) { values.push_back(*result.objective); });
    EXPECT_EQ(values, (std::vector<std::int64_t>{3, 7}));
    EXPECT_THROW(bt::solve(knapsack, two), bt::InputError);
}

TEST(LoadedPlugin, EachFaultHasItsOwnType) {
    const bt::LoadedPlugin knapsack("knapsack");
    EXPECT_THROW(bt::LoadedPlugin("knapsak"), bt::PluginError);
    EXPECT_THROW(bt::solve(knapsack, ""), bt::InputError);
    EXPECT_THROW(bt::solve(knapsack, "1 5\n3 4\n", {.params = {{"capacty", 1}}}),
                 std::invalid_argument);
    EXPECT_THROW(
        bt::solve(knapsack, "1 5\n3 4\n", {}, [](const auto& /*solution*/) { throw OwnError{1}; }),
        OwnError);
    try {
        bt::solve(knapsack, "2 5\n3 4\n3 x\n");
        ADD_FAILURE();
    } catch (const bt::InputError& error) {
        EXPECT_EQ(error.line(), 3U);
    }
}

}  // namespace
