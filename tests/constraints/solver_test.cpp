// The solver that learns, under assumptions and as it grows, against the brute force.
#include "constraints/search/cdcl/solver.hpp"

#include <gtest/gtest.h>

#include "constraints/model/assignment.hpp"
#include "constraints/propagators/posting.hpp"
#include "constraints/random_model.hpp"

namespace bt::cp::testing {
namespace {

using Event = CdclSolver::Event;
using Values = RandomModel::Values;

struct Solving {
    explicit Solving(const Model& stated)
        : model(stated.description(), false,
                std::vector<bool>(stated.description().statements.size(), true), memory) {}

    View view(Int x) const { return model.presolved().image_of(view_of(x)); }
    Event run(BranchingMode::Order order = BranchingMode::Order::activity) {
        return solver.run({order, BranchingMode::Values::saved},
                          {UINT64_MAX, UINT64_MAX, UINT64_MAX});
    }
    Values values(const std::vector<Int>& variables) const {
        Values found;
        for (const Int x : variables) found.push_back(solver.engine().min(view(x)));
        return found;
    }
    // The constraint is over the stated variables.
    void post_to(Builder& builder, Constraint constraint) const {
        AnyKind& kind = constraint.body().kind;
        for_each_term(kind, [&](View& x) { x = model.presolved().image_of(x); });
        post(builder, {kind});
    }

    MemoryAccount memory;
    CompiledModel model;
    bt_shared shared{no_gain, 0};
    CdclSolver solver{model, shared, 1};
};

TEST(Solver, AssumptionsGiveASolutionOrACoreAndLeaveTheModelAsItWas) {
    int cores = 0, smaller_cores = 0, solutions = 0;
    for (int seed = 1; seed <= scaled_seeds(200); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const RandomModel random(first_seed() + static_cast<std::uint64_t>(seed));
        if (random.solutions.empty()) continue;
        std::mt19937_64 draw(static_cast<std::uint64_t>(seed));
        Solving solving(random.model);
        for (int round = 0; round < 12; ++round) {
            std::vector<Int> at_least_zero;
            std::vector<Literal> assumptions;
            for (std::size_t left = draw() % 6; left != 0; --left) {
                const Int x = random.variables[draw() % random.variables.size()];
                const auto offset = static_cast<Value>(draw() % 4);
                at_least_zero.push_back(draw() % 2 == 0 ? Int(x.id, offset - 1)
                                                        : Int(x.id ^ 1, offset));
                assumptions.push_back(solving.view(at_least_zero.back()) >= 0);
            }
            const auto allows = [&](const std::vector<Literal>& literals, const Values& values) {
                return std::ranges::all_of(literals, [&](Literal literal) {
                    const auto place =
                        std::ranges::find(assumptions, literal) - assumptions.begin();
                    return value_in(values, at_least_zero.at(static_cast<std::size_t>(place))) >= 0;
                });
            };
            solving.solver.assume(assumptions);
            if (const Event event = solving.run(); event == Event::solution) {
                const Values found = solving.values(random.variables);
                ASSERT_TRUE(std::ranges::binary_search(random.solutions, found));
                ASSERT_TRUE(allows(assumptions, found));
                ++solutions;
            } else {
                ASSERT_EQ(event, Event::assumptions_refuted);
                const std::vector<Literal> core = solving.solver.core();
                for (const Values& solution : random.solutions)
                    ASSERT_FALSE(allows(core, solution));
                cores += core.size() > 1 ? 1 : 0;
                smaller_cores += core.size() < assumptions.size() ? 1 : 0;
            }
        }
    }
    EXPECT_GT(std::min({cores, smaller_cores, solutions}), 0);
}

// Each round lists one solution, and then rules it out through a new variable and a new constraint.
TEST(Solver, GrowsAtTheRootUntilEverySolutionIsListed) {
    std::size_t listed_in_all = 0;
    for (int seed = 1; seed <= scaled_seeds(150); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const RandomModel random(first_seed() + 5000 + static_cast<std::uint64_t>(seed));
        std::mt19937_64 draw(static_cast<std::uint64_t>(seed));
        std::vector<Int> integers;
        std::vector<Int> booleans;
        for (std::size_t index = 0; index < random.variables.size(); ++index)
            (index % 3 == 1 ? booleans : integers).push_back(random.variables[index]);
        std::set<Values> left(random.solutions.begin(), random.solutions.end());
        Solving solving(random.model);
        for (int round = 0; solving.run() == Event::solution; ++round, ++listed_in_all) {
            const Values found = solving.values(random.variables);
            ASSERT_EQ(left.erase(found), 1U);
            RandomConstraint more = RandomConstraints(draw, integers, booleans).next();
            const bool adds_more = round % 4 == 3 && more.holds(found);
            if (adds_more) std::erase_if(left, std::not_fn(more.holds));
            solving.solver.grow([&](Builder& builder) {
                const View agreements = builder.new_integer(0, std::ssize(found) - 1);
                Comparison count{{{-1, agreements}}, Relation::equal, 0};
                for (std::size_t index = 0; index < found.size(); ++index) {
                    const View x = solving.view(random.variables[index]);
                    count.addends.push_back(
                        {1, builder.indicator(builder.equals(x, found[index]))});
                }
                post(builder, {count});
                if (adds_more) solving.post_to(builder, more.constraint);
                return std::vector{agreements};
            });
        }
        EXPECT_EQ(left.size(), 0U);
    }
    EXPECT_GT(listed_in_all, static_cast<std::size_t>(scaled_seeds(150)));
}

TEST(Solver, MakesABooleanOnlyForAValueThatIsTakenOrRemoved) {
    Model model;
    const std::vector<Int> x = model.integers(3, 0, 199);
    model.add(all_different(x));
    Solving solving(model);
    const Engine& engine = solving.solver.engine();
    EXPECT_EQ(engine.variables(), 1 + x.size());
    ASSERT_EQ(solving.run(), Event::solution);
    EXPECT_GT(engine.variables(), 1 + x.size());
    EXPECT_LE(engine.variables(), 1 + x.size() + x.size() * x.size());
}

// Solvers make their Booleans in different orders, so a clause must travel by its meaning.
TEST(Solver, ASavedClauseMeansTheSameToAnotherSolver) {
    Model model;
    const std::vector<Int> x = model.integers(3, 0, 99);
    model.add(all_different(x));
    Solving writer(model);
    Solving reader(model);
    const View first = writer.view(x[0]);
    reader.solver.engine().make_equality(first, 20);
    const Literal is_ten = truth_of(writer.solver.engine().make_equality(first, 10));
    SavedClauses saved;
    saved.add(writer.solver.engine(), {&is_ten, 1}, 1);
    const Network& network = reader.solver.engine().network();
    EXPECT_FALSE(read_clauses(write_clauses(saved, 7), network, 8));
    const SavedClauses read = read_clauses(write_clauses(saved, 7), network, 7).value();
    reader.solver.require(
        read.clauses.at(0).alternatives.at(0).literal_in(reader.solver.engine()).value());
    ASSERT_EQ(reader.run(), Event::solution);
    EXPECT_EQ(reader.values(x).front(), 10);
}

// The least cost of giving each worker a job of their own, by dynamic programming over sets of
// jobs.
Value cheapest_assignment(const std::vector<Values>& costs) {
    Values cheapest(std::size_t{1} << costs.size(), INT32_MAX);
    cheapest[0] = 0;
    for (std::size_t taken = 1; taken < cheapest.size(); ++taken) {
        const Values& row = costs[static_cast<std::size_t>(std::popcount(taken)) - 1];
        for (std::size_t job = 0; job < row.size(); ++job) {
            if ((taken >> job & 1) != 0)
                cheapest[taken] =
                    std::min(cheapest[taken], cheapest[taken ^ 1ULL << job] + row[job]);
        }
    }
    return cheapest.back();
}

TEST(LargerModels, TheRelaxationProvesTheOptimumOfAnAssignment) {
    constexpr std::size_t size = 14;
    for (int seed = 1; seed <= std::max(1, scaled_seeds(10)); ++seed) {
        std::mt19937_64 draw(first_seed() + static_cast<std::uint64_t>(seed));
        Model model;
        std::vector<Values> costs(size, Values(size));
        const std::vector<Int> jobs = model.integers(size, 0, size - 1);
        model.add(all_different(jobs));
        Sum total;
        for (std::size_t worker = 0; worker < size; ++worker) {
            for (std::size_t job = 0; job < size; ++job) {
                costs[worker][job] = static_cast<Value>(draw() % 100 + 30 * job);
                total += costs[worker][job] * Sum(model.whether(jobs[worker] == job));
            }
        }
        model.minimize(total);
        Solving solving(model);
        solving.solver.use_relaxation();
        const View gain = *solving.model.gain();
        Value best = no_gain;
        while (solving.run() == Event::solution) {
            best = solving.solver.engine().min(gain);
            solving.solver.restart();
            solving.solver.require(gain >= best + 1);
        }
        EXPECT_EQ(-best, cheapest_assignment(costs)) << "seed " << seed;
        // Every order of the jobs has the same sum of 30 * job, which only the relaxation sees.
        EXPECT_LT(solving.solver.effort().conflicts, 20'000U) << "seed " << seed;
    }
}

// Each solution is blocked in turn, which makes for many learnt clauses.
TEST(Solver, ProbingAndVivifyingLoseNoSolution) {
    int narrowed = 0;
    for (int seed = 1; seed <= scaled_seeds(300); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const RandomModel random(first_seed() + static_cast<std::uint64_t>(seed));
        Solving solving(random.model);
        CdclSolver& solver = solving.solver;
        std::vector<Values> found;
        while (solving.run() == Event::solution) {
            found.push_back(solving.values(random.variables));
            std::vector<Literal> others;
            for (std::size_t index = 0; const Value value : found.back()) {
                const View x = solving.view(random.variables[index++]);
                others.insert(others.end(), {x >= value + 1, x <= value - 1});
            }
            solver.restart();
            solver.add_clause(std::move(others), 0);
            const std::size_t literals = solver.engine().clauses().literals();
            if (2 * found.size() > random.solutions.size()) solver.probe(1'000'000);
            solver.vivify(1'000'000);
            narrowed += solver.engine().clauses().literals() != literals ? 1 : 0;
        }
        std::ranges::sort(found);
        ASSERT_EQ(found, random.solutions);
    }
    EXPECT_GT(narrowed, 0);
}

TEST(Solver, ProbingKeepsWhatFollowsEitherWay) {
    Model model;
    const Bool choice = model.boolean();
    const Int x = model.integer(0, 100), y = model.integer(0, 100);
    model.add_if(choice, x >= 30);
    model.add_if(!choice, y >= 50);
    model.add(x >= y - 10);
    Solving solving(model);
    solving.solver.probe(1'000'000);
    EXPECT_EQ(solving.solver.engine().min(solving.view(x)), 30);
}

// Random clauses of three literals, each true of a planted solution and of its complement, which
// hides both. No learnt clause may rule them out, however often clauses are deleted.
TEST(LargerModels, ClausesAreDeletedAndAPlantedSolutionIsStillFound) {
    constexpr std::size_t size = 190;
    std::uint64_t deleted = 0;
    for (int seed = 1; seed <= std::max(3, scaled_seeds(6)); ++seed) {
        std::mt19937_64 draw(static_cast<std::uint64_t>(seed));
        Model model;
        const std::vector<Bool> booleans = model.booleans(size);
        Values planted(size);
        for (Value& value : planted) value = static_cast<Value>(draw() % 2);
        for (std::size_t added = 0; added < 9 * size / 2;) {
            std::vector<Bool> clause(3);
            for (Bool& b : clause)
                b = draw() % 2 == 0 ? booleans[draw() % size] : !booleans[draw() % size];
            const auto true_ones = std::ranges::count(values_in(planted, Ints(clause)), 1);
            if (true_ones == 0 || true_ones == 3) continue;
            model.add(any_of(clause));
            ++added;
        }
        model.audit_with(booleans, planted);
        Solving solving(model);
        const Audit audit(solving.model, solving.model.presolved().known_solutions);
        solving.solver.audit_with(&audit);
        solving.solver.set_memory(100'000);
        ASSERT_EQ(solving.run(), Event::solution);
        const Words words = solving.model.words_of(solving.solver.engine().bounds());
        EXPECT_EQ(fault_in(solving.model.assignment_in(words), model.description()), "");
        deleted += solving.solver.effort().clauses - solving.solver.engine().clauses().learnt();
    }
    EXPECT_GT(deleted, 1000U);
}

}  // namespace
}  // namespace bt::cp::testing
