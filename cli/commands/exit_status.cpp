#include "cli/commands/exit_status.hpp"

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <new>

#include "cli/output/files/output.hpp"
#include "cli/output/logging/log.hpp"
#include "host/failure.hpp"
#include "run/supervision/signals.hpp"

namespace bt::cli {

int exit_status::unless_interrupted(int status) {
    const int signal = run::interrupt_signal();
    return signal != 0 ? after_signal(signal) : status;
}

void exit_status::end_process(int status) {
    run::die_if_interrupted_from_terminal();
    std::_Exit(status);
}

ExitReason exit_reason_for(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const ReaderGone&) {
        return {exit_status::after_signal(SIGPIPE), ""};
    } catch (const ExplainedFailure& error) {
        return error.reason;
    } catch (const host::UserFailure& error) {
        return {exit_status::bad_usage, error.what()};
    } catch (const std::filesystem::filesystem_error& error) {
        return {exit_status::bad_usage, error.path1().string() + ": " + error.code().message()};
    } catch (const host::PluginFailure& error) {
        return {exit_status::plugin_failed, error.what()};
    } catch (const std::bad_alloc&) {
        return {exit_status::bad_usage,
                "out of memory outside the search; the instance is too large for this process"};
    } catch (const std::exception& error) {
        return {exit_status::bt_failed, std::string("a fault in bt: ") + error.what()};
    }
}

int log_reason(const ExitReason& reason) {
    if (!reason.message.empty()) log::error(reason.message);
    if (reason.replay.empty()) return reason.status;
    log::plain_line("To see it in a debugger, build the plugin with -O0 -g and run:");
    log::plain_line("  " + reason.replay);
    return reason.status;
}

}  // namespace bt::cli
