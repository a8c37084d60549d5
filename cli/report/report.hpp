// --report: gathers what the page shows while strategies run, and then writes it. The first
// instance that has a result is featured, which is to say shown in full, and the others as totals.
// Any thread may tell it of a search.
#pragma once

#include <array>
#include <atomic>
#include <bt/table.hpp>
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
    Report(const Config& config, const RunPlan& plan);

    // Once the config is that of the command's next run, and then before each of its strategies.
    void begin_run();
    void prepare(run::Request& request, const std::string& label);

    void begin(std::uint64_t instance, search::Job& job);
    void improved(std::uint64_t instance, Decimal objective, Seconds time, const char* finder);
    void bounded(std::uint64_t instance, Decimal bound, Seconds time);
    void listed(std::uint64_t instance, const host::Replay& solution);
    void ended(std::uint64_t instance, const host::Model* model, const solver::Conclusion& result);

    // What the command has to add.
    struct Closing {
        std::vector<std::string> faults{};
        std::vector<std::string> failures{};  // of some of its many runs
        std::string winner{};
        std::vector<Row> standings{};
    };
    // A failure is logged, and is no failure of the run.
    void write(const Closing& closing);

private:
    // What one strategy did over all the inputs. In a sweep, each combination has its own.
    struct Run {
        std::string label;
        std::string sweep;
        std::string strategy;
        search::Profile profile;
        std::string recounted_profile;
        History values, bounds;
        Improvements improvements;
        std::optional<Summary> first;
        std::string statistics = "{}";  // of that, as JSON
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

    struct Featured {
        std::optional<std::filesystem::path> input;
        std::string sweep;
        std::string config, command;
        std::vector<std::string> caveats;
    };

    bool features(std::uint64_t instance) const { return is_featuring_ && instance == 1; }
    Seconds time_to_spare() const;
    void start_illustration(const host::Model& model, const solver::Conclusion& result,
                            bool of_answer);
    void collect_illustration();
    std::string input_contents();
    std::string page_data(const Closing& closing);
    void take_answer(const host::Model& model, const solver::Conclusion& result);
    void keep_row(std::uint64_t instance, const solver::Conclusion& result);
    void write_rows(JsonWriter& json);
    static void write_run(JsonWriter& json, const Run& run);

    const Config& config_;
    const RunPlan& plan_;
    Featured featured_;
    bool is_featuring_ = true;  // the run that is under way
    Goal goal_ = config_.goal;  // of the featured instance
    std::string page_;
    Output output_;
    Clock::time_point run_start_;
    std::optional<SideProcess> illustrator_, input_hasher_;
    bool is_cut_short_ = false;
    std::mutex mutex_;
    std::deque<Run> runs_;
    Run* run_ = nullptr;  // under way
    std::atomic<bool> has_solution_ = false;
    Answer answer_;
    std::optional<host::Path> listed_path_;
    std::string model_;
    std::uint64_t results_ = 0;
    std::vector<Summary> rows_;     // of the first of many runs
    std::vector<Summary> slowest_;  // a heap, with the quickest on top
};

}  // namespace bt::cli
