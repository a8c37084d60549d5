#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <set>
#include <string>

#include "cli/config.hpp"
#include "cli/progress.hpp"
#include "cli/report/report.hpp"
#include "cli/trace.hpp"
#include "run/request.hpp"

namespace bt::cli {

// Turns what a run finds into text for the output and lines for the log.
class RunReporter : public run::Reporter {
public:
    // The report may be null.
    RunReporter(const Config& config, Report* report)
        : config_(config), report_(report), trace_(config.trace_steps) {}

    void begin(std::uint64_t instance, search::Job& job) override;
    void bounded(std::uint64_t instance, Decimal bound, search::Seconds time) override;
    std::string solution_text(std::uint64_t instance, const host::Model& model,
                              const host::Replay& solution) override;
    std::string result_text(std::uint64_t instance, const host::Model& model,
                            const run::Result& result) override;
    void improved(std::uint64_t instance, Decimal objective, search::Seconds time) override;
    void progress(const run::Progress& progress) override;
    void note(std::string_view text) override;
    void warn(std::string_view text) override;
    void save_failed(std::string_view text) override;

    // One summary, however many instances there were.
    void log_summary();

private:
    // Not before there is something to tell, so that a refused run logs only why.
    void log_start();
    void add_to_summary(const run::Result& result);

    const Config& config_;
    Report* report_;
    Trace trace_;
    search::Clock::time_point start_ = search::Clock::now();
    std::once_flag started_;
    ProgressLine progress_;

    std::mutex mutex_;
    std::set<std::string, std::less<>> notes_;
    std::uint64_t instances_ = 0;
    std::array<std::uint64_t, run::status_names.size()> by_status_{};
    search::Statistics total_;
    std::string first_verdict_;
    search::Seconds first_time_{};
    std::set<std::string, std::less<>> kernels_;
};

}  // namespace bt::cli
