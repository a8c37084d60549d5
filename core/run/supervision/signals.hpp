// Interrupts and crashes. While a batch is supervised its supervisor deals with them, so that what
// has been found is still printed. Otherwise, or if that takes too long, the handlers end the
// process.
#pragma once

#include <chrono>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

#include "host/model/whereabouts.hpp"

namespace bt::run {

// An interrupt that was ignored at the first call stays ignored. Call it again after starting a
// library that may have put in handlers of its own.
void install_signal_handlers();

// As this interrupt does outside a supervision; after a crash, with its message.
[[noreturn]] void end_now(int signal);

// In a forked copy of the process: a crash ends it at once, and says nothing.
void end_quietly_at_a_crash();

// Who is named when a plugin crashes. Call it while there is one thread.
void name_the_plugin(const std::string& name);

// For the end of a crash's message, where nothing more is known.
inline constexpr std::string_view debugger_advice =
    "; to find where, build it with -g and put 'gdb -ex run -ex backtrace --args' before this "
    "command";

struct Crash {
    std::string message;
    int exit_status;
};

int interrupt_signal();  // 0 until there is one
bool interrupted_twice();
std::optional<Crash> crash();

// Of the thread that crashed, or else of one that is inside a plugin just now. Null if there is
// none, or it is in no search.
const host::WhereaboutsQuery* whereabouts_of_stuck_thread();

// Has a supervised run end as it does at a crash, with what it has found. Call it at most once.
void abandon_run(Crash reason);

// A shell ends its loop or script only if the command died by the terminal's signal. This returns
// if no interrupt came from the terminal.
void die_if_interrupted_from_terminal();

// While this exists, a system call that blocks this thread fails with EINTR ten times a second, so
// that the caller can look for an interrupt.
class PeriodicWakeup {
public:
    PeriodicWakeup();
    PeriodicWakeup(const PeriodicWakeup&) = delete;
    PeriodicWakeup& operator=(const PeriodicWakeup&) = delete;
    ~PeriodicWakeup();

private:
    std::optional<timer_t> timer_;
};

// A thread that crashes while this exists is parked, and the process lives on.
class Supervision {
public:
    Supervision();
    Supervision(const Supervision&) = delete;
    Supervision& operator=(const Supervision&) = delete;
    ~Supervision();

    // Returns early at a signal, a crash or `wake`.
    static void sleep(std::chrono::milliseconds time);
    static void wake();
};

}  // namespace bt::run
