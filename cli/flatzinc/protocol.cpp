#include "cli/flatzinc/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/input/encoding.hpp"
#include "system/machine.hpp"

namespace bt::cli {
namespace {

constexpr const char* unknown_line = "=====UNKNOWN=====\n";

const char* status_line(const solver::Conclusion& result) {
    switch (result.status) {
        case Status::unknown: return unknown_line;
        case Status::feasible: return "";
        default:
            return result.status == Status::infeasible || result.count == 0
                       ? "=====UNSATISFIABLE=====\n"
                       : "==========\n";
    }
}

}  // namespace

std::string FlatZincProtocol::solution_text(const host::Replay& solution) {
    has_printed_ = true;
    if (const std::optional<Decimal> objective = solution.objective()) {
        const std::scoped_lock lock(mutex_);
        last_objective_ = objective->digits;
    }
    const std::string assignments = solution.text();
    return (assignments == "\n" ? "" : assignments) + "----------\n";
}

std::string FlatZincProtocol::statistics_text(const solver::Conclusion& result) const {
    std::string text;
    const auto add = [&](const char* name, const auto& value) {
        text += fmt::format("%%%mzn-stat: {}={}\n", name, value);
    };
    const Statistics& statistics = result.statistics;
    const Seconds whole_time = std::chrono::steady_clock::now() - start_;
    add("initTime", fmt::format("{:.3f}", std::max(0.0, (whole_time - result.time).count())));
    add("solveTime", fmt::format("{:.3f}", result.time.count()));
    add("solutions", statistics.solutions.text());
    if (result.objective) add("objective", result.objective->text());
    if (result.bound) add("objectiveBound", result.bound->text());
    add("nodes", statistics.nodes);
    add("failures", statistics.conflicts);
    add("restarts", statistics.restarts);
    add("nogoods", statistics.clauses);
    add("propagations", statistics.propagations);
    add("peakDepth", statistics.depth);
    add("peakMem", fmt::format("{:.1f}", static_cast<double>(system::peak_memory()) / 1e6));
    return text + "%%%mzn-stat-end\n";
}

std::string FlatZincProtocol::result_text(const solver::Conclusion& result) {
    has_printed_ = true;
    std::unique_lock lock(mutex_);
    const bool is_printed = result.goal == Goal::all ||
                            (result.objective && result.objective->digits == last_objective_);
    lock.unlock();
    std::string text = result.solution && !is_printed ? solution_text(*result.solution) : "";
    if (!result.reason.empty()) text += "% " + host::printable(result.reason) + '\n';
    text += status_line(result);
    return prints_statistics_ ? text + statistics_text(result) : text;
}

std::string FlatZincProtocol::text_after_signal() const { return has_printed_ ? "" : unknown_line; }

}  // namespace bt::cli
