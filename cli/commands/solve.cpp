#include <fmt/format.h>

#include "cli/commands/checkpoint_folder.hpp"
#include "cli/commands/cluster_launch.hpp"
#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/config/config.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/config/units.hpp"
#include "cli/output/formats/json_format.hpp"
#include "cli/output/formats/table_format.hpp"
#include "cli/output/logging/log.hpp"
#include "cli/output/run_reporter.hpp"
#include "cli/report/report.hpp"
#include "run/cluster/cluster_batch.hpp"
#include "run/supervision/supervisor.hpp"

namespace bt::cli {
namespace {

run::Saving saving_for(const Config& config) {
    // A pipe or a device cannot be cut back, so it is treated as standard output is.
    const bool is_stream =
        config.output_file && is_other(std::filesystem::status(*config.output_file));
    return {*config.checkpoint_file,
            config.checkpoint_every,
            fingerprint_of(config),
            is_stream ? std::nullopt : config.output_file,
            config.json  ? "json"
            : config.csv ? "csv"
                         : "text",
            run::Digest(config.plugin_file).hash(),
            config.trusts_plugin,
            is_shipped(config.plugin_file)};
}

// A command's runs, one after another, with one output and one summary.
class Solving {
public:
    // The cluster may be null.
    Solving(CommandSetup& setup, Cluster* cluster) : setup_(setup), cluster_(cluster) {
        if (config_.pause) output_.pause_after_solutions(setup.inputs().has_standard_input());
        if (config_.report_file && leads()) report_.emplace(config_, setup.plan());
    }

    int solve_one() {
        const run::Ending ending = search();
        std::ignore = log::clear_live_line();
        ExitReason reason = setup_.reason_for(ending);
        // A search that waits for a dead rank looks just like one that is stuck in the plugin.
        if (cluster_ != nullptr && ending.abandoned && !ending.crash)
            reason = cluster_->lost_rank().value_or(reason);
        try {
            if (config_.json && ending.failed_instance != 0)
                output_.write_beside_results(
                    error_json(config_, ending.failed_instance, reason.message));
            output_.close();
        } catch (...) {
            if (reason.status == exit_status::ended)
                reason = exit_reason_for(std::current_exception());
        }
        if (reason.status == exit_status::ended) reporter_.log_summary();
        const int status = exit_status::unless_interrupted(log_reason(reason));
        if (report_ && !ending.crash)
            report_->write({.failures = ending.failure ? std::vector{reason.message}
                                                       : std::vector<std::string>{},
                            .is_abandoned = ending.abandoned});
        if (ending.abandoned || ending.out_of_step) exit_status::end_process(status);
        if (cluster_ != nullptr) cluster_->finish();
        return status;
    }

    // Of several inputs or a sweep.
    int solve_many() {
        if (config_.csv) output_.write_beside_results(csv_heading(config_));
        if (config_.checkpoint_file) checkpoints_.emplace(setup_);
        const run::Supervision also_between_runs;
        int status = exit_status::ended;
        bool has_run_all = false;
        try {
            status = setup_.for_each_run([this] { return solve_selected(); });
            has_run_all = true;
            if (checkpoints_ && run::interrupt_signal() == 0) checkpoints_->end_round();
            close_many();
        } catch (...) {
            status = log_reason(exit_reason_for(std::current_exception()));
        }
        if (report_ && has_run_all) report_->write({.failures = setup_.failures()});
        return exit_status::unless_interrupted(status);
    }

private:
    bool leads() const { return cluster_ == nullptr || cluster_->peers().leads(); }

    run::Ending search() {
        run::Request& request = setup_.new_request(config_.limits);
        if (config_.checkpoint_file && leads()) request.saving = saving_for(config_);
        if (checkpoints_) checkpoints_->begin_run(*request.saving);
        request.writes_improvements = config_.writes_improvements;
        if (config_.json) request.words = host::Replay::Words::likely;
        request.one_at_a_time = config_.pause || config_.trace_steps != 0;
        if (!config_.pause) request.progress_every = ProgressLine::interval();
        reporter_.begin_run();
        if (report_) {
            report_->begin_run();
            report_->prepare(request, label_of(request.strategy, request.options));
        }
        if (cluster_ != nullptr) run::spread_over(cluster_->peers(), request);
        return run::run_supervised(request, reporter_, output_);
    }

    int solve_selected() {
        const run::Ending ending = search();
        if (ending.abandoned)
            setup_.end_process(ending, [&] {
                close_many();
                if (report_ && !ending.crash)
                    report_->write({.failures = setup_.failures(), .is_abandoned = true});
            });
        if (!ending.failure) return exit_status::ended;
        if (output_.has_failed()) std::rethrow_exception(ending.failure);
        return setup_.report_failure(setup_.reason_for(ending), ending.failed_instance);
    }

    void close_many() {
        std::ignore = log::clear_live_line();
        output_.write_result(0, reporter_.closing_text());
        output_.close();
        reporter_.log_summary();
        if (const std::size_t failed = setup_.failures().size(); failed != 0)
            log::warning(fmt::format("{} of the {} runs failed; see the errors above",
                                     grouped(failed), grouped(setup_.run_count())));
    }

    CommandSetup& setup_;
    Cluster* cluster_;
    const Config& config_ = setup_.config();
    Output& output_ = setup_.output();
    std::optional<Report> report_;
    RunReporter reporter_{config_};
    std::optional<CheckpointFolder> checkpoints_;
};

}  // namespace

int solve_command(const Flags& flags) {
    const std::unique_ptr<Cluster> cluster = Cluster::join();
    std::optional<CommandSetup> setup;
    if (!cluster) {
        setup.emplace(flags, CommandSetup::Role::solving);
        Solving solving(*setup, nullptr);
        return setup->config().is_one_of_many() ? solving.solve_many() : solving.solve_one();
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
    return Solving(*setup, cluster.get()).solve_one();
}

}  // namespace bt::cli
