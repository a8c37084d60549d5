// A saved model, read back, is the model that was saved.
#include <gtest/gtest.h>

#include <bt/solve.hpp>
#include <filesystem>
#include <fstream>

#include "constraints/model/description.hpp"
#include "constraints/random_model.hpp"
#include "flatzinc/parser.hpp"

namespace bt::cp::testing {
namespace {

Model read_back(const Model& model) {
    std::istringstream text(model.as_flatzinc());
    bt_source source{};
    source.context = &text;
    source.read = [](void* context, void* buffer, std::size_t capacity) -> std::ptrdiff_t {
        return static_cast<std::istream*>(context)->readsome(
            static_cast<char*>(buffer), static_cast<std::streamsize>(capacity));
    };
    Reader reader(&source);
    Model copy;
    flatzinc::parse(reader, copy, true);
    return copy;
}

bool has_custom_constraint(const Model& model) {
    return std::ranges::any_of(model.description().statements, [](const Statement& statement) {
        return std::holds_alternative<Custom>(statement.kind);
    });
}

std::vector<std::vector<Value>> solutions_of(const Model& model,
                                             const std::vector<Int>& variables) {
    std::vector<std::vector<Value>> found;
    const auto result = solve(model, {.goal = Goal::all, .threads = 1}, [&](const auto& solution) {
        std::vector<Value>& values = found.emplace_back();
        for (const Int x : variables) values.push_back(solution.state[x]);
    });
    EXPECT_EQ(result.status, Status::complete);
    std::ranges::sort(found);
    return found;
}

TEST(Saving, EachKindKeepsItsSolutionsUnderEachKindOfCondition) {
    const int seeds = scaled_seeds(24 * static_cast<int>(RandomConstraints::kinds));
    for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
        std::mt19937_64 random(first_seed() + static_cast<std::uint64_t>(seed));
        Model model;
        const std::vector<Int> integers = model.integers(3, -1, 3);
        const std::vector<Int> booleans = Ints(model.booleans(3));
        std::vector<Int> variables = integers;
        variables.insert(variables.end(), booleans.begin(), booleans.end());
        RandomConstraints source(random, integers, booleans);
        const RandomConstraint drawn =
            source.next(static_cast<std::size_t>(seed) % RandomConstraints::kinds);
        const std::uint64_t form = random() % (drawn.constraint.has_negation() ? 3 : 2);
        const Bool condition = form == 0 ? Bool(true) : source.boolean();
        form == 2 ? model.add_iff(condition, drawn.constraint)
                  : model.add_if(condition, drawn.constraint);
        if (has_custom_constraint(model)) continue;
        SCOPED_TRACE("seed " + std::to_string(seed) + '\n' + model.as_flatzinc());

        std::vector<std::vector<Value>> expected;
        for (Value code = 0; code < 125 * 8; ++code) {
            const std::vector<Value> values{code / 200 - 1, code / 40 % 5 - 1, code / 8 % 5 - 1,
                                            code / 4 % 2,   code / 2 % 2,      code % 2};
            const bool is_on = value_in(values, condition) != 0;
            if (form == 2 ? is_on == drawn.holds(values) : !is_on || drawn.holds(values))
                expected.push_back(values);
        }
        const Model copy = read_back(model);
        EXPECT_EQ(solutions_of(copy, variables), expected);
        EXPECT_EQ(copy.description().domains, model.description().domains);
    }
}

TEST(Saving, AWholeModelKeepsItsSolutionsItsOptimumAndItsSearch) {
    int saved = 0;
    for (int seed = 1; seed <= scaled_seeds(200) && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        const RandomModel random(first_seed() + static_cast<std::uint64_t>(seed));
        if (has_custom_constraint(random.model)) continue;
        ++saved;
        const Model copy = read_back(random.model);
        EXPECT_EQ(solutions_of(copy, random.variables), random.solutions);
        if (!random.solutions.empty()) {
            EXPECT_EQ(solve(copy, {.threads = 1}).objective, random.objectives().front());
        }
        const Description &before = random.model.description(), &after = copy.description();
        const auto search_of = [](const Description& description) {
            std::vector<Value> numbers{description.follows_branching,
                                       static_cast<Value>(description.restarts.growth)};
            if (description.restarts.growth != Restarts::Growth::none)
                numbers.push_back(static_cast<Value>(description.restarts.failures));
            const auto add = [&]<class Leaf>(const Leaf& leaf) {
                if constexpr (std::is_same_v<Leaf, View>) {
                    numbers.insert(numbers.end(), {leaf.var, leaf.offset});
                } else {
                    numbers.push_back(static_cast<Value>(leaf));
                }
            };
            for_each_leaf(description.phases, add);
            for_each_leaf(description.hints, add);
            for_each_leaf(description.decisions, add);
            return numbers;
        };
        EXPECT_EQ(search_of(after), search_of(before));
    }
    EXPECT_GT(saved, 50);
}

// The calls are those in the table of docs/scheduling.md.
TEST(Saving, IntervalsAndRoutesKeepTheirNames) {
    Model model;
    const Interval cut = model.interval(30, {0, 480}, false, "cut");
    const Interval weld = model.interval({20, 35}, {0, 480}, true, "weld");
    model.add(disjunctive({cut, weld}, Matrix{{0, 10}, {50, 0}}));
    model.add_if(weld.present, cumulative({cut, weld}, {2, 1}, 2));
    Routes vans = model.routes(3, 2, {2}, "vans");
    vans.load({0, 4, 1}, {3, 9});
    model.add(vans.time({{0, 5, 5}, {5, 0, 5}, {5, 5, 0}}, {{0, 99}, {0, 99}, {0, 99}})[1] >=
              weld.end);
    model.add(weld.present);
    model.minimize(cut.end + vans.returns[1] + 100 * vans.visited[2]);

    Model copy = read_back(model);
    const auto result = solve(copy, {.threads = 1});
    EXPECT_EQ(result.objective, 30 + 65);
    EXPECT_EQ(result.solution->state[copy.description().fleets.at(0)], (Matrix{{}, {1}}));
    EXPECT_EQ(copy.description().intervals.at(1).first, "weld");
    EXPECT_EQ(result.solution->state[copy.description().intervals.at(1).second.start], 40);
    EXPECT_EQ(copy.routes(2, 1, {}, "vans").name, "vans#2");
}

TEST(Saving, AnyBytesInANameOrALabelGoRound) {
    std::string bytes = "\\x41\\n\"\\";
    for (int byte = 255; byte >= 0; --byte) bytes += static_cast<char>(byte);
    Model model;
    model.add(Sum(model.integer(-unbounded, 5, bytes)) >= 2, bytes + '\\');
    const Model copy = read_back(model);
    EXPECT_EQ(copy.description().outputs.at(0).name, bytes);
    EXPECT_EQ(copy.description().labels.at(1), bytes + '\\');
}

TEST(Saving, AssumptionsAndUnnamedDifferencesGoRound) {
    Model model;
    const Bool a = model.boolean(), b = model.boolean();
    model.distinguish_by({model.hidden(1, 3)});
    model.assume({!a, b});
    EXPECT_EQ(solve(read_back(model), {.goal = Goal::count, .threads = 1}).count, Count(3));
}

TEST(Saving, ACustomConstraintIsRefusedAndAnEarlierFileStays) {
    const std::string path = ::testing::TempDir() + "saved-" + std::to_string(getpid()) + ".fzn";
    Model model;
    const std::vector<Int> x = model.integers(3, 0, 4);
    model.save(path);
    const std::string earlier = model.as_flatzinc();
    model.add(std::make_shared<OrderedAndApart>(x[0], x[1], x[2], OrderedAndApart::checks));
    try {
        model.save(path);
        ADD_FAILURE() << "it was saved";
    } catch (const InputError& error) {
        EXPECT_NE(std::string(error.what()).find("'ordered_and_apart'"), std::string::npos);
    }
    std::ifstream file(path);
    EXPECT_EQ(std::string(std::istreambuf_iterator<char>(file), {}), earlier);
    std::filesystem::remove(path);
}

}  // namespace
}  // namespace bt::cp::testing
