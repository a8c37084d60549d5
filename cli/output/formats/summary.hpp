// A result that has outlived its model: a row of a comparison or of a report.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "cli/config/units.hpp"
#include "host/loading/arguments.hpp"
#include "search/strategies/strategy.hpp"
#include "solve/conclusion.hpp"
#include "system/machine.hpp"

namespace bt::cli {

struct Summary : solver::Figures {
    Summary(const Config& config, std::string strategy_label, std::uint64_t number,
            const solver::Conclusion& result);

    std::size_t run;
    std::string input;
    Combination sweep;
    std::string strategy;
    std::uint64_t instance;
    bool has_solution;
    Bytes memory = system::peak_memory();

    // Nothing is left to search for: it has a proof, or under `first` a solution.
    bool is_finished() const;
    // As people read them, under `summary_headings`.
    std::vector<std::string> cells() const;
};

// By run, and then by instance: those that are solved side by side may end out of order.
void sort_by_instance(std::vector<Summary>& rows);

std::vector<std::string> summary_headings(Goal goal);

// Of two results for one instance: `a` has a better value, more solutions, or the only one.
bool has_found_more(const Summary& a, const Summary& b);

// "heuristic (exact_depth=6)", with the options that are not defaults.
std::string label_of(const search::Strategy& strategy, const host::Arguments& options);

// Why two results for one instance cannot both be true; empty when they can.
std::string contradiction(const Summary& claim, const Summary& witness);

// How many results ended with each status.
class StatusCounts {
public:
    void add(Status status) { ++counts_.at(static_cast<std::size_t>(status)); }
    std::uint64_t total() const { return std::reduce(counts_.begin(), counts_.end()); }

    // "1,200 optimal, 3 feasible"
    std::string text() const {
        std::string text;
        for (std::size_t status = 0; status < counts_.size(); ++status) {
            if (counts_.at(status) == 0) continue;
            text.append(text.empty() ? "" : ", ").append(grouped(counts_.at(status)));
            text.append(" ").append(status_names.at(status));
        }
        return text;
    }

private:
    std::array<std::uint64_t, status_names.size()> counts_{};
};

}  // namespace bt::cli
