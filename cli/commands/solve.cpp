#include <cstdlib>

#include "cli/commands/commands.hpp"
#include "cli/config.hpp"
#include "cli/exit_status.hpp"
#include "cli/json_format.hpp"
#include "cli/log.hpp"
#include "cli/output.hpp"
#include "cli/run_reporter.hpp"
#include "cli/setup.hpp"
#include "run/supervisor.hpp"

namespace bt::cli {
namespace {

int finish(const Config& config, const run::Ending& ending, RunReporter& reporter, Output& output) {
    Complaint complaint{exit_status::ended, ""};
    if (ending.failure) complaint = complaint_for(ending.failure);
    if (ending.crash) complaint = {ending.crash->exit_status, ending.crash->message};
    try {
        if (config.json && ending.failed_instance != 0 && !output.would_replace_file()) {
            output.write(error_json(ending.failed_instance, complaint.message));
        }
        output.close();
    } catch (...) {
        if (complaint.status == exit_status::ended)
            complaint = complaint_for(std::current_exception());
    }
    if (complaint.status == exit_status::ended) reporter.log_summary();
    if (!complaint.message.empty()) log::error(complaint.message);
    const int signal = run::interrupt_signal();
    return signal != 0 ? exit_status::after_signal(signal) : complaint.status;
}

}  // namespace

int solve_command(const Flags& flags) {
    Setup setup(flags);
    const Config& config = setup.config();
    Output output(config.output_file);
    if (config.pause) output.pause_after_solutions(config.input == "-");

    search::Cores cores(config.threads);
    search::MemoryBudget memory(config.memory);
    const run::Request request{*config.plugin,
                               config.arguments,
                               setup.input(),
                               config.goal,
                               *config.strategy,
                               config.options,
                               {cores, memory, config.limits, {}, config.seed},
                               config.cpu,
                               config.pause};
    RunReporter reporter(config);
    const run::Ending ending = run::run_supervised(request, reporter, output);
    const int status = finish(config, ending, reporter, output);
    if (ending.abandoned) std::_Exit(status);
    return status;
}

}  // namespace bt::cli
