#include "cli/commands/cluster_launch.hpp"
#include "cli/commands/command_setup.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/config/config.hpp"
#include "cli/config/config_fingerprint.hpp"
#include "cli/output/json_format.hpp"
#include "cli/output/log.hpp"
#include "cli/output/output.hpp"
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

int finish(const Config& config, const run::Ending& ending, ExitReason exit_reason,
           RunReporter& reporter, Output& output) {
    std::ignore = log::clear_live_line();
    try {
        if (config.json && ending.failed_instance != 0 && !output.would_replace_file()) {
            output.write(error_json(ending.failed_instance, exit_reason.message));
        }
        output.close();
    } catch (...) {
        if (exit_reason.status == exit_status::ended)
            exit_reason = exit_reason_for(std::current_exception());
    }
    if (exit_reason.status == exit_status::ended) reporter.log_summary();
    if (!exit_reason.message.empty()) log::error(exit_reason.message);
    const int signal = run::interrupt_signal();
    return signal != 0 ? exit_status::after_signal(signal) : exit_reason.status;
}

int solve(CommandSetup& setup, Cluster* cluster) {
    const Config& config = setup.config();
    const bool leads = cluster == nullptr || cluster->peers().leads();
    Output output(leads ? config.output_file : std::nullopt);
    if (config.pause) output.pause_after_solutions(config.input == "-");

    system::Cores cores(config.threads);
    system::MemoryBudget memory(config.memory, system::MemoryBudget::Covers::process);
    run::Request request = setup.request(cores, memory, config.limits);
    request.writes_improvements = config.writes_improvements;
    request.one_at_a_time = config.pause || config.trace_steps != 0;
    if (config.checkpoint_file && leads) {
        // A pipe or a device cannot be cut back, so it is treated as standard output is.
        const bool is_stream =
            config.output_file && is_other(std::filesystem::status(*config.output_file));
        request.saving = {
            *config.checkpoint_file,       config.checkpoint_every,
            fingerprint_of(config),        is_stream ? std::nullopt : config.output_file,
            config.json ? "json" : "text", run::hash_of_file(config.plugin_file),
            config.trusts_plugin};
    }
    if (!config.pause) request.progress_every = ProgressLine::interval();
    if (cluster != nullptr) run::spread_over(cluster->peers(), request);

    std::optional<Report> report;
    if (config.report_file && leads) report.emplace(config).prepare(request);
    RunReporter reporter(config, report ? &*report : nullptr);
    const run::Ending ending = run::run_supervised(request, reporter, output);
    const int status =
        finish(config, ending, exit_reason_of_run(ending, cluster), reporter, output);
    if (report && !ending.failure && !ending.abandoned) report->write({});
    if (ending.abandoned || ending.out_of_step) exit_status::end_process(status);
    if (cluster != nullptr) cluster->finish();
    return status;
}

}  // namespace

int solve_command(const Flags& flags) {
    const std::unique_ptr<Cluster> cluster = Cluster::join();
    std::optional<CommandSetup> setup;
    if (!cluster) return solve(setup.emplace(flags, CommandSetup::Role::solving), nullptr);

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
    return solve(*setup, cluster.get());
}

}  // namespace bt::cli
