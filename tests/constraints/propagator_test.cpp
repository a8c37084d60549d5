#include <gtest/gtest.h>

#include <boost/core/demangle.hpp>

#include "propagator_check.hpp"

namespace bt::cp::testing {
namespace {

enum class Shape : std::uint8_t { small, scattered, shifted, wide, huge, mixed };

class RandomCase {
public:
    RandomCase(std::mt19937_64& random, std::size_t kind, Shape shape)
        : random_(random), shape_(shape) {
        std::vector<Int> integers(6);
        std::vector<Int> booleans(5);
        for (Int& x : integers) x = new_integer();
        for (Int& b : booleans) b = new_variable({0, 1}, one_in(4) ? 7 : 0, 0);
        RandomConstraints constraints(random, integers, booleans);
        add(constraints, constraints.next(kind));
        // Comparisons bring Booleans for single values, which the first constraint may share.
        for (int more = shape == Shape::mixed ? 3 : 0; more > 0; --more) {
            if (one_in(4)) {
                add(constraints, constraints.next());
            } else {
                const Int x = integers[random() % integers.size()];
                const auto value = static_cast<Value>(random() % 4);
                model.constraints.push_back(
                    {{x == value, [=](Assignment all) { return value_in(all, x) == value; }},
                     constraints.boolean(),
                     true});
            }
        }
        std::ranges::shuffle(model.constraints, random);
        limit_size();
    }

    Case model;

private:
    bool one_in(std::uint64_t count) { return random_() % count == 0; }

    Int new_variable(const std::set<Value>& values, Value shift, Value margin) {
        std::vector<Value>& domain = model.domains.emplace_back();
        for (const Value value : values) domain.push_back(value + shift);
        model.margins.push_back(margin);
        return {static_cast<std::uint32_t>(2 * model.domains.size()), -shift};
    }

    Int new_integer() {
        const Value least = one_in(2) ? 0 : static_cast<Value>(random_() % 6) - 4;
        const Value most =
            std::max<Value>(least, static_cast<Value>(random_() % 4) + 2) - (one_in(8) ? 3 : 0);
        std::set<Value> values{least};
        for (Value value = least; value <= most; ++value) {
            if (!one_in(6)) values.insert(value);
        }
        const auto sprinkle = [&](std::initializer_list<Value> others) {
            for (const Value value : others) {
                if (one_in(4)) values.insert(value);
            }
        };
        if (shape_ == Shape::scattered) sprinkle({-61, 12, 70, 130, 5000});
        if (shape_ == Shape::huge) {
            sprinkle({-(Value{1} << 58), -1'000'000, 1'000'000, 1'000'000'000'000, Value{1} << 58});
        }
        const Value shift = shape_ == Shape::shifted && !one_in(4) ? (Value{1} << 56) + 3 : 0;
        const Value margin = shape_ != Shape::wide || one_in(4) ? 0 : one_in(3) ? 40 : 2500;
        return new_variable(values, one_in(2) ? shift : -shift, margin);
    }

    void add(RandomConstraints& constraints, RandomConstraint constraint) {
        const bool is_conditional = one_in(3) != constraint.constraint.has_negation();
        const bool is_reified = is_conditional && constraint.constraint.has_negation() && one_in(2);
        model.constraints.push_back({std::move(constraint),
                                     is_conditional ? constraints.boolean() : Bool(true),
                                     is_reified});
    }

    // Variables that no constraint has are fixed, and others lose values until few cases are left.
    void limit_size() {
        constexpr std::size_t most_assignments = 5000;
        std::set<std::uint32_t> used;
        for (const Conditional& one : model.constraints) {
            used.insert(one.condition.id / 2);
            for_each_term(one.random.constraint.body().kind,
                          [&](View x) { used.insert(x.var / 2); });
        }
        for (std::uint32_t index = 0; index < model.domains.size(); ++index) {
            if (!used.contains(index + 1)) model.domains[index].resize(1);
        }
        const auto size_of = [](const std::vector<Value>& domain) { return domain.size(); };
        while (std::transform_reduce(model.domains.begin(), model.domains.end(), std::size_t{1},
                                     std::multiplies{}, size_of) > most_assignments) {
            std::vector<Value>& domain = *std::ranges::max_element(model.domains, {}, size_of);
            domain.erase(domain.begin() + static_cast<std::ptrdiff_t>(random_() % domain.size()));
        }
    }

    std::mt19937_64& random_;
    Shape shape_;
};

class Propagation : public ::testing::TestWithParam<std::size_t> {};

TEST_P(Propagation, FindsTheSolutionsOfTheBruteForceAndGivesSoundReasons) {
    constexpr int shapes = static_cast<int>(Shape::mixed) + 1;
    // The first kind has three relations, and most of the ways to be posted.
    const int cases = scaled_seeds(GetParam() == 0 ? 480 : 160);
    int solvable = 0;
    for (int seed = 0; seed < cases; ++seed) {
        std::mt19937_64 random(static_cast<std::uint64_t>(seed) * 100 + GetParam());
        RandomCase generated(random, GetParam(), static_cast<Shape>(seed % shapes));
        ASSERT_NO_THROW(solvable += check(generated.model, random) > 0 ? 1 : 0) << "seed " << seed;
        if (generated.model.constraints.front().random.constraint.has_negation()) continue;
        generated.model.decomposes = false;
        ASSERT_NO_THROW(check(generated.model, random)) << "as a large one, seed " << seed;
    }
    EXPECT_GT(solvable, cases / 10);
}

TEST_P(Propagation, ItsDefinitionAgreesWithTheTestsOwn) {
    int holding = 0;
    for (int seed = 0; seed < scaled_seeds(120); ++seed) {
        std::mt19937_64 random(static_cast<std::uint64_t>(seed));
        const Case model =
            RandomCase(random, GetParam(), seed % 2 == 0 ? Shape::small : Shape::huge).model;
        const RandomConstraint& one = model.constraints.front().random;
        for (int draw = 0; draw < 200; ++draw) {
            std::vector<Value> all;
            all.reserve(model.domains.size());
            for (const auto& domain : model.domains)
                all.push_back(domain[random() % domain.size()]);
            std::vector<Value> from_zero{0};
            from_zero.insert(from_zero.end(), all.begin(), all.end());
            ASSERT_EQ(holds(one.constraint.body().kind, Valuation(from_zero)), one.holds(all))
                << "seed " << seed;
            holding += one.holds(all) ? 1 : 0;
        }
    }
    EXPECT_GT(holding, 0);
}

std::string kind_name(const ::testing::TestParamInfo<std::size_t>& info) {
    std::mt19937_64 random(info.param);
    const std::string name = std::visit(
        [](const auto& kind) { return typeid(kind).name(); },
        RandomConstraints(random, {Int(2, 0)}, {}).next(info.param).constraint.body().kind);
    return boost::core::demangle(name.c_str()).substr(std::size("bt::cp::") - 1);
}

INSTANTIATE_TEST_SUITE_P(EachKind, Propagation,
                         ::testing::Range<std::size_t>(0, RandomConstraints::kinds), kind_name);

}  // namespace
}  // namespace bt::cp::testing
