#pragma once

#include <functional>

namespace bt::python {

// Runs the task on another thread, which then stays for a moment in case there is a next one.
// Starting a thread takes longer than a Sudoku, so a loop of small searches should not start many.
// It halves the time to solve a small constraint model, and quarters that of `solve_each`.
// The task must not throw, nor use Python.
void run_on_lingering_thread(std::function<void()> task);

}  // namespace bt::python
