// The interpreter's lock, and its end.
#pragma once

#include <Python.h>
#include <cxxabi.h>
#include <unistd.h>

namespace bt::python {

// Once Python has begun to exit, it ends any other thread that asks for its lock, by unwinding the
// stack. That would run destructors without the lock, and abort at a `noexcept`. So the thread
// waits here instead, until the process ends.
template <class Body>
decltype(auto) waiting_at_exit(const Body& body) {
    try {
        return body();
    } catch (const abi::__forced_unwind&) {
        while (true) pause();
    }
}

// Holds the interpreter lock, on any thread.
class InterpreterLock {
public:
    InterpreterLock();
    InterpreterLock(const InterpreterLock&) = delete;
    InterpreterLock& operator=(const InterpreterLock&) = delete;
    ~InterpreterLock() { PyGILState_Release(state_); }

private:
    PyGILState_STATE state_;
};

// Lets go of it, on a thread that holds it.
class InterpreterUnlock {
public:
    InterpreterUnlock() : thread_(PyEval_SaveThread()) {}
    InterpreterUnlock(const InterpreterUnlock&) = delete;
    InterpreterUnlock& operator=(const InterpreterUnlock&) = delete;
    ~InterpreterUnlock() {
        waiting_at_exit([&] { PyEval_RestoreThread(thread_); });
    }

private:
    PyThreadState* thread_;
};

}  // namespace bt::python
