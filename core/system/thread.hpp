// The one way in which bt starts a thread.
#pragma once

#include <array>
#include <concepts>
#include <csignal>
#include <memory>
#include <new>
#include <stop_token>
#include <system_error>
#include <thread>
#include <utility>

#include "system/units.hpp"

namespace bt::system {

// Room for a crash handler to run in, on a thread whose own stack a plugin has overflowed.
class SignalStack {
public:
    SignalStack() : memory_(new(std::nothrow) Memory) {
        if (!memory_) return;
        const stack_t ours{.ss_sp = memory_->data(), .ss_flags = 0, .ss_size = memory_->size()};
        sigaltstack(&ours, &previous_);
    }
    SignalStack(const SignalStack&) = delete;
    SignalStack& operator=(const SignalStack&) = delete;
    ~SignalStack() {
        if (memory_) sigaltstack(&previous_, nullptr);
    }

private:
    using Memory = std::array<char, 65536>;

    std::unique_ptr<Memory> memory_;
    stack_t previous_{};
};

// Runs a task, which may take a stop token, with room for a crash handler. When the system gives
// no more threads, the result is not joinable and the task has not run.
template <class Task>
std::jthread start_thread(Task task) {
    try {
        return std::jthread([task = std::move(task)](const std::stop_token& stop) {
            const SignalStack stack;
            if constexpr (std::invocable<const Task&, const std::stop_token&>) {
                task(stop);
            } else {
                task();
            }
        });
    } catch (const std::system_error&) {
        return {};
    }
}

// False when a stop was requested first.
bool sleep_until(Clock::time_point time, const std::stop_token& stop);

}  // namespace bt::system
