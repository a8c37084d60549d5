#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>

#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "run/supervision/signals.hpp"

namespace bt::cli {
namespace {

void prepare_process() {
    // A closed standard stream must not give its number to a file. Read-only, so writes still fail.
    for (int descriptor = 0; descriptor <= STDERR_FILENO; ++descriptor) {
        if (fcntl(descriptor, F_GETFD) < 0) std::ignore = open("/dev/null", O_RDONLY);
    }
    // Left to itself, glibc raises this and then keeps freed tables resident, past the budget.
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
    run::install_signal_handlers();
}

}  // namespace

int run_process(int argc, char** argv, int (*program)(const std::vector<std::string>& arguments)) {
    int status = exit_status::ended;
    try {
        prepare_process();
        status = program({argv + std::min(argc, 1), argv + argc});
    } catch (...) {
        status = log_reason(exit_reason_for(std::current_exception()));
    }
    run::die_if_interrupted_from_terminal();
    return status;
}

}  // namespace bt::cli
