// What the tests of the three optimisation plugins share.
#pragma once

#include <gtest/gtest.h>

#include <bt/decimal.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "search/strategies/strategy.hpp"
#include "support/shell.hpp"
#include "support/solving.hpp"

namespace optimising {

// Every strategy that proves, on one thread and on three, with room and with almost none.
inline void expect_optimum(support::Search search, std::optional<std::int64_t> optimum) {
    search.pacing = support::fine_pacing;
    for (const bt::search::Strategy* strategy : bt::search::strategies()) {
        if (strategy->name == "improve") continue;
        search.strategy = strategy->name;
        search.options = search.strategy == "heuristic" ? support::Values{{"exact_depth", "99"}}
                                                        : support::Values{};
        for (const unsigned threads : {1U, 3U}) {
            for (const std::size_t memory : {std::size_t{3000}, std::size_t{1} << 30}) {
                search.threads = threads;
                search.memory = memory;
                const support::Answer answer = solve(search);
                ASSERT_EQ(answer.objective, optimum) << describe(search) << '\n' << search.input;
                ASSERT_EQ(answer.status, optimum ? bt::Status::optimal : bt::Status::infeasible)
                    << describe(search);
            }
        }
    }
}

// Each number in a text, whatever stands between them.
inline std::vector<double> numbers_in(const std::string& text) {
    std::vector<double> numbers;
    for (std::size_t at = text.find_first_of("0123456789"); at != std::string::npos;
         at = text.find_first_of("0123456789", at)) {
        char* end = nullptr;
        numbers.push_back(std::strtod(&text[at], &end));
        at = static_cast<std::size_t>(end - text.data());
    }
    return numbers;
}

struct Family {
    std::string name;
    double precision;  // of the published values
    bool minimize;
    std::function<bool(const std::string& file)> must_be_proved;
    // Works out a solution's objective from the input file alone, and expects it to be feasible.
    std::function<double(const std::string& input, const support::Ran& ran, int instance)> value_of;
};

// With defaults on one thread. Past a short limit, only that nothing false is said.
inline void expect_published_values(const Family& family, bool with_proofs) {
    const auto folder = support::data_folder(family.name);
    if (!folder) GTEST_SKIP() << "the public instances are not here";
    for (const auto& row : support::published(*folder)) {
        SCOPED_TRACE(row[0]);
        const std::string file = *folder / row[0];
        const support::Ran ran = support::Shell().run(
            "bt-run --format json --threads 1 --problem " + family.name + " --input '" + file +
            "' --time-limit " + (with_proofs ? "60s" : "200ms"));
        ASSERT_EQ(ran.status, 0) << ran.err;
        const std::vector<double> published = numbers_in(row[1]);
        const std::vector<std::string> lines = ran.lines();
        ASSERT_EQ(lines.size(), published.size());
        const std::string input = support::read_file(file);
        for (std::size_t index = 0; index < lines.size(); ++index) {
            const support::Ran one{0, lines[index], ""};
            if (!with_proofs && one.json("/status") == "unknown") continue;
            const double sign = family.minimize ? -1 : 1;
            const double objective = std::stod(one.json("/objective"));
            EXPECT_NEAR(family.value_of(input, one, static_cast<int>(index)), objective, 1e-6);
            EXPECT_LE(sign * objective, sign * published[index] + family.precision);
            EXPECT_GE(sign * std::stod(one.json("/bound")),
                      sign * published[index] - family.precision);
            if (with_proofs && family.must_be_proved(row[0])) {
                EXPECT_EQ(one.json("/status"), "optimal");
            }
        }
    }
}

}  // namespace optimising
