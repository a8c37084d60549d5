#include "cli/output/files/blocking_write.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "run/supervision/signals.hpp"
#include "system/units.hpp"

namespace bt::cli {
namespace {

// Repeats a system call that was woken or would block. `call` returns a negative number on failure.
template <class Call>
auto repeat_until_done(const Call& call) {
    for (Clock::time_point patient_at = Clock::now();;) {
        const auto result = call();
        if (result >= 0 || (errno != EINTR && errno != EAGAIN)) return result;
        if (run::interrupt_signal() == 0) patient_at = Clock::now();
        if (Clock::now() - patient_at < std::chrono::seconds(1)) continue;
        errno = ETIMEDOUT;
        return result;
    }
}

}  // namespace

int write_all(int descriptor, std::string_view text) {
    const run::PeriodicWakeup wakeup;
    while (!text.empty()) {
        const ssize_t size = repeat_until_done([&] {
            const ssize_t written = write(descriptor, text.data(), text.size());
            pollfd wanted{.fd = descriptor, .events = POLLOUT, .revents = 0};
            if (written < 0 && errno == EAGAIN) poll(&wanted, 1, 100);
            return written;
        });
        if (size < 0) return errno;
        text.remove_prefix(static_cast<std::size_t>(size));
    }
    return 0;
}

int open_to_write(const char* path, int flags) {
    const run::PeriodicWakeup wakeup;
    return repeat_until_done(
        [&] { return open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666); });
}

}  // namespace bt::cli
