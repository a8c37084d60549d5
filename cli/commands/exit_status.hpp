#pragma once

#include <algorithm>
#include <exception>
#include <stdexcept>
#include <string>
#include <utility>

namespace bt::cli {

namespace exit_status {
constexpr int ended = 0;
constexpr int fault_found = 1;
constexpr int bad_usage = 2;
constexpr int plugin_failed = 3;
constexpr int bt_failed = 4;
constexpr int inconclusive = 5;
constexpr int after_signal(int signal) { return 128 + signal; }

// The status of several runs together: any fault outranks a check that was inconclusive.
constexpr int worse_of(int a, int b) {
    if (a == ended || b == ended) return a + b;
    return a == inconclusive ? b : b == inconclusive ? a : std::max(a, b);
}

// This status, or that of the signal if one has come.
int unless_interrupted(int status);

// Without unwinding, for other threads may be stuck.
[[noreturn]] void end_process(int status);
}  // namespace exit_status

struct ExitReason {
    int status;
    std::string message;   // empty when the run should end quietly
    std::string replay{};  // a command that shows the fault in a debugger
};

// For a failure whose reason is worked out already.
struct ExplainedFailure : std::runtime_error {
    explicit ExplainedFailure(ExitReason its)
        : runtime_error(its.message), reason(std::move(its)) {}
    ExitReason reason;
};

ExitReason exit_reason_for(const std::exception_ptr& failure);

// Logs the message, if there is one, and returns the status.
int log_reason(const ExitReason& reason);

}  // namespace bt::cli
