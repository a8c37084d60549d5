#include "python/native/interpreter.hpp"

#include <optional>

namespace bt::python {
namespace {

// Without this, Python would make and free its record of a native thread for each member called.
class LastingThreadState {
public:
    LastingThreadState() : state_(waiting_at_exit(PyGILState_Ensure)) { unlocked_.emplace(); }
    LastingThreadState(const LastingThreadState&) = delete;
    LastingThreadState& operator=(const LastingThreadState&) = delete;
    ~LastingThreadState() {
        unlocked_.reset();
        PyGILState_Release(state_);
    }

private:
    PyGILState_STATE state_;
    std::optional<InterpreterUnlock> unlocked_;
};

PyGILState_STATE take_interpreter_lock() {
    if (PyGILState_GetThisThreadState() == nullptr) {
        // At its end Python forgets every thread, and can make no record of one.
        while (Py_IsInitialized() == 0) pause();
        thread_local const LastingThreadState kept;
    }
    return waiting_at_exit(PyGILState_Ensure);
}

}  // namespace

InterpreterLock::InterpreterLock() : state_(take_interpreter_lock()) {}

}  // namespace bt::python
