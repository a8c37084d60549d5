// Interrupts and crashes. While a batch is supervised its supervisor deals with them, so that what
// has been found is still printed. Otherwise, or if that takes too long, the handlers end the
// process.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace bt::run {

void install_signal_handlers();

// Who is named when a plugin crashes. Call it while there is one thread.
void name_the_plugin(const std::string& name);

struct Crash {
    std::string message;
    int exit_status;
};

int interrupt_signal();  // 0 until there is one
bool interrupted_twice();
std::optional<Crash> crash();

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
