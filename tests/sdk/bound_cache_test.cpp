// A dive uses the cache only when its clock says so. These tests tell it the times themselves.
#include <gtest/gtest.h>

#include <bt/plugin.hpp>
#include <cstdint>
#include <random>

namespace {

using bt::detail::BoundCache;

// Puts items in order. Its bound is arbitrary, so that a wrong one changes the number of nodes.
struct Ordering {
    static constexpr auto sense = bt::Sense::maximize;
    struct State {
        std::uint8_t last;  // padding follows
        std::uint64_t left;
    };
    using Choice = std::uint64_t;

    static State root() { return {0, 0x1ff}; }
    static auto choices(const State& s) { return bt::each_bit(s.left); }
    static bool promising(const State& /*s*/, Choice /*item*/) { return true; }
    static void apply(State& s, Choice item) {
        s = {static_cast<std::uint8_t>(item % 251), s.left ^ item};
    }
    static bool complete(const State& s) { return s.left == 0; }
    static std::int64_t value(const State& /*s*/, Choice /*item*/) { return 0; }
    std::int64_t bound(const State& s) const {
        ++calls;
        return outside + arbitrary(s);
    }
    static std::int64_t arbitrary(const State& s) {
        return static_cast<std::int64_t>((s.left * 7919 + s.last) % 101) - 25;
    }

    std::int64_t outside = 0;
    mutable std::uint64_t calls = 0;
};

std::uint64_t nodes_below(const Ordering::State& state) {
    std::uint64_t nodes = 0;
    for (const Ordering::Choice item : Ordering::choices(state)) {
        Ordering::State child = state;
        Ordering::apply(child, item);
        nodes += 1 + (Ordering::arbitrary(child) > 0 ? nodes_below(child) : 0);
    }
    return nodes;
}

BoundCache<Ordering> cache_in_use() {
    BoundCache<Ordering> cache;
    cache.record(10'000, 0.01);
    EXPECT_TRUE(cache.is_in_use());
    return cache;
}

TEST(BoundCache, ARecursionVisitsTheSameNodesWithFewerBounds) {
    const bt_shared shared{};
    bt_dive_setup setup{};
    setup.shared = &shared;
    setup.goal = BT_GOAL_BEST;
    bt::detail::Recursion<Ordering, true> recursion(setup);
    bt_tally slice{};
    slice.nodes = 10'000;
    recursion.record(slice, 0.01);

    const Ordering model;
    Ordering::State root = Ordering::root();
    const auto outcome = recursion.search<bt::detail::Baseline>(model, root, 0, 0, 1'000'000, 0, 9);
    ASSERT_TRUE(outcome.is_whole);
    EXPECT_EQ(outcome.nodes, nodes_below(root));
    EXPECT_LT(model.calls, outcome.nodes / 10);
}

TEST(BoundCache, StatesThatShareAnEntryKeepTheirOwnBounds) {
    BoundCache<Ordering> cache = cache_in_use();
    const Ordering model;
    ASSERT_EQ(cache.bound(model, {}), Ordering::arbitrary({}));
    std::mt19937 random(1);
    constexpr std::uint64_t lookups = 200'000;
    for (std::uint64_t lookup = 0; lookup < lookups; ++lookup) {
        const Ordering::State state{static_cast<std::uint8_t>(random() % 200),
                                    random() % 300 << 40};
        ASSERT_EQ(cache.bound(model, state), Ordering::arbitrary(state));
    }
    EXPECT_LT(model.calls, lookups);
}

TEST(BoundCache, ABoundThatReadsOutsideItsStateIsAlwaysAskedAgain) {
    BoundCache<Ordering> cache = cache_in_use();
    Ordering model;
    for (int lookup = 0; lookup < 20'000; ++lookup) {
        model.outside = lookup < 10 ? 0 : 1 + lookup / 5000;
        ASSERT_EQ(cache.bound(model, {}), model.outside + Ordering::arbitrary({}));
    }
}

TEST(BoundCache, ItIsInUseWhileThatIsFaster) {
    const auto laps_in_use = [](std::uint64_t nodes_without, std::uint64_t nodes_with) {
        BoundCache<Ordering> cache;
        int laps = 0;
        for (int lap = 0; lap < 1000; ++lap) {
            laps += cache.is_in_use() ? 1 : 0;
            cache.record(cache.is_in_use() ? nodes_with : nodes_without, 0.001);
        }
        return laps;
    };
    EXPECT_GT(laps_in_use(10'000, 20'000), 950);
    EXPECT_LT(laps_in_use(20'000, 10'000), 50);
    EXPECT_EQ(laps_in_use(200'000, 400'000), 0);
}

}  // namespace
