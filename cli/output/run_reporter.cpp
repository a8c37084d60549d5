#include "cli/output/run_reporter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bt/fields.hpp>

#include "cli/config/units.hpp"
#include "cli/output/formats/json_format.hpp"
#include "cli/output/formats/result_format.hpp"
#include "cli/output/formats/table_format.hpp"
#include "cli/output/formats/text_format.hpp"

namespace bt::cli {

void RunReporter::log_start() {
    std::call_once(started_, [&] {
        const std::string how =
            !config_.sweep.empty()
                ? "a sweep"
                : fmt::format("goal {}, strategy {}",
                              config_.model.goal ? name_of(config_.goal) : "best or first",
                              config_.strategy->name);
        log::detail(fmt::format("problem {}, {}{}", config_.plugin->name(), how,
                                config_.file ? ", from " + config_.file->string() : ""));
        if (config_.ranks > 1)
            log::detail(
                fmt::format("{} ranks, {} threads on this one", config_.ranks, config_.threads));
        if (config_.limits.target && config_.goal != Goal::best)
            log::warning("limits.target applies under goal best alone");
        if (config_.writes_improvements && config_.goal != Goal::best)
            log::warning("output.improvements applies under goal best alone");
        if (prints_rows() &&
            (config_.goal == Goal::all || config_.keep || config_.writes_improvements))
            log::warning(
                "a table has a row for each result, and no solutions; --format json has those");
    });
}

void RunReporter::begin_run() {
    run_name_ = config_.run_name();
    progress_ = {};
    follows_a_solution_ = has_shown_a_solution_;
}

void RunReporter::begin(std::uint64_t instance, search::Job& job) {
    search::strategy_for(config_.strategy->name, job.goal());  // the instance may have chosen it
    if (!trace_.wants_more()) return;
    log_start();
    trace_.begin(instance);
    job.observers.tracer = &trace_;
}

std::string RunReporter::solution_text(std::uint64_t instance, const host::Model& model,
                                       const host::Replay& solution) {
    log_start();
    if (config_.result_format != nullptr) return config_.result_format->solution_text(solution);
    if (prints_rows()) return "";
    if (config_.json) return solution_json(config_, instance, model, solution);
    return named_lines(model.bare_output() ? run_name_ : "", cli::solution_text(model, solution));
}

std::string RunReporter::row_text(std::uint64_t instance, const solver::Conclusion& result) {
    Summary row(config_, label_of(*config_.strategy, config_.options), instance, result);
    // A run on its own puts the heading in its first result, which a checkpoint accounts for.
    if (config_.csv)
        return (instance == 1 && !config_.is_one_of_many() ? csv_heading(config_) : "") +
               csv_row(config_, row);
    if (instance == 1) log::info(run_name_ + ": " + verdict(result));
    const std::scoped_lock lock(mutex_);
    rows_.push_back(std::move(row));
    return "";
}

std::string RunReporter::closing_text() {
    const std::scoped_lock lock(mutex_);
    sort_by_instance(rows_);
    return rows_.empty() ? "" : table_text(result_table(config_, rows_));
}

std::string RunReporter::result_text(std::uint64_t instance, const host::Model* model,
                                     const solver::Conclusion& result) {
    log_start();
    std::string text =
        config_.result_format != nullptr ? config_.result_format->result_text(result)
        : prints_rows()                  ? row_text(instance, result)
        : config_.json                   ? result_json(config_, instance, model, result)
                       : cli::result_text(run_name_, config_.input ? instance : 0, model, result);
    const bool is_text = !config_.json && !prints_rows();
    if (is_text && follows_a_solution_ && instance == 1 && result.solution && !model->bare_output())
        text.insert(0, 1, '\n');
    if (is_text && !config_.output_file && (model == nullptr || !model->bare_output()))
        has_printed_status_ = true;
    add_to_summary(result);
    // Bare output has no room for a status, and a value without proof must not pass for the best.
    const bool unproved = result.status == Status::feasible && result.goal != Goal::first;
    if (is_text && unproved && model->bare_output() && config_.goal != Goal::count) {
        advise("some of these results are not proved; --format json gives the status of each");
    }
    if (log::debugging())
        log::debug(fmt::format("instance {}: {}, model {}, {} nodes in lanes", instance,
                               verdict(result), model == nullptr ? "none" : model->type().name,
                               result.statistics.lane_nodes));
    if (result.stopped_in == solver::Phase::reading)
        log::warning(named_lines(
            run_name_,
            fmt::format("the time limit ended the reading of instance {}, so the rest of the input "
                        "was not read",
                        instance)));
    return text;
}

void RunReporter::improved(std::uint64_t instance, Decimal objective, Seconds time,
                           const char* finder) {
    // The quick instances of a batch would drown its summary.
    const bool worth_telling =
        (instance == 1 && run_name_.empty()) || time >= std::chrono::seconds(1);
    if (!worth_telling && !log::debugging()) return;
    log_start();
    const std::string text = named_lines(
        run_name_,
        fmt::format("{}better solution: {} at {}{}",
                    instance == 1 ? "" : fmt::format("instance {}: ", instance), objective.text(),
                    duration_text(time), finder == nullptr ? "" : std::string(", by ") + finder));
    worth_telling ? log::detail(text) : log::debug(text);
}

void RunReporter::note(std::string_view text) {
    log_start();
    const std::scoped_lock lock(mutex_);
    if (!notes_.contains(text)) log::detail(*notes_.emplace(text).first);
}

void RunReporter::advise(std::string_view text) {
    log_start();
    const std::scoped_lock lock(mutex_);
    if (!notes_.contains(text)) log::info(*notes_.emplace(text).first);
}

void RunReporter::progress(const run::Progress& progress) {
    log_start();
    progress_.show(progress, run_name_);
}

void RunReporter::add_to_summary(const solver::Conclusion& result) {
    const std::scoped_lock lock(mutex_);
    statuses_.add(result.status);
    if (statuses_.total() == 1) {
        first_verdict_ = verdict(result);
        first_time_ = result.time;
    }
    total_ += result.statistics;
    peak_memory_ = std::max(peak_memory_, system::peak_memory());
    has_shown_a_solution_ |= result.solution.has_value();
    kernels_.insert(result.kernel);
}

void RunReporter::log_summary() {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t instances = statuses_.total();
    if (instances == 0) return;
    std::string outcome = first_verdict_;
    Seconds time = first_time_;
    if (instances > 1) {
        time = Clock::now() - start_;
        outcome = fmt::format("{} {}, {}", grouped(instances),
                              config_.sweep.empty() ? "instances" : "results", statuses_.text());
    }
    std::set<std::string_view> kernels;
    for (const std::string& list : kernels_) {
        for (const std::string_view name : fields(list)) kernels.insert(name);
    }
    (instances == 1 && has_printed_status_ ? log::detail : log::info)(outcome);
    log::info(
        fmt::format("nodes {}, refused {}, cut by bound {}, dominated {}, memo hits {}, memo size "
                    "{}, solutions {}, greatest depth {}",
                    grouped(total_.nodes), grouped(total_.refused), grouped(total_.cut),
                    grouped(total_.dominated), grouped(total_.memo_hits), grouped(total_.memo_size),
                    grouped(total_.solutions.text()), grouped(total_.depth)));
    if (total_.propagations != 0) {
        log::info(fmt::format("propagations {}, conflicts {}, restarts {}, clauses {}",
                              grouped(total_.propagations), grouped(total_.conflicts),
                              grouped(total_.restarts), grouped(total_.clauses)));
    }
    const double rate = static_cast<double>(total_.nodes) / std::max(time.count(), 1e-9);
    log::info(fmt::format("time {}, nodes a second {}, peak memory {}, threads {}, kernel {}",
                          duration_text(time), grouped(static_cast<std::uint64_t>(rate)),
                          size_text(std::max(peak_memory_, system::peak_memory())),
                          threads_used(config_), fmt::join(kernels, " and ")));
}

}  // namespace bt::cli
