#include <fmt/format.h>

#include "cli/commands/checkpoint_folder.hpp"
#include "cli/commands/cluster_launch.hpp"
#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/config/config.hpp"
#include "cli/config/config_fingerprint.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/config/units.hpp"
#include "cli/output/files/output.hpp"
#include "cli/output/formats/json_format.hpp"
#include "cli/output/formats/table_format.hpp"
#include "cli/output/logging/log.hpp"
#include "cli/output/run_reporter.hpp"
#include "cli/report/report.hpp"
#include "run/cluster/cluster_batch.hpp"
#include "run/supervision/supervisor.hpp"

namespace bt::cli {
namespace {

ExitReason exit_reason_of_run(const run::Ending& ending, Cluster* cluster) {
    // A search that waits for a dead rank looks just like one that is stuck in the plugin.
    if (cluster != nullptr && ending.abandoned && !ending.crash) {
        if (const std::optional<ExitReason> lost = cluster->lost_rank()) return *lost;
    }
    return exit_reason_for(ending);
}

// A run with its cores and memory. Threads that are stuck in a plugin go on using these.
struct PreparedRun {
    PreparedRun(CommandSetup& setup, RunReporter& reporter, std::optional<Report>& report)
        : cores(setup.config().threads),
          memory(setup.config().memory, system::MemoryBudget::Covers::process),
          request(setup.request(cores, memory, setup.config().limits)) {
        const Config& config = setup.config();
        request.writes_improvements = config.writes_improvements;
        if (config.json) request.words = host::Replay::Words::likely;
        request.one_at_a_time = config.pause || config.trace_steps != 0;
        if (!config.pause) request.progress_every = ProgressLine::interval();
        reporter.begin_run();
        if (!report) return;
        report->begin_run();
        report->prepare(request, label_of(request.strategy, request.options));
    }

    system::Cores cores;
    system::MemoryBudget memory;
    run::Request request;
};

run::Saving saving_for(const Config& config, std::filesystem::path file) {
    // A pipe or a device cannot be cut back, so it is treated as standard output is.
    const bool is_stream =
        config.output_file && is_other(std::filesystem::status(*config.output_file));
    return {std::move(file),
            config.checkpoint_every,
            fingerprint_of(config),
            is_stream ? std::nullopt : config.output_file,
            config.json  ? "json"
            : config.csv ? "csv"
                         : "text",
            run::hash_of_file(config.plugin_file),
            config.trusts_plugin,
            is_shipped(config.plugin_file)};
}

int finish(const Config& config, const run::Ending& ending, ExitReason exit_reason,
           RunReporter& reporter, Output& output) {
    std::ignore = log::clear_live_line();
    try {
        if (config.json && ending.failed_instance != 0)
            output.write_beside_results(
                error_json(config, ending.failed_instance, exit_reason.message));
        output.close();
    } catch (...) {
        if (exit_reason.status == exit_status::ended)
            exit_reason = exit_reason_for(std::current_exception());
    }
    if (exit_reason.status == exit_status::ended) reporter.log_summary();
    if (!exit_reason.message.empty()) log::error(exit_reason.message);
    return exit_status::unless_interrupted(exit_reason.status);
}

int solve_one(CommandSetup& setup, Cluster* cluster) {
    const Config& config = setup.config();
    const bool leads = cluster == nullptr || cluster->peers().leads();
    Output output(leads ? config.output_file : std::nullopt);
    if (config.pause) output.pause_after_solutions(config.input == "-");
    std::optional<run::Saving> saving;
    if (config.checkpoint_file && leads) saving = saving_for(config, *config.checkpoint_file);
    std::optional<Report> report;
    if (config.report_file && leads) report.emplace(config, setup.plan());
    RunReporter reporter(config, report ? &*report : nullptr);

    PreparedRun prepared(setup, reporter, report);
    prepared.request.saving = std::move(saving);
    if (cluster != nullptr) run::spread_over(cluster->peers(), prepared.request);
    const run::Ending ending = run::run_supervised(prepared.request, reporter, output);
    const int status =
        finish(config, ending, exit_reason_of_run(ending, cluster), reporter, output);
    if (report && !ending.failure && !ending.abandoned) report->write({});
    if (ending.abandoned || ending.out_of_step) exit_status::end_process(status);
    if (cluster != nullptr) cluster->finish();
    return status;
}

// The runs of several inputs or a sweep, one after another, with one output and one summary.
class ManyRuns {
public:
    explicit ManyRuns(CommandSetup& setup) : setup_(setup), config_(setup.config()) {
        if (config_.pause) output_.pause_after_solutions(setup.inputs().has_standard_input());
        if (config_.csv) output_.write_beside_results(csv_heading(config_));
        if (config_.checkpoint_file) checkpoints_.emplace(setup);
    }

    int solve_all() {
        const run::Supervision also_between_runs;
        int status = exit_status::ended;
        try {
            status = setup_.for_each_run(output_, [this] { return solve_selected(); });
        } catch (...) {
            return end_for(std::current_exception());
        }
        if (checkpoints_ && run::interrupt_signal() == 0) checkpoints_->end_round();
        status = close(status);
        if (report_) report_->write({.failures = setup_.failures()});
        return status;
    }

private:
    int solve_selected() {
        std::optional<run::Saving> saving;
        if (checkpoints_) checkpoints_->begin_run(saving.emplace(saving_for(config_, {})));
        PreparedRun prepared(setup_, reporter_, report_);
        prepared.request.saving = std::move(saving);
        prepared.memory.reclaim();
        system::forget_peak_memory();
        const run::Ending ending = run::run_supervised(prepared.request, reporter_, output_);
        if (ending.abandoned) end_process(ending);
        if (!ending.failure) return exit_status::ended;
        if (output_.has_failed()) std::rethrow_exception(ending.failure);
        return setup_.report_failure(output_, exit_reason_for(ending), ending.failed_instance);
    }

    [[noreturn]] void end_process(const run::Ending& ending) {
        int status = exit_status::plugin_failed;
        try {
            status =
                setup_.report_failure(output_, exit_reason_for(ending), ending.failed_instance);
        } catch (...) {
            status = end_for(std::current_exception());
        }
        setup_.log_runs_left();
        exit_status::end_process(close(status));
    }

    int close(int status) {
        std::ignore = log::clear_live_line();
        try {
            output_.write_result(0, reporter_.closing_text());
            output_.close();
        } catch (...) {
            return end_for(std::current_exception());
        }
        reporter_.log_summary();
        if (const std::size_t failed = setup_.failures().size(); failed != 0)
            log::warning(fmt::format("{} of the {} runs failed; see the errors above",
                                     grouped(failed), grouped(setup_.run_count())));
        return exit_status::unless_interrupted(status);
    }

    static int end_for(const std::exception_ptr& failure) {
        const ExitReason reason = exit_reason_for(failure);
        if (!reason.message.empty()) log::error(reason.message);
        return exit_status::unless_interrupted(reason.status);
    }

    CommandSetup& setup_;
    const Config& config_;
    Output output_{config_.output_file};
    std::optional<Report> report_ =
        config_.report_file ? std::make_optional<Report>(config_, setup_.plan()) : std::nullopt;
    RunReporter reporter_{config_, report_ ? &*report_ : nullptr};
    std::optional<CheckpointFolder> checkpoints_;
};

}  // namespace

int solve_command(const Flags& flags) {
    const std::unique_ptr<Cluster> cluster = Cluster::join();
    std::optional<CommandSetup> setup;
    if (!cluster) {
        setup.emplace(flags, CommandSetup::Role::solving);
        return setup->config().is_one_of_many() ? ManyRuns(*setup).solve_all()
                                                : solve_one(*setup, nullptr);
    }

    std::exception_ptr failure;
    try {
        setup.emplace(flags, cluster->peers().leads() ? CommandSetup::Role::solving
                                                      : CommandSetup::Role::helper);
        setup->config().ranks = cluster->peers().size();
    } catch (...) {
        failure = std::current_exception();
    }
    // The leader's status is the job's: a rank that failed first would cut its message short.
    if (!cluster->agree(setup ? &setup->config() : nullptr, failure)) return exit_status::ended;
    return solve_one(*setup, cluster.get());
}

}  // namespace bt::cli
