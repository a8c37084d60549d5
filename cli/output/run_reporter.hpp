#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "cli/output/formats/summary.hpp"
#include "cli/output/logging/log.hpp"
#include "cli/output/logging/progress.hpp"
#include "cli/output/logging/trace.hpp"
#include "run/batch/request.hpp"

namespace bt::cli {

// Turns what a command's runs find into text for the output and lines for the log.
class RunReporter : public run::Reporter {
public:
    explicit RunReporter(const Config& config) : config_(config), trace_(config.trace_steps) {}

    // Before each of the command's runs, once the config is that run's.
    void begin_run();

    void begin(std::uint64_t instance, search::Job& job) override;
    std::string solution_text(std::uint64_t instance, const host::Model& model,
                              const host::Replay& solution) override;
    std::string result_text(std::uint64_t instance, const host::Model* model,
                            const solver::Conclusion& result) override;
    void improved(std::uint64_t instance, Decimal objective, Seconds time,
                  const char* finder) override;
    void progress(const run::Progress& progress) override;
    void note(std::string_view text) override;
    void advise(std::string_view text) override;
    void warn(std::string_view text) override { log::warning(text); }
    void save_failed(std::string_view text) override { log::error(text); }

    // A sweep's results as text, which waits until the widths of its columns are known.
    std::string closing_text();
    // One summary, however many runs and instances there were.
    void log_summary();

private:
    // Not before there is something to tell, so that a refused run logs only why.
    void log_start();
    void add_to_summary(const solver::Conclusion& result);
    std::string row_text(std::uint64_t instance, const solver::Conclusion& result);
    bool prints_rows() const { return config_.csv || (!config_.json && !config_.sweep.empty()); }

    const Config& config_;
    Trace trace_;
    Clock::time_point start_ = Clock::now();
    std::once_flag started_;
    ProgressLine progress_;
    std::string run_name_;
    bool follows_a_solution_ = false;  // of an earlier run, in text
    std::atomic<bool> has_printed_status_ = false;

    std::mutex mutex_;
    std::set<std::string, std::less<>> notes_;
    StatusCounts statuses_;
    Statistics total_;
    Bytes peak_memory_ = 0;
    bool has_shown_a_solution_ = false;
    std::vector<Summary> rows_;
    std::string first_verdict_;
    Seconds first_time_{};
    std::set<std::string> kernels_;
};

}  // namespace bt::cli
