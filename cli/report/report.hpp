// --report: gathers what the page shows while strategies run, and then writes it. The first
// instance is shown in full, and the others as totals. Any thread may tell it of a search.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "cli/output/output.hpp"
#include "cli/output/summary.hpp"
#include "cli/report/sections.hpp"
#include "cli/report/side_process.hpp"
#include "run/batch/request.hpp"

namespace bt::cli {

class JsonWriter;

class Report {
public:
    // Reads the page's source now, so that a long search is not the first to find it missing.
    explicit Report(const Config& config);

    // Before each strategy's run.
    void prepare(run::Request& request);

    void begin(std::uint64_t instance, search::Job& job);
    void improved(std::uint64_t instance, Decimal objective, Seconds time);
    void bounded(std::uint64_t instance, Decimal bound, Seconds time);
    void listed(std::uint64_t instance, const host::Replay& solution);
    void ended(std::uint64_t instance, const host::Model* model, const solver::Conclusion& result);

    // A failure is logged, and is no failure of the run.
    void write(const std::vector<std::string>& faults);

private:
    struct Run {
        std::string label;
        search::Profile profile;
        std::string recounted_profile;
        History values, bounds;
        std::optional<Summary> first;
        std::array<std::uint64_t, status_names.size()> by_status{};
        std::uint64_t nodes = 0;
        Seconds time{};
    };
    struct Answer {
        std::string verdict;
        std::map<std::string, std::string> illustration;
        std::optional<Gain> gain;  // of its solution
        bool is_proved = false;
    };

    Seconds time_to_spare() const;
    void start_illustration(const host::Model& model, const solver::Conclusion& result,
                            bool of_answer);
    void collect_illustration();
    std::string input_contents();
    std::string page_data(const std::vector<std::string>& faults);
    void take_answer(const host::Model& model, const solver::Conclusion& result);
    void keep_if_slow(std::uint64_t instance, const solver::Conclusion& result);
    static void write_run(JsonWriter& json, const Run& run);

    const Config& config_;
    Goal goal_ = config_.goal;  // of the first instance
    std::string page_;
    Output output_;
    Clock::time_point run_start_;
    std::optional<SideProcess> illustrator_, input_hasher_;
    bool is_cut_short_ = false;
    std::mutex mutex_;
    std::deque<Run> runs_;
    std::atomic<bool> has_solution_ = false;
    Answer answer_;
    std::optional<host::Path> listed_path_;
    std::string model_;
    std::vector<Summary> slowest_;  // a heap, with the quickest on top
};

}  // namespace bt::cli
