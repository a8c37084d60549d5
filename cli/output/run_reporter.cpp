#include "cli/output/run_reporter.hpp"

#include <fmt/format.h>

#include <bt/fields.hpp>

#include "cli/config/units.hpp"
#include "cli/output/json_format.hpp"
#include "cli/output/log.hpp"
#include "cli/output/result_format.hpp"
#include "cli/output/text_format.hpp"

namespace bt::cli {

void RunReporter::log_start() {
    std::call_once(started_, [&] {
        log::info(fmt::format("problem {}, goal {}, strategy {}{}", config_.plugin->name(),
                              config_.model.goal ? name_of(config_.goal) : "best or first",
                              config_.strategy->name,
                              config_.file ? ", from " + config_.file->string() : ""));
        if (config_.ranks > 1)
            log::info(
                fmt::format("{} ranks, {} threads on this one", config_.ranks, config_.threads));
        if (config_.limits.target && config_.goal != Goal::best)
            log::warning("limits.target applies under goal best alone");
        if (config_.writes_improvements && config_.goal != Goal::best)
            log::warning("output.improvements applies under goal best alone");
    });
}

void RunReporter::begin(std::uint64_t instance, search::Job& job) {
    search::strategy_for(config_.strategy->name, job.goal());  // the instance may have chosen it
    if (report_ != nullptr) report_->begin(instance, job);
    if (!trace_.wants_more()) return;
    log_start();
    trace_.begin(instance);
    job.observers.tracer = &trace_;
}

void RunReporter::bounded(std::uint64_t instance, Decimal bound, Seconds time) {
    if (report_ != nullptr) report_->bounded(instance, bound, time);
}

std::string RunReporter::solution_text(std::uint64_t instance, const host::Model& model,
                                       const host::Replay& solution) {
    log_start();
    if (report_ != nullptr && model.goal() == Goal::all) report_->listed(instance, solution);
    if (config_.result_format != nullptr) return config_.result_format->solution_text(solution);
    return config_.json ? solution_json(config_, instance, model, solution)
                        : cli::solution_text(model, solution);
}

std::string RunReporter::result_text(std::uint64_t instance, const host::Model* model,
                                     const solver::Conclusion& result) {
    log_start();
    std::string text = config_.result_format != nullptr ? config_.result_format->result_text(result)
                       : config_.json
                           ? result_json(config_, instance, model, result)
                           : cli::result_text(config_.input ? instance : 0, model, result);
    add_to_summary(result);
    if (report_ != nullptr) report_->ended(instance, model, result);
    // Bare output has no room for a status, and a value without proof must not pass for the best.
    const bool unproved = result.status == Status::feasible && result.goal != Goal::first;
    if (!config_.json && unproved && model->bare_output() && config_.goal != Goal::count) {
        note("some of these results are not proved; --format json gives the status of each");
    }
    if (log::debugging())
        log::debug(fmt::format("instance {}: {}, model {}, {} nodes in lanes", instance,
                               verdict(result), model == nullptr ? "none" : model->type().name,
                               result.statistics.lane_nodes));
    if (result.stopped_in == solver::Phase::reading)
        log::warning(
            fmt::format("the time limit ended the reading of instance {}, so the rest of the input "
                        "was not read",
                        instance));
    return text;
}

void RunReporter::improved(std::uint64_t instance, Decimal objective, Seconds time,
                           const char* finder) {
    if (report_ != nullptr) report_->improved(instance, objective, time);
    // The quick instances of a batch would drown its summary.
    const bool worth_telling = instance == 1 || time >= std::chrono::seconds(1);
    if (!worth_telling && !log::debugging()) return;
    log_start();
    const std::string text =
        fmt::format("{}better solution: {} at {}{}",
                    instance == 1 ? "" : fmt::format("instance {}: ", instance), objective.text(),
                    duration_text(time), finder == nullptr ? "" : std::string(", by ") + finder);
    worth_telling ? log::info(text) : log::debug(text);
}

void RunReporter::note(std::string_view text) {
    log_start();
    const std::scoped_lock lock(mutex_);
    if (!notes_.contains(text)) log::info(*notes_.emplace(text).first);
}

void RunReporter::progress(const run::Progress& progress) {
    log_start();
    progress_.show(progress);
}

void RunReporter::warn(std::string_view text) { log::warning(text); }
void RunReporter::save_failed(std::string_view text) { log::error(text); }

void RunReporter::add_to_summary(const solver::Conclusion& result) {
    const std::scoped_lock lock(mutex_);
    if (++instances_ == 1) {
        first_verdict_ = verdict(result);
        first_time_ = result.time;
    }
    ++by_status_.at(static_cast<std::size_t>(result.status));
    total_ += result.statistics;
    if (!kernels_.contains(result.kernel)) kernels_.insert(result.kernel);
}

void RunReporter::log_summary() {
    const std::scoped_lock lock(mutex_);
    if (instances_ == 0) return;
    std::string outcome = first_verdict_;
    Seconds time = first_time_;
    if (instances_ > 1) {
        time = Clock::now() - start_;
        outcome = grouped(instances_) + " instances";
        for (std::size_t status = 0; status < by_status_.size(); ++status) {
            if (by_status_.at(status) != 0)
                outcome +=
                    fmt::format(", {} {}", grouped(by_status_.at(status)), status_names.at(status));
        }
    }
    std::set<std::string_view> names;
    for (const std::string& list : kernels_) {
        for (const std::string_view name : fields(list)) names.insert(name);
    }
    std::string kernels;
    for (const std::string_view name : names)
        kernels.append(kernels.empty() ? "" : " and ").append(name);

    log::info(outcome);
    log::info(
        fmt::format("nodes {}, refused {}, cut by bound {}, dominated {}, memo hits {}, memo size "
                    "{}, solutions {}, greatest depth {}",
                    grouped(total_.nodes), grouped(total_.refused), grouped(total_.cut),
                    grouped(total_.dominated), grouped(total_.memo_hits), grouped(total_.memo_size),
                    grouped(total_.solutions.text()), grouped(total_.depth)));
    const double rate = static_cast<double>(total_.nodes) / std::max(time.count(), 1e-9);
    log::info(fmt::format("time {}, nodes a second {}, peak memory {}, threads {}, kernel {}",
                          duration_text(time), grouped(static_cast<std::uint64_t>(rate)),
                          size_text(system::peak_memory()), threads_used(config_), kernels));
}

}  // namespace bt::cli
