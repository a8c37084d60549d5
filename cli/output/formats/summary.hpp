// A result that has outlived its model: a row of a comparison or of a report.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "host/loading/arguments.hpp"
#include "search/strategies/strategy.hpp"
#include "solve/conclusion.hpp"
#include "system/machine.hpp"

namespace bt::cli {

struct Summary {
    Summary(const Config& config, std::string strategy_label, std::uint64_t number,
            const solver::Conclusion& result);

    std::string input;
    Combination sweep;
    std::string strategy;
    std::uint64_t instance;
    Goal goal;
    bool minimizes;
    Status status;
    Stop stopped_by;
    std::optional<Decimal> objective, bound;
    std::optional<Count> count;
    std::optional<Seconds> time_to_best;
    Seconds time;
    std::uint64_t nodes;
    Bytes memory;

    // Nothing is left to search for: it has a proof, or under `first` a solution.
    bool is_finished() const;
    // As people read them, under `summary_headings`.
    std::vector<std::string> cells() const;
};

std::vector<std::string> summary_headings(Goal goal);

// Of two results for one instance: `a` has a better value, more solutions, or the only one.
bool has_found_more(const Summary& a, const Summary& b);

// "heuristic (exact_depth=6)", with the options that are not defaults.
std::string label_of(const search::Strategy& strategy, const host::Arguments& options);

// Why two results for one instance cannot both be true; empty when they can.
std::string contradiction(const Summary& claim, const Summary& witness);

}  // namespace bt::cli
