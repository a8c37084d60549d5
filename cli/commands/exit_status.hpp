#pragma once

#include <exception>
#include <string>

namespace bt::run {
struct Ending;
}

namespace bt::cli {

namespace exit_status {
constexpr int ended = 0;
constexpr int fault_found = 1;
constexpr int bad_usage = 2;
constexpr int plugin_failed = 3;
constexpr int bt_failed = 4;
constexpr int after_signal(int signal) { return 128 + signal; }

// Without unwinding, for other threads may be stuck.
[[noreturn]] void end_process(int status);
}  // namespace exit_status

struct ExitReason {
    int status;
    std::string message;  // empty when the run should end quietly
};

ExitReason exit_reason_for(const std::exception_ptr& failure);
ExitReason exit_reason_for(const run::Ending& ending);

}  // namespace bt::cli
