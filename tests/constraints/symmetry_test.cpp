// Models with parts that are alike, or nearly alike, against a brute force.
#include <gtest/gtest.h>

#include <iostream>
#include <map>
#include <random>

#include "constraints/all_solutions.hpp"
#include "constraints/random_constraints.hpp"
#include "constraints/random_formulation.hpp"
#include "constraints/run_alone.hpp"
#include "constraints/search/learning/complete_search.hpp"
#include "constraints/search/learning/core_search.hpp"
#include "constraints/search/learning/relaxed_search.hpp"

namespace bt::cp::testing {
namespace {

// A grid of variables, and statements that are each repeated for every shift of its columns. Or a
// row of variables whose values are names, and statements that are repeated for every value. One
// copy in twelve is spoilt.
class SymmetricFormulation {
public:
    Formulation model;

    explicit SymmetricFormulation(std::uint64_t seed) : random_(seed), has_names_(seed % 2 == 0) {
        columns_ = 2 + below(2);
        for (Value row = 0; row < (has_names_ ? 1 : 3); ++row) {
            const Value most = has_names_ ? columns_ - 1 : row == 0 ? 1 : 1 + below(2);
            for (Value left = has_names_ ? 4 : columns_; left != 0; --left)
                cells_.push_back(model.add_variable({0, most}, Model::Role::decision));
        }
        for (Value left = 1 + below(3); left != 0; --left) {
            const std::uint64_t shape = random_();
            const Value weight = below(7) - 3;
            for (Value shift = 0; shift < columns_; ++shift) {
                draws_.seed(shape);
                is_spoilt_ = below(12) == 0;
                has_names_ ? add_on_names(shift, weight) : add_on_grid(shift, weight);
            }
        }
        for (Value column = 0; column < columns_ && !has_names_; ++column)
            gain_.addends.push_back({1, cells_[as_index(columns_ + column)]});
        model.gain = model.add_variable({-40, 40}, Model::Role::auxiliary);
        gain_.addends.push_back({-1, *model.gain});
        model.statements.push_back({gain_});
    }

private:
    Value below(Value end) { return static_cast<Value>(random_() % static_cast<unsigned>(end)); }
    // The same in each copy, until a spoilt one differs once.
    Value draw(Value end) {
        const bool differs = is_spoilt_ && below(4) == 0;
        is_spoilt_ &= !differs;
        return (static_cast<Value>(draws_() % 840) + (differs ? 1 : 0)) % end;
    }
    View rewarded(Value most, Value weight) {
        const View x = model.add_variable({0, most}, Model::Role::auxiliary);
        gain_.addends.push_back({weight + (draw(840) == 0 ? 1 : 0), x});
        return x;
    }

    void add_on_grid(Value shift, Value weight) {
        const auto cell = [&](Value row) {
            return cells_[as_index(row * columns_ + (draw(2) + shift) % columns_)];
        };
        const auto b = [&] { return draw(3) == 0 ? -cell(0) + 1 : cell(0); };
        const auto x = [&] { return draw(4) == 0 ? -cell(draw(3)) + 2 : cell(draw(3)); };
        const auto extent = [&] { return Extent{x(), constant(draw(3)), b()}; };
        const std::vector<std::function<AnyKind()>> shapes{
            [&] {
                return Comparison{
                    {{1, x()}, {draw(5) - 2, x()}}, static_cast<Relation>(draw(3)), draw(3)};
            },
            [&] { return AnyOrAll{{b(), b()}, draw(2) == 0}; },
            [&] { return AtMostOne{{b(), b()}, draw(2) == 0}; },
            [&] { return AllDifferent{{x(), x()}}; },
            [&] { return Maximum{x(), {x(), x()}}; },
            [&] { return Product{x(), x(), x()}; },
            [&] { return Element{x(), x(), {x(), constant(draw(3)), x()}}; },
            [&] { return Lex{{x(), x()}, {x(), x()}, false}; },
            [&] { return Disjunctive{{extent(), extent()}, draw(2) == 0}; },
            [&] {
                return Cumulative{{{x(), x(), x()}, {x(), constant(2), x(), b()}}, constant(2)};
            },
            [&] {
                return Table{{x(), x()},
                             std::make_shared<std::vector<Value>>(
                                 std::vector{draw(2), draw(2), draw(3), draw(3)}),
                             2};
            },
        };
        AnyKind kind = shapes[draws_() % shapes.size()]();
        const bool is_reified = kind.index() < 2 && draw(2) == 0;
        model.statements.push_back(
            {std::move(kind), {draw(4) == 0 ? always : rewarded(1, weight) >= 1, is_reified}});
    }

    void add_on_names(Value shift, Value weight) {
        const auto x = [&] { return cells_[as_index(draw(4))]; };
        const auto value = [&] { return (draw(2) + shift) % columns_; };
        const auto reify = [&](AnyKind kind) {
            model.statements.push_back({std::move(kind), {rewarded(1, weight) >= 1, true}});
        };
        const std::uint64_t shape = draws_() % 7;
        if (shape == 0) reify(Comparison{{{1, x()}}, Relation::equal, value()});
        if (shape == 1) reify(Comparison{{{1, x()}, {-1, x()}}, Relation::not_equal, draw(8) / 7});
        if (shape == 2) reify(among(-x() + 2, std::array{2 - value()}));
        if (shape == 3)
            model.statements.push_back(
                {AllDifferent{{cells_[0], cells_[as_index(1 + draw(3))] + draw(8) / 7}}});
        if (shape == 4)
            model.statements.push_back(
                {Cardinality{{x(), x()}, {{value(), rewarded(1 + draw(2), weight)}}}});
        if (shape < 5 || shift != 0) return;
        std::vector<View> each(as_index(columns_));
        for (View& item : each) item = rewarded(below(8) == 0 ? 1 : 2, weight);
        if (shape == 5) model.statements.push_back({Element{constant(draw(3)), x(), each}});
        if (shape == 6)
            model.statements.push_back({BinPacking{{{x(), 1}, {x(), 1 + draw(2)}}, each}});
    }

    std::mt19937_64 random_, draws_;
    bool has_names_, is_spoilt_ = false;
    Value columns_;
    std::vector<View> cells_;
    Comparison gain_{{}, Relation::equal, 0};
};

bool meets(const std::vector<Value>& solution, const SymmetryBreaker& breaker) {
    const auto word_of = [&](const std::vector<SymmetryBreaker::Letter>& letters) {
        std::vector<Value> word;
        word.reserve(letters.size());
        for (const auto& [x, value] : letters)
            word.push_back(value ? Value{Valuation(solution)[x] != *value}
                                 : Valuation(solution)[x]);
        return word;
    };
    return word_of(breaker.own) <= word_of(breaker.mirrored);
}

std::vector<SymmetryBreaker> breakers_of(const Formulation& model) {
    std::vector<Value> root;
    for (const auto& [least, most] : model.domains) root.insert(root.end(), {least, -most});
    return symmetry_breakers(model, root, each_variable(model.domains.size()));
}

std::vector<std::vector<Value>> unbroken(const Formulation& model, const Solutions& solutions) {
    std::vector<std::vector<Value>> left(solutions.begin(), solutions.end());
    for (const SymmetryBreaker& breaker : breakers_of(model))
        std::erase_if(left, [&](const auto& solution) { return !meets(solution, breaker); });
    return left;
}

template <class List>
std::set<Gain> gains_of(const Formulation& model, const List& solutions) {
    std::set<Gain> gains;
    for (const auto& solution : solutions) gains.insert(Valuation(solution)[*model.gain]);
    return gains;
}

// It breaks symmetries from the start, as it otherwise would only on a harder model.
struct BreakingSearch : CompleteSearch {
    BreakingSearch(const CompiledModel& model, const bt_search_setup& setup)
        : CompleteSearch(model, setup) {
        use_dominance();
    }
};

TEST(Symmetry, BreakingLeavesEveryGainAndEachSearchItsOptimum) {
    std::array<int, 3> broken{};
    for (int seed = 0; seed < scaled_seeds(1200) && !HasFailure(); ++seed) {
        const std::uint64_t own_seed = first_seed() + static_cast<std::uint64_t>(seed);
        const bool is_planted = seed % 4 != 3;
        const Description model = description_of(is_planted ? SymmetricFormulation(own_seed).model
                                                            : RandomFormulation(own_seed).model);
        std::string text = "seed " + std::to_string(own_seed);
        for (const Statement& statement : model.statements) text += "\n  " + text_of(statement);
        SCOPED_TRACE(text);
        const Solutions all = solutions_of(model);
        const auto left = unbroken(model, all);
        const std::set<Gain> gains = gains_of(model, all);
        ASSERT_EQ(gains_of(model, left), gains);
        broken[is_planted ? own_seed % 2 : 2] += left.size() < all.size() ? 1 : 0;
        const Gain optimum = gains.empty() ? no_gain : *gains.rbegin();
        EXPECT_EQ(run_alone<BreakingSearch>(model, 10'000'000).best, optimum);
        EXPECT_GE(run_alone<CoreSearch>(model, 10'000'000).ceiling, optimum);
        EXPECT_GE(run_alone<RelaxedSearch>(model, 10'000'000).ceiling, optimum);
    }
    std::cout << "symmetry fired on " << broken[0] << " models of names, " << broken[1]
              << " grids and " << broken[2] << " others\n";
    EXPECT_GT(broken[0], 0);
    EXPECT_GT(broken[1], 0);
}

TEST(Symmetry, ASumWithCoefficientsOfZeroComparesNothing) {
    Formulation model;
    std::array<View, 6> x;
    for (View& each : x) each = model.add_variable({0, 1}, Model::Role::decision);
    model.gain = model.add_variable({0, 2}, Model::Role::auxiliary);
    const Statement never_holds{Comparison{{{0, x[2]}, {0, x[3]}}, Relation::not_equal, 0},
                                {x[0] >= 1}};
    model.statements = {
        never_holds,
        never_holds,
        {Comparison{{{1, x[4]}, {-1, x[5]}}, Relation::not_equal, 0}, {x[1] >= 1}},
        {Comparison{{{1, x[0]}, {1, x[1]}, {-1, *model.gain}}, Relation::equal, 0}}};
    EXPECT_EQ(gains_of(model, unbroken(model, solutions_of(model))), (std::set<Gain>{0, 1}));
}

// The ways to part five things into at most three groups are 1 + 15 + 25.
TEST(Symmetry, LeavesOneSolutionForEachPartition) {
    Formulation by_names, by_booleans;
    std::vector<View> names;
    std::vector<Comparison> loads(3, {{}, Relation::at_most, 15});
    for (Value item = 0; item < 5; ++item) {
        names.push_back(by_names.add_variable({0, 2}, Model::Role::decision));
        AtMostOne one{{}, true};
        for (Comparison& load : loads)
            load.addends.push_back({1 + item, one.booleans.emplace_back(by_booleans.add_variable(
                                                  {0, 1}, Model::Role::decision))});
        by_booleans.statements.push_back({one});
    }
    BinPacking packing;
    for (Value weight = 1; const View x : names) packing.items.push_back({x, weight++});
    for (const Comparison& load : loads) {
        by_booleans.statements.push_back({load});
        packing.loads.push_back(by_names.add_variable({0, 15}, Model::Role::auxiliary));
    }
    by_names.statements.push_back({packing});
    EXPECT_EQ(unbroken(by_booleans, solutions_of(by_booleans)).size(), 41);
    EXPECT_EQ(unbroken(by_names, solutions_of(by_names)).size(), 41);
}

// Mycielski's graph of 47 vertices needs six colours, and has no triangle. To refute five for each
// way to name them takes several times this much work.
TEST(Symmetry, ShortensAProof) {
    std::vector<std::pair<std::size_t, std::size_t>> edges{{0, 1}};
    std::size_t size = 2;
    for (; size < 47; size = 2 * size + 1) {
        for (const auto& [one, other] : std::vector(edges))
            edges.insert(edges.end(), {{one, size + other}, {size + one, other}});
        for (std::size_t vertex = 0; vertex < size; ++vertex)
            edges.emplace_back(size + vertex, 2 * size);
    }
    Model model;
    const std::vector<Int> colours = model.integers(size, 1, 5);
    for (const auto& [one, other] : edges) model.add(colours[one] != colours[other]);
    const Outcome outcome = run_alone<CompleteSearch>(model, 200'000'000);
    EXPECT_TRUE(outcome.has_ended);
    EXPECT_TRUE(outcome.solutions.empty());
}

}  // namespace
}  // namespace bt::cp::testing
