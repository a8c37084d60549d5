// The networks here have rows but no propagators, so every conclusion is the relaxation's own.
#include "constraints/relaxation/relaxation.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "constraints/engine/builder.hpp"
#include "constraints/engine/engine.hpp"
#include "constraints/model/kinds.hpp"

namespace bt::cp {
namespace {

constexpr std::uint64_t ample_work = 2'000'000'000;
constexpr std::size_t ample_bytes = 1 << 28;

struct Random {
    std::mt19937_64 bits;
    Value operator()(Value least, Value most) {
        return least + static_cast<Value>(bits() % static_cast<std::uint64_t>(most - least + 1));
    }
    template <class Item>
    Item among(const std::vector<Item>& items) {
        return items[bits() % items.size()];
    }
};

struct Root {
    Root(Builder& builder, std::optional<View> gain = {}, std::size_t bytes = ample_bytes)
        : network(builder.finish()), engine(network, false), holds(engine.start()) {
        if (holds) relaxation = Relaxation::of(engine, gain, bytes);
    }
    bool solve() { return relaxation->propagate(engine, ample_work); }

    Network network;
    Engine engine;
    bool holds;
    std::unique_ptr<Relaxation> relaxation;
};

View new_sum(Builder& builder, std::vector<Term> terms) {
    Value least = 0, most = 0;
    for (const auto [coefficient, var] : terms) {
        least += coefficient * (coefficient > 0 ? builder.min({var}) : builder.max({var}));
        most += coefficient * (coefficient > 0 ? builder.max({var}) : builder.min({var}));
    }
    const View sum = builder.new_integer(least, most);
    terms.push_back({-1, sum.var});
    builder.add_row(terms, 0, 0);
    return sum;
}

using Grid = std::vector<std::vector<Term>>;

// Of 0/1 variables, with each row's sum and each column's sum in a range.
Grid new_grid(Builder& builder, std::size_t rows, std::size_t columns, Range across, Range down) {
    Grid grid(rows), transposed(columns);
    for (std::vector<Term>& row : grid) {
        for (std::vector<Term>& column : transposed) {
            row.push_back({1, builder.new_boolean().var});
            column.push_back(row.back());
        }
        builder.add_row(row, across.first, across.second);
    }
    for (const std::vector<Term>& column : transposed)
        builder.add_row(column, down.first, down.second);
    return grid;
}

using Point = std::vector<Value>;  // by the index of a variable

Value value_at(const Point& point, Var var) {
    return (var & 1) != 0 ? -point[var >> 1] : point[var >> 1];
}
bool holds_at(const Point& point, Literal literal) {
    return value_at(point, literal.var) >= literal.bound;
}
Value sum_at(const Point& point, const std::vector<Term>& terms) {
    Value sum = 0;
    for (const auto [coefficient, var] : terms) sum += coefficient * value_at(point, var);
    return sum;
}

// A small program with rows, edges and equalities, and all its solutions by brute force.
struct RandomProgram {
    explicit RandomProgram(Random& random) {
        const Value largest = random.among<Value>({1, 5, 30, 1000, 100'000'000'000});
        const Value shift = largest <= 1000 ? random.among<Value>({0, 0, 0, 1'000'000}) : 0;
        while (solutions.size() < 300) {
            const Value least = shift + random(-2, 1), range = random.among<Value>({1, 1, 1, 2, 4});
            const View x = builder.new_integer(least, least + range);
            variables.push_back(x.var);
            std::vector<Point> longer;
            for (const Point& point : solutions) {
                for (Value value = least; value <= least + range; ++value)
                    longer.emplace_back(point).push_back(value);
            }
            solutions = longer;
        }
        const View x{random.among(variables)};
        for (const Value value : builder.values(x)) {
            if (builder.width(x) == 2 || random(0, 3) == 0) continue;
            variables.push_back(builder.equals(x, value).var);
            for (Point& point : solutions) point.push_back(value_at(point, x.var) == value ? 1 : 0);
        }
        const auto some_var = [&] {
            return random.among(variables) ^ static_cast<Var>(random(0, 1));
        };
        const auto some_terms = [&](Value count) {
            std::vector<Term> terms;
            while (count-- > 0) terms.push_back({random(1, largest), some_var()});
            return terms;
        };
        const Point witness = random.among(solutions);
        for (Value count = random(1, 6); count > 0; --count) {
            const std::vector<Term> terms = some_terms(random(2, 7));
            const Value most = sum_at(witness, terms) + random(-largest / 4, largest);
            const Value least = most - (random(0, 3) == 0 ? random(0, 2 * largest) : 99 * largest);
            builder.add_row(terms, least, most);
            std::erase_if(solutions, [&](const Point& point) {
                return sum_at(point, terms) < least || sum_at(point, terms) > most;
            });
        }
        for (Value count = random(0, 2); count > 0; --count) {
            const Var from = some_var(), to = random(0, 3) == 0 ? 0 : some_var(), on = some_var();
            const Value gap = value_at(witness, to) - value_at(witness, from) - random(0, 1);
            const Literal condition = random(0, 2) == 0 ? always : View{on} >= builder.max({on});
            builder.difference({from}, gap, {to}, condition);
            std::erase_if(solutions, [&](const Point& point) {
                return holds_at(point, condition) &&
                       value_at(point, from) + gap > value_at(point, to);
            });
        }
        if (random(0, 4) == 0) return;
        const std::vector<Term> terms = some_terms(8);
        gain = View{new_sum(builder, terms).var ^ static_cast<Var>(random(0, 1)), random(-3, 3)};
        variables.push_back(gain->var);
        for (Point& point : solutions) point.push_back(sum_at(point, terms));
    }

    Builder builder{true};
    std::vector<Var> variables;
    std::vector<Point> solutions{{0}};
    std::optional<View> gain;
};

void expect_implied(const Engine& engine, const std::vector<Point>& solutions,
                    const std::vector<Literal>& reason, Literal conclusion) {
    for (const Literal literal : reason) ASSERT_TRUE(engine.is_true(literal));
    for (const Point& point : solutions) {
        const auto holds = [&](Literal literal) { return holds_at(point, literal); };
        ASSERT_TRUE(holds(conclusion) || !std::ranges::all_of(reason, holds));
    }
}

TEST(Relaxation, EveryReasonIsTrueAndImpliesItsConclusion) {
    int conclusions = 0, contradictions = 0;
    for (std::uint64_t seed = 0; seed < 4000 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random{std::mt19937_64(seed)};
        RandomProgram program(random);
        Root root(program.builder, program.gain);
        if (!root.relaxation) continue;
        Engine& engine = root.engine;
        for (int step = 0; step < 40; ++step) {
            const std::size_t first = engine.trail().size();
            bool holds = root.relaxation->propagate(engine, random(0, 5) == 0 ? 1 : ample_work);
            for (std::size_t position = first; position < engine.trail().size(); ++position) {
                const Change change = engine.trail()[position];
                std::vector<Literal> reason;
                engine.explain(position, change.bound, reason);
                for (const Literal literal : reason) ASSERT_LE(engine.origin_of(literal), position);
                expect_implied(engine, program.solutions, reason, {change.var, change.bound});
                ++conclusions;
            }
            if (!holds) {
                std::vector<Literal> reason;
                engine.explain_conflict(reason);
                expect_implied(engine, program.solutions, reason, never);
                ++contradictions;
            }
            holds = holds && engine.propagate();
            if (!holds && engine.level() == 0) break;
            if (engine.level() != 0 && (!holds || random(0, 4) == 0))
                engine.backtrack(random.bits() % engine.level());
            const View x{random.among(program.variables) ^ static_cast<Var>(random(0, 1))};
            if (engine.is_fixed(x)) continue;
            const Literal literal = x >= random(engine.min(x) + 1, engine.max(x));
            if (engine.level() == 0 && random(0, 9) == 0) {
                std::erase_if(program.solutions,
                              [&](const Point& point) { return !holds_at(point, literal); });
            } else {
                engine.open_level();
            }
            if (engine.set(literal, Cause{}) && engine.propagate()) continue;
            if (engine.level() == 0) break;
            engine.backtrack(engine.level() - 1);
        }
    }
    EXPECT_GT(conclusions, 10'000);
    EXPECT_GT(contradictions, 2'000);
}

// By brute force, among the cells that the store allows.
std::optional<Value> cheapest_assignment(const Store& store, const std::vector<Term>& costs,
                                         std::size_t size) {
    std::vector<std::size_t> order(size);
    std::iota(order.begin(), order.end(), 0);
    std::optional<Value> best;
    do {
        Value sum = 0;
        bool is_allowed = true;
        for (std::size_t row = 0; row < size; ++row) {
            const Term cell = costs[row * size + order[row]];
            sum += cell.coefficient;
            is_allowed = is_allowed && store.max({cell.var}) == 1;
        }
        if (is_allowed) best = std::min(best.value_or(sum), sum);
    } while (std::ranges::next_permutation(order).found);
    return best;
}

TEST(Relaxation, BoundIsTheOptimumOfAnAssignmentAtTheRootAndBelow) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Random random{std::mt19937_64(seed)};
        const std::size_t size = 2 + seed % 5;
        const Value largest = random.among<Value>({3, 100, 100'000});
        const Value penalty = random.among<Value>({0, 0, 1'000'000'000});
        Builder builder(true);
        std::vector<Term> costs;
        for (const std::vector<Term>& row : new_grid(builder, size, size, {1, 1}, {1, 1})) {
            for (const Term term : row)
                costs.push_back({random(1, largest) + penalty * random(0, 2), term.var});
        }
        const View cost = new_sum(builder, costs);
        Root root(builder, -cost);
        Engine& engine = root.engine;
        for (int step = 0; step < 100; ++step) {
            const std::optional<Value> best = cheapest_assignment(engine, costs, size);
            ASSERT_EQ(root.solve(), best.has_value());
            ASSERT_TRUE(root.relaxation->is_solved());
            if (best) {
                ASSERT_EQ(engine.min(cost), *best);
                ASSERT_TRUE(engine.propagate());
            }
            if (!best || (step > 0 && random(0, 9) == 0))
                engine.backtrack(random.bits() % engine.level());
            engine.open_level();
            const View cell{random.among(costs).var};
            if (!engine.is_fixed(cell)) engine.set(cell <= 0, Cause{});
            ASSERT_TRUE(engine.propagate());
        }
    }
}

// Each day has a day shift and a night shift, and nobody works the day after a night.
void add_roster(Builder& builder, std::size_t nurses, std::size_t days, Value cover, Value most) {
    for (const auto& shifts : new_grid(builder, nurses, 2 * days, {0, most}, {cover, 99})) {
        for (std::size_t shift = 1; shift < shifts.size(); ++shift)
            builder.clause({~truth_of(shifts[shift - 1].var), ~truth_of(shifts[shift].var)});
    }
}

TEST(Relaxation, RefutesARosterThatNeedsMoreShiftsThanThereAre) {
    struct Roster {
        std::size_t nurses, days;
        Value cover, too_few;
    };
    for (const auto [nurses, days, cover, too_few] : {Roster{6, 14, 2, 9}, {40, 28, 10, 13}}) {
        for (const Value most : {too_few, too_few + 1}) {
            Builder builder(true);
            add_roster(builder, nurses, days, cover, most);
            Root root(builder);
            EXPECT_EQ(root.solve(), most > too_few);
            EXPECT_TRUE(root.relaxation->is_solved());
        }
    }
}

TEST(Relaxation, RefutesPigeonholesOverManySmallQuotas) {
    for (const std::size_t pigeons : {30U, 31U}) {
        Builder builder(true);
        new_grid(builder, pigeons, 30, {1, 30}, {0, 1});
        Root root(builder);
        bool holds = true;
        int calls = 0;
        while (!root.relaxation->is_solved() && ++calls < 1000)
            holds = root.relaxation->propagate(root.engine, 5000);
        EXPECT_GT(calls, 3);
        EXPECT_TRUE(root.relaxation->is_solved());
        EXPECT_EQ(holds, pigeons == 30);
    }
}

TEST(Relaxation, KnowsThatAVariableTakesOneOfItsValues) {
    for (const Value pigeons : {8, 9}) {
        Builder builder(true);
        Grid holes(8);
        std::vector<Term> places;
        for (Value pigeon = 0; pigeon < pigeons; ++pigeon) {
            const View place = builder.new_integer(0, 7);
            places.push_back({1, place.var});
            for (std::size_t hole = 0; hole < 8; ++hole)
                holes[hole].push_back({1, builder.equals(place, static_cast<Value>(hole)).var});
        }
        for (const std::vector<Term>& hole : holes) builder.add_row(hole, std::nullopt, 1);
        const View sum = new_sum(builder, places);
        Root root(builder, sum);
        ASSERT_EQ(root.solve(), pigeons == 8);
        if (pigeons == 8) {
            EXPECT_EQ(root.engine.max(sum), 7 * 8 / 2);
        }
    }
}

TEST(Relaxation, CutsShowThatATriangleHasOneIndependentVertex) {
    Builder builder(true);
    std::vector<Term> vertices(30);
    for (Term& vertex : vertices) vertex = {1, builder.new_boolean().var};
    for (std::size_t index = 0; index < 30; ++index) {
        const Var next = vertices[index / 3 * 3 + (index + 1) % 3].var;
        builder.clause({~truth_of(vertices[index].var), ~truth_of(next)});
    }
    const View count = new_sum(builder, vertices);
    Root root(builder, count);
    ASSERT_TRUE(root.solve());
    EXPECT_EQ(root.engine.max(count), 10);  // halves would give 15
}

TEST(Relaxation, CutsShowThatALargeCliqueHasOneIndependentVertex) {
    Builder builder(true);
    std::vector<Term> vertices(120);
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        vertices[index] = {1, builder.new_boolean().var};
        for (std::size_t other = index / 40 * 40; other < index; ++other)
            builder.clause({~truth_of(vertices[index].var), ~truth_of(vertices[other].var)});
    }
    const View count = new_sum(builder, vertices);
    Root root(builder, count);
    ASSERT_TRUE(root.solve());
    EXPECT_EQ(root.engine.max(count), 3);
}

TEST(Relaxation, EnergyLimitsHowManyOptionalTasksFit) {
    Builder builder(true);
    Disjunctive machine{};
    std::vector<Term> presences;
    for (int task = 0; task < 40; ++task) {
        presences.push_back({1, builder.new_boolean().var});
        machine.tasks.push_back({builder.new_integer(0, 90), constant(10), {presences.back().var}});
    }
    machine.post(builder, {});
    const View count = new_sum(builder, presences);
    Root root(builder, count);
    ASSERT_TRUE(root.solve());
    EXPECT_EQ(root.engine.max(count), 10);
}

// Any k items that cost about the same cover at most 60k of the 990 that are needed. So it
// takes 17.
TEST(Relaxation, RoundingTheSumOfTheDualsCountsItemsOfNearlyOnePrice) {
    Random random{std::mt19937_64(1)};
    Builder builder(true);
    std::vector<Term> prices;
    std::array<std::vector<Term>, 3> needs;
    for (int item = 0; item < 60; ++item) {
        const Var copies = builder.new_integer(0, 500).var;
        prices.push_back({random(10'000, 10'020), copies});
        const Value first = random(1, 58), second = random(1, 59 - first);
        needs[0].push_back({first, copies});
        needs[1].push_back({second, copies});
        needs[2].push_back({60 - first - second, copies});
    }
    for (const std::vector<Term>& need : needs) builder.add_row(need, 330, std::nullopt);
    const View cost = new_sum(builder, prices);
    Root root(builder, -cost);
    ASSERT_TRUE(root.solve());
    EXPECT_GE(root.engine.min(cost), 169'000);  // fractions would give 16.5 items
    EXPECT_LE(root.engine.min(cost), 17 * 10'020);
}

// Each solve is checked by multiplying back. Every other matrix has a column that repeats another.
TEST(SparseLu, SolvesBothWaysAndLeavesOutADependentColumn) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Random random{std::mt19937_64(seed)};
        const auto size = static_cast<Index>(random(2, 90));
        const Value rarity = random.among<Value>({1, 5, 40});
        Lists<Nonzero> rows;
        for (Index row = 0; row < size; ++row) {
            std::vector<Nonzero> elements;
            for (Index column = 0; column < size; ++column) {
                // A dominant element in each row and column makes it regular.
                const Value value = column == (row + 1) % size ? 1000
                                    : random(1, rarity) == 1   ? random(1, 9)
                                                               : 0;
                if (value == 0 || (seed % 2 != 0 && column == 1)) continue;
                elements.push_back({column, static_cast<double>(value)});
                if (seed % 2 != 0 && column == 0)
                    elements.push_back({1, static_cast<double>(value)});
            }
            rows.push_back(elements);
        }
        std::uint64_t work = 0;
        SparseLu factors(ample_bytes, work);
        factors.factorise(rows);
        ASSERT_EQ(factors.pivots().size(), size - seed % 2);
        if (seed % 2 != 0) continue;
        std::vector<double> given(size), solution(size), transposed(size), products(size);
        for (double& value : given) value = static_cast<double>(random(-5, 5));
        std::vector<double> scratch = given;
        factors.solve(scratch, solution);
        factors.solve_transposed(scratch = given, transposed);
        for (Index row = 0; row < size; ++row) {
            double sum = 0;
            for (const auto [column, value] : rows[row]) {
                sum += value * solution[column];
                products[column] += value * transposed[row];
            }
            ASSERT_NEAR(sum, given[row], 1e-7);
        }
        for (Index column = 0; column < size; ++column)
            ASSERT_NEAR(products[column], given[column], 1e-7);
    }
}

TEST(Relaxation, IsLeftOutForClausesAloneOrForLackOfMemory) {
    Builder clauses(true);
    clauses.clause({clauses.new_boolean(), ~clauses.new_boolean(), clauses.new_boolean()});
    EXPECT_FALSE(Root(clauses).relaxation);
    Builder roster(true);
    add_roster(roster, 6, 14, 2, 9);
    EXPECT_FALSE(Root(roster, {}, 10'000).relaxation);
}

}  // namespace
}  // namespace bt::cp
