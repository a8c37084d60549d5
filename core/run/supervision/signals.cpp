#include "run/supervision/signals.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <string_view>
#include <thread>
#include <utility>

#include "host/boundary.hpp"
#include "system/thread.hpp"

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

// How terminals, schedulers and resource limits ask a process to end.
constexpr std::array interrupt_signals{SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2};

std::atomic<int> first_interrupt = 0;
std::atomic<int> terminal_interrupt = 0;
std::atomic<int> interrupts = 0;
std::atomic<int> crash_signal = 0;  // negative outside a plugin
std::atomic<int> supervisions = 0;
std::array<char, 512> plugin_name{};
std::atomic<const Crash*> reason_to_abandon = nullptr;
std::atomic<const host::WhereaboutsQuery*> stuck_whereabouts = nullptr;

// Not `alarm`, whose signal is the user's to send.
std::optional<timer_t> last_resort_timer;

void end_within(std::time_t seconds) {
    const itimerspec when{.it_interval = {}, .it_value = {seconds, 0}};
    if (last_resort_timer) timer_settime(*last_resort_timer, 0, &when, nullptr);
}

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
    return {"plugin '", plugin_name.data(), "' crashed with ", fault_name, debugger_advice};
}

int crash_status() { return crash_signal > 0 ? 3 : 4; }

void on_interrupt(int signal, siginfo_t* sender, void* /*context*/) {
    const int saved_errno = errno;
    int none = 0;
    const bool is_first = first_interrupt.compare_exchange_strong(none, signal);
    if ((signal == SIGINT || signal == SIGHUP) && sender->si_code == SI_KERNEL)
        terminal_interrupt = signal;
    if (supervisions == 0) end_now(signal);
    // The others may repeat by themselves, as SIGXCPU does each second, and are no sign of haste.
    if ((is_first || signal == SIGINT || signal == SIGTERM) && ++interrupts == 2) end_within(1);
    Supervision::wake();
    errno = saved_errno;
}

void tell_whereabouts(int /*signal*/) {
    const host::WhereaboutsQuery* none = nullptr;
    if (host::plugin_call.depth != 0)
        stuck_whereabouts.compare_exchange_strong(none, host::WhereaboutsScope::current());
}

[[maybe_unused]] void on_fault(int signal) {
    int none = 0;
    if (crash_signal.compare_exchange_strong(none,
                                             host::plugin_call.depth != 0 ? signal : -signal)) {
        if (supervisions == 0) end_now(signal);
        tell_whereabouts(signal);
        end_within(5);  // this thread may hold a lock that the supervisor needs
        Supervision::wake();
    }
    while (true) pause();
}

void handle(int signal, void (*handler)(int), int flags = SA_RESTART) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK | flags;
    sigaction(signal, &action, nullptr);
}

void handle_interrupt(int signal) {
    struct sigaction action{};
    action.sa_sigaction = on_interrupt;
    action.sa_flags = SA_ONSTACK | SA_RESTART | SA_SIGINFO;
    sigaction(signal, &action, nullptr);
}

sigset_t ignored_interrupts() {
    sigset_t ignored;
    sigemptyset(&ignored);
    for (const int signal : interrupt_signals) {
        struct sigaction action{};
        if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN)
            sigaddset(&ignored, signal);
    }
    return ignored;
}

// It signals the given thread, or with 0 the process.
std::optional<timer_t> make_timer(int signal, pid_t thread) {
    sigevent event{};
    event.sigev_notify = thread == 0 ? SIGEV_SIGNAL : SIGEV_THREAD_ID;
    event.sigev_signo = signal;
    event._sigev_un._tid = thread;  // glibc has no public name for it
    timer_t timer{};
    return timer_create(CLOCK_MONOTONIC, &event, &timer) == 0 ? std::optional(timer) : std::nullopt;
}

// Debuggers pass it on in silence, and without a handler it does nothing.
constexpr int wakeup_signal = SIGURG;

}  // namespace

void end_now(int signal) {
    if (crash_signal == 0) {
        die_if_interrupted_from_terminal();
        _exit(128 + (first_interrupt != 0 ? first_interrupt.load() : signal));
    }
    const auto say = [](std::string_view text) {
        return write(STDERR_FILENO, text.data(), text.size());
    };
    say("error: ");
    for (const std::string_view piece : crash_message()) say(piece);
    say("\n");
    _exit(crash_status());
}

void install_signal_handlers() {
    static const system::SignalStack stack;
    static const sigset_t ignored = ignored_interrupts();
    if (!last_resort_timer) last_resort_timer = make_timer(SIGRTMIN, 0);
    handle(SIGRTMIN, end_now);
    for (const int signal : interrupt_signals)
        sigismember(&ignored, signal) == 1 ? handle(signal, SIG_IGN) : handle_interrupt(signal);
    handle(wakeup_signal, [](int /*signal*/) {}, 0);
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // their reports say more
    for (const Fault& fault : faults) handle(fault.signal, on_fault);
#endif
}

void end_quietly_at_a_crash() {
    for (const Fault& fault : faults) handle(fault.signal, _exit);
}

void name_the_plugin(const std::string& name) {
    plugin_name.at(name.copy(plugin_name.data(), plugin_name.size() - 1)) = '\0';
}

int interrupt_signal() { return first_interrupt; }
bool interrupted_twice() { return interrupts >= 2; }

std::optional<Crash> crash() {
    if (const Crash* reason = reason_to_abandon) return *reason;
    if (crash_signal == 0) return std::nullopt;
    Crash result{"", crash_status()};
    for (const std::string_view piece : crash_message()) {
        if (piece != debugger_advice) result.message += piece;
    }
    return result;
}

const host::WhereaboutsQuery* whereabouts_of_stuck_thread() {
    if (crash()) return stuck_whereabouts;
    handle(SIGRTMIN + 1, tell_whereabouts);
    std::error_code error;
    for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", error))
        tgkill(getpid(), std::stoi(thread.path().filename()), SIGRTMIN + 1);
    for (int waits = 0; waits < 50 && stuck_whereabouts == nullptr; ++waits)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return stuck_whereabouts;
}

void abandon_run(Crash reason) {
    reason_to_abandon = new Crash(std::move(reason));  // read until the process ends
    Supervision::wake();
}

void die_if_interrupted_from_terminal() {
    const int signal = terminal_interrupt;
    if (signal == 0) return;
    handle(signal, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);  // it is blocked inside its own handler
    std::ignore = raise(signal);
}

PeriodicWakeup::PeriodicWakeup() : timer_(make_timer(wakeup_signal, gettid())) {
    constexpr timespec period{0, 100'000'000};
    const itimerspec when{.it_interval = period, .it_value = period};
    if (timer_) timer_settime(*timer_, 0, &when, nullptr);
}

PeriodicWakeup::~PeriodicWakeup() {
    if (timer_) timer_delete(*timer_);
}

Supervision::Supervision() { ++supervisions; }
Supervision::~Supervision() { --supervisions; }

void Supervision::sleep(std::chrono::milliseconds time) {
    const auto until = std::chrono::system_clock::now().time_since_epoch() + time;
    const auto seconds = std::chrono::floor<std::chrono::seconds>(until);
    const timespec deadline{seconds.count(), std::chrono::nanoseconds(until - seconds).count()};
    sem_timedwait(&wakeup.semaphore, &deadline);
}

void Supervision::wake() { sem_post(&wakeup.semaphore); }

}  // namespace bt::run
