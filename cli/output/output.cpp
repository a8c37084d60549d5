#include "cli/output/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "cli/config/settings.hpp"
#include "cli/output/log.hpp"
#include "run/supervision/signals.hpp"

namespace bt::cli {

Output::~Output() {
    if (file_ && descriptor_ >= 0) ::close(descriptor_);
    if (keyboard_ >= 0) ::close(keyboard_);
}

void Output::pause_after_solutions(bool input_is_standard) {
    keyboard_ = input_is_standard ? open("/dev/tty", O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    if (keyboard_ < 0)
        refuse("--pause", "there is no terminal to read Enter from; give the input as a file");
}

void Output::fail() {
    failed_ = true;
    if (errno == EPIPE) throw ReaderGone{};
    refuse(file_ ? file_->string() : "standard output",
           std::string("cannot write the results: ") + std::strerror(errno));
}

void Output::write(std::string_view text) {
    constexpr std::size_t buffer_size = 1 << 16;
    written_ |= !text.empty();
    buffer_ += text;
    if (buffer_.size() >= buffer_size) flush();
}

void Output::open_file() {
    descriptor_ =
        file_ ? open(file_->c_str(),
                     O_WRONLY | O_CREAT | O_CLOEXEC | (kept_ == 0 ? O_TRUNC : O_APPEND), 0666)
              : STDOUT_FILENO;
    if (descriptor_ < 0 || (kept_ != 0 && ftruncate(descriptor_, static_cast<off_t>(kept_)) != 0))
        fail();
}

bool Output::flush_for_save() {
    try {
        flush();
    } catch (...) {
        unreported_ = std::current_exception();
    }
    return !failed_;
}

void Output::sync() {
    // A pipe or a terminal cannot be synced, and has no need of it.
    if (descriptor_ >= 0 && fdatasync(descriptor_) != 0 && errno != EINVAL && errno != EROFS)
        throw std::system_error(errno, std::generic_category(),
                                "the results did not reach the disk");
}

void Output::flush() {
    if (unreported_) std::rethrow_exception(std::exchange(unreported_, nullptr));
    if (failed_) buffer_.clear();
    if (buffer_.empty()) return;
    if (descriptor_ < 0) open_file();
    std::unique_lock<std::mutex> terminal;
    if (log::has_live_line() && isatty(descriptor_) != 0) terminal = log::clear_live_line();
    for (std::string_view rest = buffer_; !rest.empty();) {
        const ssize_t size = ::write(descriptor_, rest.data(), rest.size());
        if (size >= 0) {
            rest.remove_prefix(static_cast<std::size_t>(size));
        } else if (errno == EAGAIN) {
            pollfd wanted{.fd = descriptor_, .events = POLLOUT, .revents = 0};
            poll(&wanted, 1, -1);
        } else if (errno != EINTR) {
            fail();
        }
    }
    buffer_.clear();
}

void Output::after_solution() {
    if (keyboard_ < 0) return;
    flush();
    constexpr std::string_view prompt = "Press Enter to go on.";
    if (isatty(keyboard_) != 0) std::ignore = ::write(STDERR_FILENO, prompt.data(), prompt.size());
    for (char key = 0; key != '\n' && run::interrupt_signal() == 0;) {
        pollfd wanted{.fd = keyboard_, .events = POLLIN, .revents = 0};
        if (poll(&wanted, 1, 20) > 0 && read(keyboard_, &key, 1) <= 0) {
            ::close(std::exchange(keyboard_, -1));  // no one is there to press it
            return;
        }
    }
}

void Output::close() {
    flush();
    if (file_ && descriptor_ >= 0 && ::close(descriptor_.exchange(-1)) != 0 && !failed_) fail();
}

void print(std::string_view text, const std::optional<std::filesystem::path>& file) {
    Output output(file);
    output.write(text);
    output.close();
}

}  // namespace bt::cli
