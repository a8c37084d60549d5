// --report: gathers what the page shows while strategies run, and then writes it. The first
// instance is shown in full, and the others as totals. Any thread may tell it of a search.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "cli/output/summary.hpp"
#include "cli/report/sections.hpp"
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

    void write(const std::vector<std::string>& faults);

private:
    struct Run {
        std::string label;
        search::Profile profile;
        History values, bounds;
        std::optional<Summary> first;
        std::array<std::uint64_t, status_names.size()> by_status{};
        std::uint64_t nodes = 0;
        Seconds time{};
    };
    struct Answer {
        std::string verdict, text, picture = "null";
        std::optional<Gain> gain;  // of its solution
        bool is_proved = false;
    };

    void take_solution(const host::Replay& solution);
    void take_answer(const host::Model& model, const solver::Conclusion& result);
    void keep_if_slow(std::uint64_t instance, const solver::Conclusion& result);
    static void write_run(JsonWriter& json, const Run& run);

    const Config& config_;
    Goal goal_ = config_.goal;  // of the first instance
    std::string page_;
    std::mutex mutex_;
    std::deque<Run> runs_;
    std::atomic<bool> has_solution_ = false;
    Answer answer_;
    std::optional<host::Path> listed_path_;
    std::string model_, tree_ = "null";
    Pictures pictures_;
    std::vector<Summary> slowest_;  // a heap, with the quickest on top
};

}  // namespace bt::cli
