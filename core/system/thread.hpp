// The one way in which bt starts a thread.
#pragma once

#include <concepts>
#include <stop_token>
#include <system_error>
#include <thread>
#include <utility>

#include "system/signal_stack.hpp"
#include "system/units.hpp"

namespace bt::system {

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
