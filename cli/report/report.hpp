// --report: gathers what the page shows while strategies run, and then writes it. The first
// instance that has a result is featured, which is to say shown in full, and the others as totals.
// Any thread may tell it of a search.
#pragma once

#include <bt/table.hpp>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "cli/output/files/output.hpp"
#include "cli/report/answer_section.hpp"
#include "cli/report/repeat_section.hpp"
#include "cli/report/rows_section.hpp"
#include "cli/report/run_section.hpp"
#include "run/batch/request.hpp"

namespace bt::cli {

class Report : private run::Observer {
public:
    Report(const Config& config, const RunPlan& plan);

    // Once the config is that of the command's next run, and then before each of its strategies.
    void begin_run();
    // Watching a search slows it, by too much for a short race. That is profiled afterwards alone.
    enum class Profiling : std::uint8_t { during_and_after, after };
    void prepare(run::Request& request, const std::string& label,
                 Profiling profiling = Profiling::during_and_after);
    // Waits for the pictures of the last search, so that they take no time from the next.
    void collect_illustration() { answer_->collect_illustration(); }

    // What the command has to add.
    struct Closing {
        std::vector<std::string> faults{};
        std::vector<std::string> failures{};  // of its run, or of some of many
        std::string winner{};
        std::vector<Row> standings{};
        bool is_abandoned = false;  // the plugin did not stop when it was told to
    };
    // A failure is logged, and is no failure of the run. A run that fails before any result gets
    // no page, unless it was abandoned.
    void write(const Closing& closing);

private:
    void begin(std::uint64_t instance, search::Job& job) override;
    void improved(std::uint64_t instance, Decimal objective, Seconds time,
                  const char* finder) override;
    void bounded(std::uint64_t instance, Decimal bound, Seconds time) override;
    void listed(std::uint64_t instance, const host::Replay& solution) override;
    void ended(std::uint64_t instance, const host::Model* model,
               const solver::Conclusion& result) override;

    bool features(std::uint64_t instance) const { return turn_.is_featured && instance == 1; }
    Seconds time_to_spare(Seconds least, Seconds most) const;
    std::string page_data(const Closing& closing);

    const Config& config_;
    const RunPlan& plan_;
    ShownPaths paths_{config_, plan_};
    std::string page_;  // all but its data
    Output file_;
    std::mutex mutex_;

    // The strategy that is under way.
    struct {
        RunSection* run = nullptr;
        bool is_featured = true;
        Profiling profiling = Profiling::during_and_after;
        Clock::time_point start;
    } turn_;

    Goal goal_ = config_.goal;  // these two are of the featured instance
    TreeParts tree_parts_;
    std::deque<RunSection> runs_;
    std::optional<AnswerSection> answer_{config_};
    RepeatSection repeat_{config_, plan_, paths_};
    RowsSection rows_{config_};
};

}  // namespace bt::cli
