#include "cli/report/report.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <ranges>

#include "cli/commands/exit_status.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/output/logging/log.hpp"
#include "cli/report/cells.hpp"

namespace bt::cli {

// It reads the page's sources now, so that a long search is not the first to find them missing.
Report::Report(const Config& config, const RunPlan& plan)
    : config_(config),
      plan_(plan),
      page_(installed_text("report/page.html")),
      file_(config.report_file) {
    std::string script;
    for (const std::string name :
         {"data.js", "elements.js", "tooltip.js", "picture.js", "answer.js", "charts.js", "tree.js",
          "symmetry.js", "improvements.js", "repeat.js", "page.js"})
        script += installed_text("report/" + name);
    boost::replace_first(page_, "/* script */", script);
    boost::replace_first(page_, "/* style */", installed_text("report/page.css"));
}

void Report::begin_run() {
    collect_illustration();
    turn_.is_featured = rows_.empty();
    if (!turn_.is_featured) return;
    answer_.emplace(config_);
    runs_.clear();
    repeat_.feature();
}

void Report::prepare(run::Request& request, const std::string& label, Profiling profiling) {
    collect_illustration();
    const std::string sweep = config_.compared.empty() ? combination_text(config_.sweep) : "";
    const auto same = std::ranges::find_if(
        runs_, [&](const RunSection& run) { return run.label == label && run.sweep == sweep; });
    RunSection& run = turn_.is_featured || same == runs_.end() ? runs_.emplace_back() : *same;
    run.label = label;
    run.sweep = sweep;
    run.strategy = request.strategy.name;
    request.observer = this;
    turn_ = {&run, turn_.is_featured, profiling, Clock::now()};
    // A depth-first search proves a bound only when someone looks at its frontier.
    if (turn_.is_featured && request.goal() == Goal::best)
        request.progress_every = std::chrono::milliseconds(100);
}

void Report::begin(std::uint64_t instance, search::Job& job) {
    if (features(instance) && turn_.profiling == Profiling::during_and_after)
        job.observers.profile = &turn_.run->profile;
}

void Report::improved(std::uint64_t instance, Decimal objective, Seconds time, const char* finder) {
    if (!features(instance)) return;
    turn_.run->values.add(time, objective);
    turn_.run->improvements.add(time, objective, finder == nullptr ? "" : finder);
}

void Report::bounded(std::uint64_t instance, Decimal bound, Seconds time) {
    if (features(instance)) turn_.run->bounds.add(time, bound);
}

void Report::listed(std::uint64_t instance, const host::Replay& solution) {
    if (!features(instance) || answer_->has_listed()) return;
    const std::scoped_lock lock(mutex_);
    answer_->take_listed(solution);
}

void Report::ended(std::uint64_t instance, const host::Model* model,
                   const solver::Conclusion& result) {
    const std::scoped_lock lock(mutex_);
    RunSection& run = *turn_.run;
    run.add_to_totals(result);
    rows_.add(run.label, instance, result);
    repeat_.add_caveats(result);
    if (!features(instance)) return;
    goal_ = result.goal;
    if (model != nullptr) tree_parts_ = TreeParts(*model);
    run.feature(config_, result);
    answer_->take_result(model, result, run, time_to_spare(Seconds(0.1), Seconds(1)));
}

// What the report may add to a run. The least is for one that has reached its own limit.
Seconds Report::time_to_spare(Seconds least, Seconds most) const {
    if (run::interrupt_signal() != 0) return least;
    if (!config_.limits.time) return most;
    return std::clamp<Seconds>(*config_.limits.time - (Clock::now() - turn_.start), least, most);
}

std::string Report::page_data(const Closing& closing) {
    JsonWriter json;
    json.text("problem", config_.plugin->name())
        .text("summary", config_.plugin->summary())
        .text("goal", name_of(goal_))
        .boolean("hasOwnBranching", tree_parts_.has_own_branching())
        .boolean("hasCutoff", config_.cutoff.has_value())
        .number("runCount", runs_.size())
        .text("winner", closing.winner)
        .boolean("compared", !config_.compared.empty());
    write_messages(json, "faults", closing.faults, paths_);
    write_messages(json, "failures", closing.failures, paths_);
    write_table(json, "standings", closing.standings);
    write_cells(json, "headings", summary_headings(goal_));
    json.array("runs");
    constexpr std::size_t most_runs = 500;
    for (const RunSection& run : runs_ | std::views::take(most_runs))
        run.write(json, tree_parts_, goal_);
    json.close();
    // MiniZinc ends a solver that is a second late.
    answer_->write(json, time_to_spare(Seconds(0.5), Seconds(10)));
    rows_.write(json, paths_);
    repeat_.write(json, answer_->model(), goal_);
    return json.finish();
}

void Report::write(const Closing& closing) {
    // A thread that is stuck in the plugin may hold this for ever.
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock || (!closing.is_abandoned && rows_.empty() && !closing.failures.empty())) return;
    try {
        collect_illustration();
        // Inside a script element only '<' can end the text, and in JSON it stands only in strings.
        boost::replace_first(page_, "/* data */",
                             boost::replace_all_copy(page_data(closing), "<", "\\u003c"));
        file_.write(page_);
        file_.close();
        log::info("the report is in " + config_.report_file->string());
    } catch (...) {
        log::error("the report was not written: " +
                   exit_reason_for(std::current_exception()).message);
    }
}

}  // namespace bt::cli
