#include <random>
#include <set>
#include <utility>

#include "problems/optimising.hpp"
#include "support/test.hpp"

namespace {

using optimising::numbers_in;
using support::holds;
using support::refused;

TEST(Knapsack, SeededInstancesMatchTheBruteForce) {
    for (unsigned seed = 0; seed < 90; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](std::uint64_t limit) {
            return static_cast<std::int64_t>(random() % limit);
        };
        const std::int64_t scale = seed % 7 == 0 ? 1'000'000'000'007 : 1;
        const std::int64_t capacity = below(40) * scale;
        std::vector<std::pair<std::int64_t, std::int64_t>> items(seed % 12);
        std::string input = std::to_string(items.size()) + ' ' + std::to_string(capacity) + '\n';
        for (auto& [profit, weight] : items) {
            weight = below(12) * scale;
            profit = seed % 3 == 0 ? weight + (5 + below(1 + seed % 2)) * scale : below(9);
            input += std::to_string(profit) + ' ' + std::to_string(weight) + '\n';
        }
        std::int64_t best = 0;
        std::uint64_t count = 0;
        for (unsigned subset = 0; subset >> items.size() == 0; ++subset) {
            std::int64_t profit = 0;
            std::int64_t weight = 0;
            for (std::size_t item = 0; item < items.size(); ++item) {
                profit += (subset >> item & 1) * items[item].first;
                weight += (subset >> item & 1) * items[item].second;
            }
            if (weight > capacity) continue;
            best = std::max(best, profit);
            ++count;
        }
        optimising::expect_optimum({.plugin = "knapsack", .input = input}, best);
        EXPECT_EQ(
            support::solve(
                {.plugin = "knapsack", .goal = bt::Goal::count, .strategy = "auto", .input = input})
                .count,
            std::to_string(count));
    }
}

// Profit follows weight, above it or below, and the weights may share a divisor.
TEST(Knapsack, CorrelatedInstancesMatchATableOverTheCapacity) {
    for (unsigned seed = 0; seed < 120; ++seed) {
        std::mt19937 random(seed);
        const std::size_t size = 40 + seed % 40;
        const std::size_t capacity = 1000 + random() % 2000;
        std::string input = support::cat(std::to_string(size), " ", std::to_string(capacity), "\n");
        std::vector<std::size_t> best(capacity + 1);
        for (std::size_t item = 0; item < size; ++item) {
            const std::size_t base = 1 + random() % 30;
            const std::size_t weight = (1 + seed % 3) * (base + (seed % 4 == 0 ? 0 : 8));
            const std::size_t profit =
                base + (seed % 4 == 0 ? 8 : 0) + random() % (1 + seed % 5 / 2);
            input += support::cat(std::to_string(profit), " ", std::to_string(weight), "\n");
            for (std::size_t room = capacity; room >= weight; --room)
                best[room] = std::max(best[room], best[room - weight] + profit);
        }
        for (const char* strategy : {"auto", "memoized", "beam"}) {
            const support::Answer answer =
                support::solve({.plugin = "knapsack", .strategy = strategy, .input = input});
            EXPECT_EQ(answer.status, bt::Status::optimal);
            EXPECT_EQ(answer.objective, static_cast<std::int64_t>(best.back())) << input;
        }
    }
}

TEST(Knapsack, OnlyVeryUnevenWeightsGoHeavyFirstAndBothOrdersMatchATable) {
    const support::Shell shell;
    for (unsigned seed = 0; seed < 12; ++seed) {
        std::mt19937 random(seed);
        const bool is_uneven = seed % 2 == 0;
        const std::size_t capacity = 5000 + random() % 2000;
        std::string input = support::cat("30 ", std::to_string(capacity), "\n");
        std::vector<std::size_t> best(capacity + 1);
        for (std::size_t item = 0; item < 30; ++item) {
            const std::size_t weight = 1 + random() % 50 + (is_uneven && item % 3 != 0 ? 0 : 900);
            const std::size_t profit = weight + random() % 20;
            input += support::cat(std::to_string(profit), " ", std::to_string(weight), "\n");
            for (std::size_t room = capacity; room >= weight; --room)
                best[room] = std::max(best[room], best[room - weight] + profit);
        }
        shell.write("in", input);
        const std::string command = "bt-run --problem knapsack --input in --format json";
        EXPECT_EQ(shell.run(command).json("/model"), is_uneven ? "heavy-first" : "by-efficiency");
        for (const char* model : {"heavy-first", "by-efficiency"}) {
            const support::Ran ran = shell.run(support::cat(command, " --set model=", model));
            EXPECT_EQ(ran.json("/status") + ran.json("/objective"),
                      "optimal" + std::to_string(best.back()));
        }
    }
}

TEST(Knapsack, QuantitiesMatchTheBruteForce) {
    for (unsigned seed = 0; seed < 40; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](unsigned limit) {
            return static_cast<std::int64_t>(random() % limit);
        };
        const std::int64_t capacity = below(30);
        std::string input = "profit,weight,quantity\n";
        std::vector<std::pair<std::int64_t, std::int64_t>> packings{{0, 0}};
        for (unsigned item = 0; item <= seed % 6; ++item) {
            const std::int64_t weight = below(7);
            const std::int64_t profit = seed % 3 == 0 ? weight + 5 : below(9);
            const std::int64_t quantity = below(5);
            input += support::cat(std::to_string(profit), ",", std::to_string(weight), ",",
                                  std::to_string(quantity), "\n");
            for (const auto& [gained, used] : std::exchange(packings, {})) {
                for (std::int64_t copies = 0;
                     copies <= quantity && used + copies * weight <= capacity; ++copies)
                    packings.emplace_back(gained + copies * profit, used + copies * weight);
            }
        }
        support::Search search{
            .plugin = "knapsack",
            .params = {{"capacity", std::to_string(capacity)}, {"skip_totals", "false"}},
            .input = input};
        optimising::expect_optimum(search, std::ranges::max(packings).first);
        search.goal = bt::Goal::count;
        EXPECT_EQ(support::solve(search).count, std::to_string(packings.size())) << input;
    }
}

class KnapsackFile : public testing::Test, public support::Shell {
protected:
    support::Ran with(const std::string& text, const std::string& flags = "") const {
        write("items", text);
        return run("bt-run --problem knapsack --input items --log-level warn --format json " +
                   flags);
    }
};

TEST_F(KnapsackFile, EveryLayoutGivesTheSameExactAnswer) {
    const std::string capacity = "--set params.capacity=0.3";
    for (const support::Ran& ran : {
             with("3 0.3\n0.1 0.1\n0.25 0.3\n0.2 0.2\n"),
             with("3 0.3\r\n0.1 0.1\r\n0.25 0.3\r\n0.2 0.2\r\n1 0 1\r\n"),
             with("3\n0 0.1 0.1\n1 0.25 0.3\n2 0.2 0.2\n0.3"),
             with("name_1\nn 3\nc 0.3\nz 9\ntime "
                  "0.00\n1,0.1,0.1,0\n2,0.25,0.3,1\n3,0.2,0.2,0\n-----"),
             with("Weight (kg),note,Value\n0.1,\"a,\nb\",0.1\n,,\n0.3,,0.25\n0.2,c,0.2\n",
                  capacity),
             with("My list\n\nprofit;weight\n0,1;0,1\n0,25;0,3\n0,2;0,2\n", capacity),
         }) {
        EXPECT_EQ(ran.json("/solution/data"), R"({"items":[1,3],"profit":0.3,"weight":0.3})")
            << ran.err;
        EXPECT_EQ(ran.err, "");
    }
    EXPECT_EQ(with("name,profit,weight\n\"a \"\"b\"\", c\",1,1\n", "--set params.capacity=1")
                  .json("/solution/data/names/0"),
              "a \"b\", c");
}

TEST_F(KnapsackFile, WhatIsWrongOrAmbiguousIsSaid) {
    const std::string capacity = "--set params.capacity=9";
    EXPECT_TRUE(refused(with("2000000000 5\n"), "items:1: the number of items is '2000000000'"));
    EXPECT_TRUE(refused(with("2 5\n1 1\n"),
                        "items:2: expected 2 items, each as 'profit weight', but the file ends"));
    EXPECT_TRUE(refused(with("1 5\n1 1\n2 2\n"), "items:3: the first line says 1 items"));
    EXPECT_TRUE(refused(with("1 5\n1 -1\n"), "items:2: the weight is '-1'"));
    EXPECT_TRUE(refused(with("2 5\n4e18 1\n4e18 1\n"),
                        "items:3: with 4000000000000000000 the totals pass"));
    EXPECT_TRUE(refused(with("profit,weight\n1,1\n"), "items:1: a CSV file has no capacity"));
    EXPECT_TRUE(refused(with("profit,value,weight\n1,1,1\n", capacity),
                        "items:1: the header is ambiguous"));
    EXPECT_TRUE(
        refused(with("profit;weight\n1,500;1\n", capacity), "items:2: '1,500' is ambiguous"));
    EXPECT_TRUE(refused(with("cost,mass\nx,y\n"), "items:1: this is in no known layout"));
    EXPECT_TRUE(holds(with("1 5\n1 1\n", capacity).err,
                      "params.capacity replaces the capacity in the file"));
}

double profit_of(const std::string& input, const support::Ran& ran, int instance) {
    // Where the capacity and the first profit stand among the numbers, and how far apart items are.
    std::size_t start = 0;
    for (int skipped = 0; skipped <= instance && start != std::string::npos; ++skipped)
        start = input.find("\nn ", start + 1);
    const bool pisinger = start != std::string::npos;
    const bool jooken = numbers_in(input.substr(0, input.find('\n'))).size() == 1;
    const std::vector<double> numbers =
        numbers_in(pisinger ? input.substr(start, input.find("--", start) - start) : input);
    const auto [first, stride] = pisinger ? std::pair(5U, 4U) : std::pair(2U, jooken ? 3U : 2U);
    const std::vector<double> items = numbers_in(ran.json("/solution/data/items"));
    EXPECT_EQ(std::set(items.begin(), items.end()).size(), items.size());
    double profit = 0;
    double weight = 0;
    for (const double item : items) {
        const std::size_t at = first + stride * (static_cast<std::size_t>(item) - 1);
        profit += numbers.at(at);
        weight += numbers.at(at + 1);
    }
    EXPECT_LE(weight, !pisinger && jooken ? numbers.back() : numbers[1]);
    EXPECT_NEAR(weight, std::stod(ran.json("/solution/data/weight")), 1e-6);
    return profit;
}

const optimising::Family knapsack_family{
    "knapsack", 0.00005, false,
    [](const std::string& file) { return !holds(file, "_g_10_") && !holds(file, "_g_14_"); },
    profit_of};

TEST(Knapsack, NothingFalseIsSaidOfThePublicInstances) {
    expect_published_values(knapsack_family, false);
}
TEST(WideKnapsack, ThePublicInstancesAreProved) { expect_published_values(knapsack_family, true); }

}  // namespace
