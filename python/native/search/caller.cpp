#include "python/native/search/caller.hpp"

#include <thread>
#include <utility>

#include "python/native/search/lingering_thread.hpp"
#include "system/units.hpp"

namespace bt::python {
namespace {

using namespace std::chrono_literals;

constexpr auto between_signal_checks = 10ms;
// Waking a thread that sleeps takes longer than a Sudoku or a short callback.
constexpr auto before_sleeping = 100us;

}  // namespace

template <class Change>
void Caller::announce(const Change& change) {
    const std::scoped_lock lock(mutex_);
    change();
    changed_.notify_all();
}

template <class IsReady>
void Caller::wait_briefly(const IsReady& is_ready) {
    for (const auto until = Clock::now() + before_sleeping; Clock::now() < until;) {
        if (is_ready()) return;
        std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, between_signal_checks, is_ready);
}

bool Caller::run_on_worker(Task body, std::optional<std::chrono::milliseconds> patience) {
    has_worker_ = true;
    is_done_ = false;
    Task work = [this, body = std::move(body)] {
        try {
            body();
        } catch (...) {
            thrown_by_body_ = std::current_exception();
        }
        announce([&] { is_done_ = true; });
    };
    // A thread that has used Python must end before Python does.
    std::thread worker;
    if (patience) {
        run_on_lingering_thread(std::move(work));
    } else {
        worker = std::thread(std::move(work));
    }
    for (std::optional<Clock::time_point> deadline;;) {
        {
            const InterpreterUnlock released;
            wait_briefly([&] { return is_done_ || task_ != nullptr; });
            if (is_done_) {
                if (worker.joinable()) worker.join();
                const std::scoped_lock until_the_worker_lets_go(mutex_);
                break;
            }
        }
        if (const Task* task = task_) {
            try {
                attempt(*task);
            } catch (...) {
                thrown_by_task_ = std::current_exception();
            }
            announce([&] { task_ = nullptr; });
        }
        if (PyErr_CheckSignals() != 0) fail(py::error_already_set());
        if (has_failed_ && patience && !deadline) deadline = Clock::now() + *patience;
        if (deadline && Clock::now() >= *deadline) {
            announce([&] { task_ = nullptr; });
            return false;
        }
    }
    has_worker_ = false;
    if (thrown_by_body_) std::rethrow_exception(std::exchange(thrown_by_body_, nullptr));
    return true;
}

bool Caller::call(const Task& task) {
    if (!has_worker_) {
        const InterpreterLock lock;
        attempt(task);
        return !has_failed_;
    }
    const std::scoped_lock turn(one_task_at_a_time_);
    announce([&] { task_ = has_failed_ ? nullptr : &task; });
    while (task_ != nullptr) wait_briefly([&] { return task_ == nullptr; });
    if (thrown_by_task_) std::rethrow_exception(std::exchange(thrown_by_task_, nullptr));
    return !has_failed_;
}

void Caller::attempt(const Task& task) {
    try {
        if (!has_failed_) waiting_at_exit(task);
    } catch (const py::error_already_set& error) {
        fail(error);
    }
}

void Caller::fail(const py::error_already_set& error) {
    stop_.request_stop();
    if (has_failed_.exchange(true)) return;
    error_ = error.value();
    if (error.trace()) PyException_SetTraceback(error_.ptr(), error.trace().ptr());
    is_interrupted_ = error.matches(PyExc_KeyboardInterrupt);
}

}  // namespace bt::python
