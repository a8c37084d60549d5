// The output that MiniZinc expects of a solver.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <string>

#include "cli/output/formats/result_format.hpp"
#include "host/input/encoding.hpp"
#include "system/machine.hpp"

namespace bt::cli {

class FlatZincProtocol : public ResultFormat {
public:
    explicit FlatZincProtocol(bool prints_statistics) : prints_statistics_(prints_statistics) {}

    std::string solution_text(const host::Replay& solution) override {
        has_printed_ = true;
        if (const std::optional<Decimal> objective = solution.objective()) {
            const std::scoped_lock lock(mutex_);
            last_objective_ = objective->digits;
        }
        const std::string assignments = solution.text();
        return (assignments == "\n" ? "" : assignments) + "----------\n";
    }

    std::string result_text(const solver::Conclusion& result) override {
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

    // What is still to be said when a signal came before there was a result.
    std::string text_after_signal() const { return has_printed_ ? "" : unknown_line; }

private:
    static constexpr const char* unknown_line = "=====UNKNOWN=====\n";
    static const char* status_line(const solver::Conclusion& result) {
        switch (result.status) {
            case Status::unknown: return unknown_line;
            case Status::feasible: return "";
            default:
                return result.status == Status::infeasible || result.count == 0
                           ? "=====UNSATISFIABLE=====\n"
                           : "==========\n";
        }
    }

    std::string statistics_text(const solver::Conclusion& result) const {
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

    bool prints_statistics_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::atomic<bool> has_printed_ = false;
    std::mutex mutex_;
    std::optional<std::int64_t> last_objective_;  // that was printed
};

}  // namespace bt::cli
