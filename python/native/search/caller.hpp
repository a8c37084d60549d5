// The Python thread that asked for a search. Python runs signal handlers only there, so a native
// search goes on a worker while that thread waits, looks for Ctrl-C, and runs the callbacks.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>

#include "python/native/interpreter.hpp"
#include "python/native/objects.hpp"

namespace bt::python {

class Caller {
public:
    using Task = std::function<void()>;

    // After an error, it waits this long for the body to return. If it has not, the result is
    // false, and the body goes on: this object and all that the body uses must then be left alive.
    // A body that runs Python code, other than through `call`, must be given no such limit.
    [[nodiscard]] bool run_on_worker(Task body, std::optional<std::chrono::milliseconds> patience);

    // Runs Python code for the search, from any of its threads. False once there is an error.
    bool call(const Task& task);

    // These need the interpreter lock. The first error stops the search, and is kept.
    void fail(const py::error_already_set& error);
    // It is not kept, for its traceback leads back here, in a cycle that Python cannot collect.
    py::object take_error() { return error_ ? std::exchange(error_, {}) : py::none(); }
    // The error is Ctrl-C, so the result is still wanted.
    bool is_interrupted() const { return is_interrupted_; }

    bool has_failed() const { return has_failed_; }
    std::stop_source& stop() { return stop_; }

private:
    void attempt(const Task& task);
    template <class Change>
    void announce(const Change& change);
    template <class IsReady>
    void wait_briefly(const IsReady& is_ready);

    std::stop_source stop_;
    py::object error_;
    std::atomic<bool> has_failed_ = false;
    bool is_interrupted_ = false;

    bool has_worker_ = false;
    std::mutex one_task_at_a_time_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<const Task*> task_ = nullptr;
    std::atomic<bool> is_done_ = false;
    std::exception_ptr thrown_by_task_;
    std::exception_ptr thrown_by_body_;
};

}  // namespace bt::python
