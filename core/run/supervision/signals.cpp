#include "run/supervision/signals.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <ctime>
#include <string_view>

#include "host/boundary.hpp"
#include "system/signal_stack.hpp"

namespace bt::run {
namespace {

struct Fault {
    int signal;
    std::string_view name;
};

constexpr std::array faults{
    Fault{SIGSEGV, "SIGSEGV (segmentation fault)"},
    Fault{SIGBUS, "SIGBUS (bus error)"},
    Fault{SIGFPE, "SIGFPE (arithmetic fault)"},
    Fault{SIGILL, "SIGILL (illegal instruction)"},
    Fault{SIGABRT, "SIGABRT (abort)"},
    Fault{SIGTRAP, "SIGTRAP (trap)"},
};

std::atomic<int> first_interrupt = 0;
std::atomic<int> interrupts = 0;
std::atomic<int> crash_signal = 0;  // negative outside a plugin
std::atomic<bool> supervised = false;
std::array<char, 512> plugin_name{};

struct Wakeup {
    sem_t semaphore{};
    Wakeup() noexcept { sem_init(&semaphore, 0, 0); }
} wakeup;

// In pieces, so that a handler can write it without allocating.
std::array<std::string_view, 5> crash_message() {
    std::string_view fault_name;
    for (const Fault& fault : faults) {
        if (fault.signal == std::abs(crash_signal)) fault_name = fault.name;
    }
    if (crash_signal < 0) {
        return {"bt crashed with ", fault_name, "; unless plugin '", plugin_name.data(),
                "' wrote over its memory, this is a fault in bt"};
    }
    return {"plugin '", plugin_name.data(), "' crashed with ", fault_name,
            "; to find where, build it with -g and put 'gdb -ex run -ex backtrace --args' before "
            "this command"};
}

int crash_status() { return crash_signal > 0 ? 3 : 4; }

[[noreturn]] void end_now(int /*signal*/) {
    if (crash_signal == 0) _exit(128 + first_interrupt);
    const auto say = [](std::string_view text) {
        return write(STDERR_FILENO, text.data(), text.size());
    };
    say("error: ");
    for (const std::string_view piece : crash_message()) say(piece);
    say("\n");
    _exit(crash_status());
}

void on_interrupt(int signal) {
    int none = 0;
    first_interrupt.compare_exchange_strong(none, signal);
    if (!supervised) end_now(signal);
    if (++interrupts == 2) alarm(1);
    Supervision::wake();
}

[[maybe_unused]] void on_fault(int signal) {
    int none = 0;
    if (crash_signal.compare_exchange_strong(none,
                                             host::plugin_call.depth != 0 ? signal : -signal)) {
        if (!supervised) end_now(signal);
        alarm(5);  // this thread may hold a lock that the supervisor needs
        Supervision::wake();
    }
    while (true) pause();
}

void handle(int signal, void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK | SA_RESTART;
    sigaction(signal, &action, nullptr);
}

}  // namespace

void install_signal_handlers() {
    static const system::SignalStack stack;
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
    handle(SIGALRM, end_now);
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // their reports say more
    for (const Fault& fault : faults) handle(fault.signal, on_fault);
#endif
}

void name_the_plugin(const std::string& name) {
    plugin_name.at(name.copy(plugin_name.data(), plugin_name.size() - 1)) = '\0';
}

int interrupt_signal() { return first_interrupt; }
bool interrupted_twice() { return interrupts >= 2; }

std::optional<Crash> crash() {
    if (crash_signal == 0) return std::nullopt;
    Crash result{"", crash_status()};
    for (const std::string_view piece : crash_message()) result.message += piece;
    return result;
}

Supervision::Supervision() { supervised = true; }
Supervision::~Supervision() { supervised = false; }

void Supervision::sleep(std::chrono::milliseconds time) {
    const auto until = std::chrono::system_clock::now().time_since_epoch() + time;
    const auto seconds = std::chrono::floor<std::chrono::seconds>(until);
    const timespec deadline{seconds.count(), std::chrono::nanoseconds(until - seconds).count()};
    sem_timedwait(&wakeup.semaphore, &deadline);
}

void Supervision::wake() { sem_post(&wakeup.semaphore); }

}  // namespace bt::run
