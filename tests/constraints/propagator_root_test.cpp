// What propagation proves with no search, and what is refused.
#include <gtest/gtest.h>

#include <bt/errors.hpp>

#include "propagator_check.hpp"

namespace bt::cp::testing {
namespace {

class Root : public ::testing::TestWithParam<bool> {
protected:
    Int integer(Value min, Value max) { return {builder_.new_integer(min, max).var, 0}; }

    Ints integers(std::size_t count, Value min, Value max) {
        Ints list;
        while (list.size() < count) list.push_back(integer(min, max));
        return list;
    }

    void add(const Constraint& constraint) {
        post(builder_, {constraint.body().kind, {.by_values = constraint.by_values}});
    }

    bool propagates() {
        try {
            post_implied(builder_);
            network_ = builder_.finish();
        } catch (const Contradiction&) {
            return false;
        }
        return engine_.emplace(network_, false).start();
    }

    Range bounds(Int x) const { return {engine_->min(view_of(x)), engine_->max(view_of(x))}; }

    Builder builder_{GetParam()};
    Network network_;
    std::optional<Engine> engine_;
};

constexpr Value far = Value{1} << 50;

TEST_P(Root, ACycleOfDifferencesOverWideDomainsFails) {
    const Ints x = integers(3, -far, far);
    add(x[0] < x[1]);
    add(x[1] <= x[2]);
    add(x[2] <= x[0]);
    EXPECT_FALSE(propagates());
}

TEST_P(Root, AConditionalCycleOfTasksFailsInFewStepsAndBlamesOnlyItsConditions) {
    integers(10'000, 0, far);
    const Ints starts = integers(3, 0, far);
    const Ints ends = integers(3, 0, far);
    const Ints orders = integers(3, 0, 1);
    for (std::size_t task = 0; task < 3; ++task) {
        add(is_interval({starts[task], integer(1, far), ends[task]}));
        post(builder_,
             {(ends[task] <= starts[(task + 1) % 3]).body().kind, {view_of(orders[task]) >= 1}});
    }
    ASSERT_TRUE(propagates());
    engine_->open_level();
    for (const Int order : orders) engine_->set(view_of(order) >= 1, Cause{});
    ASSERT_FALSE(engine_->propagate());
    EXPECT_LT(engine_->trail().size(), 500U);
    if (!GetParam()) return;
    std::vector<Literal> reason;
    engine_->explain_conflict(reason);
    std::erase_if(reason, [&](Literal l) { return engine_->root_bound(l.var) >= l.bound; });
    std::set<Var> blamed;
    for (const Literal literal : reason) blamed.insert(literal.var);
    EXPECT_EQ(blamed, (std::set<Var>{orders[0].id, orders[1].id, orders[2].id}));
}

// Each task has a copy, and the tasks off the cycle follow some that are on it.
TEST_P(Root, AnyCycleAmongTasksFailsInWorkThatDependsOnlyOnTheirNumber) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        std::mt19937_64 random(seed);
        builder_ = Builder(GetParam());
        const std::size_t length = 2 + random() % 20;
        const Bool closes(integer(0, 1));
        std::vector<Interval> tasks;
        for (std::size_t task = 0; task < 2 * length; ++task) {
            const Value least = 1 + static_cast<Value>(random() % 9);
            const Interval copy(integer(0, far), integer(least, least + 9), integer(0, far));
            const Interval& own =
                tasks.emplace_back(integer(0, far), integer(1, 30), integer(0, far));
            for (const Interval& each : {own, copy}) add(is_interval(each));
            add(alternative(own, {copy}));
            if (task != 0) add(tasks[task < length ? task - 1 : random() % task].end <= copy.start);
        }
        post(builder_,
             {(tasks[length - 1].end <= tasks[0].start).body().kind, {view_of(closes) >= 1}});
        ASSERT_TRUE(propagates());
        engine_->open_level();
        engine_->set(view_of(closes) >= 1, Cause{});
        ASSERT_FALSE(engine_->propagate());
        ASSERT_LT(engine_->trail().size(), 500 * length) << "seed " << seed;
    }
}

TEST_P(Root, ALongChainTakesWorkInProportionToItsLength) {
    constexpr Value length = 5000;
    Ints x = integers(length, 0, far);
    std::ranges::shuffle(x, std::mt19937_64(1));
    for (std::size_t link = 1; link < x.size(); ++link)
        add(x[link - 1] + (link % 2 == 0 ? integer(2, 9) : Int(2)) <= x[link]);
    ASSERT_TRUE(propagates());
    EXPECT_EQ(bounds(x.back()).first, 2 * (length - 1));
    EXPECT_EQ(bounds(x.front()).second, far - 2 * (length - 1));
    EXPECT_LT(engine_->work(), 1000U * length);
}

TEST_P(Root, TimesThatGoBackAlongARouteFail) {
    const Ints times = integers(3, 0, far);
    add(along_arcs({{1, 2, 0}, 1, {{1, 1, 1}}}, {0, times[1], times[2]}, times, true));
    add(times[2] <= times[1]);
    EXPECT_FALSE(propagates());
}

TEST_P(Root, AnOptionalTaskWithNoRoomIsAbsent) {
    const Ints starts = integers(3, 0, 7);
    const Bool present(integer(0, 1));
    add(disjunctive({{starts[0], 4, 0}, {starts[1], 4, 0}, {starts[2], 4, 0, present}}));
    ASSERT_TRUE(propagates());
    EXPECT_EQ(bounds(present), (Range{0, 0}));
}

TEST_P(Root, AReservoirIsFilledBeforeItIsDrawnFrom) {
    const Int filled = integer(3, 20);
    const Int drawn = integer(0, 10);
    add(reservoir({{filled, 5}, {drawn, -5}}, 0, 9));
    ASSERT_TRUE(propagates());
    EXPECT_EQ(bounds(drawn), (Range{3, 10}));
    EXPECT_EQ(bounds(filled), (Range{3, 10}));
}

TEST_P(Root, ACycleOfSumsOverWideDomainsFails) {
    const Ints x = integers(2, -far, far);
    const Ints small = integers(3, 0, 5);
    add(2 * x[0] + sum(small) < 3 * x[1]);
    add(3 * x[1] + small[0] <= 2 * x[0]);
    EXPECT_FALSE(propagates());
}

TEST_P(Root, AMaximumAboveAllItsItemsFails) {
    const Ints x = integers(3, -far, far);
    add(is_maximum(x[0], {x[1], x[2]}));
    add(x[0] < x[1]);
    EXPECT_FALSE(propagates());
}

TEST_P(Root, FunctionsOfFixedValuesAreFixed) {
    const Ints x = integers(7, -far, far);
    add(is_quotient(x[2], x[0], x[1]));
    add(is_remainder(x[3], x[0], x[1]));
    add(is_product(x[4], x[0], x[1]));
    add(is_power(x[5], x[0], x[1]));
    add(is_absolute(x[6], x[0]));
    add(x[0] == -17);
    add(x[1] == 5);
    ASSERT_TRUE(propagates());
    EXPECT_EQ(bounds(x[2]), Range(-3, -3));
    EXPECT_EQ(bounds(x[3]), Range(-2, -2));
    EXPECT_EQ(bounds(x[4]), Range(-85, -85));
    EXPECT_EQ(bounds(x[5]), Range(-1419857, -1419857));
    EXPECT_EQ(bounds(x[6]), Range(17, 17));
}

TEST_P(Root, ASquareGivesItsRoot) {
    const Int x = integer(0, largest_value);
    add(is_product(999'999'937LL * 999'999'937LL, x, x));
    ASSERT_TRUE(propagates());
    EXPECT_EQ(bounds(x), Range(999'999'937, 999'999'937));
}

TEST_P(Root, PigeonsThatDifferInPairsDoNotFit) {
    const Ints x = integers(9, 1, 8);
    for (std::size_t i = 0; i < x.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) add(x[i] != x[j]);
    }
    EXPECT_FALSE(propagates());
}

TEST_P(Root, HallSetsAreKeptForTheirVariables) {
    Ints narrow = integers(3, 1, 3);
    narrow.push_back(integer(1, 9));
    add(all_different(narrow));
    Ints wide = integers(3, 1, 3);
    wide.push_back(integer(2, far));
    add(all_different(wide));
    ASSERT_TRUE(propagates());
    EXPECT_EQ(bounds(narrow.back()), Range(4, 9));
    EXPECT_EQ(bounds(wide.back()), Range(4, far));
}

// Three tasks need 9 of the 11 units, so a fourth of 3 units comes after them all.
TEST_P(Root, EdgeFindingPutsATaskLast) {
    Ints starts = integers(3, 0, 8);
    starts.push_back(integer(0, 50));
    add(disjunctive(starts, {3, 3, 3, 3}));
    ASSERT_TRUE(propagates());
    EXPECT_EQ(bounds(starts.back()), Range(9, 50));
}

TEST_P(Root, ATaskJumpsOverALongOne) {
    const Ints starts{0, integer(0, far), integer(0, far)};
    add(cumulative(starts, {far / 2, 1, 1}, {3, 1, 1}, 3));
    ASSERT_TRUE(propagates());
    EXPECT_EQ(bounds(starts[1]), Range(far / 2, far));
}

TEST_P(Root, ACircuitMustConnectItsNodes) {
    Ints next = integers(4, 0, 3);
    for (const Int x : integers(4, 4, 7)) next.push_back(x);
    add(circuit(next));
    EXPECT_FALSE(propagates());
}

TEST_P(Root, NumbersThatCannotBeExactAreRefused) {
    const Ints x = integers(8, -largest_value, largest_value);
    Sum total;
    for (const Int one : x) total.add(INT64_MAX, one);
    EXPECT_THROW(add(total <= 0), InputError);
    EXPECT_THROW(add(is_maximum(x[0], {Int(x[1].id, 1)})), InputError);
    EXPECT_THROW(add(disjunctive({x[0], x[1]}, {x[2], x[3]})), InputError);
    EXPECT_THROW(total * 2, InputError);
    EXPECT_THROW(Sum(INT64_MAX) + 1, InputError);
}

class Faulty final : public CustomConstraint {
public:
    Faulty(Int own, Fact reason) : own_(own), reason_(reason) {}

    std::string name() const override { return "faulty"; }
    Ints variables() const override { return {own_}; }
    bool holds(std::span<const Value> /*values*/) const override { return true; }
    bool propagate(Domains& domains) const override {
        return domains.conclude(at_least(own_, 1), {reason_});
    }

private:
    Int own_;
    Fact reason_;
};

TEST_P(Root, ACustomReasonMustBeTrue) {
    const Int x = integer(0, 5);
    add(constraint_of(Custom{{view_of(x)}, std::make_shared<Faulty>(x, at_most(x, 4))}));
    EXPECT_THROW(propagates(), std::logic_error);
}

TEST_P(Root, ACustomConstraintKeepsToItsOwnVariables) {
    const Ints x = integers(2, 0, 5);
    add(constraint_of(Custom{{view_of(x[0])}, std::make_shared<Faulty>(x[0], at_most(x[1], 5))}));
    EXPECT_THROW(propagates(), std::logic_error);
}

INSTANTIATE_TEST_SUITE_P(PlainAndLearning, Root, ::testing::Bool());

TEST(Globals, ListsOfTheWrongLengthsAreRefused) {
    EXPECT_THROW((void)table({1, 2}, {{1}}), InputError);
    EXPECT_THROW((void)cumulative({1, 2}, {1, 2}, {1}, 3), InputError);
    EXPECT_THROW((void)disjunctive({1, 2}, {1}), InputError);
    EXPECT_THROW((void)no_overlap({1}, {1}, {1}, {}), InputError);
    EXPECT_THROW((void)global_cardinality({1}, {1, 2}, {1}), InputError);
    EXPECT_THROW((void)bin_packing_load({1}, {0}, {}), InputError);
    EXPECT_THROW((void)is_maximum(0, {}), InputError);
    EXPECT_THROW((void)!all_different({1, 2}), InputError);
}

TEST(Globals, AnAutomatonNamesOnlyItsOwnStates) {
    EXPECT_THROW((void)regular({0}, Automaton{}), InputError);
    EXPECT_THROW((void)regular({0}, {{{1}}, 0, {0}}), InputError);
    EXPECT_THROW((void)regular({0}, {{{0}}, 0, {1}}), InputError);
    EXPECT_THROW((void)regular({0}, {{{0}, {0, 0}}, 0, {0}}), InputError);
}

}  // namespace
}  // namespace bt::cp::testing
