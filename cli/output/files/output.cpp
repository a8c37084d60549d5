#include "cli/output/files/output.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "cli/config/settings.hpp"
#include "cli/output/files/blocking_write.hpp"
#include "cli/output/logging/log.hpp"
#include "run/supervision/signals.hpp"

namespace bt::cli {

Output::Output(std::optional<std::filesystem::path> file) : file_(std::move(file)) {
    if (file_) lock_.emplace(*file_);
}

Output::~Output() {
    if (file_ && descriptor_ >= 0) ::close(descriptor_);
    if (keyboard_ >= 0) ::close(keyboard_);
}

void Output::pause_after_solutions(bool input_is_standard) {
    keyboard_ = input_is_standard ? open("/dev/tty", O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    if (keyboard_ < 0)
        refuse("--pause", "there is no terminal to read Enter from; give the input as a file");
}

void Output::fail(int error) {
    failed_ = true;
    reader_is_gone_ = error == EPIPE;
    if (reader_is_gone_) throw ReaderGone{};
    log::unwritten_results(std::exchange(buffered_results_, {}));
    const bool is_blocked = error == ETIMEDOUT && run::interrupt_signal() != 0;
    refuse(file_ ? file_->string() : "standard output",
           std::string("cannot write the results: ") +
               (is_blocked ? "nothing is reading them" : std::strerror(error)));
}

void Output::write(std::string_view text) {
    constexpr std::size_t buffer_size = 1 << 16;
    if (!written_ && !text.empty()) buffer_ += waiting_;
    written_ |= !text.empty();
    buffer_ += text;
    if (buffer_.size() >= buffer_size) flush();
}

void Output::write_result(std::uint64_t /*instance*/, std::string_view text) {
    buffered_results_ += text;
    write(text);
}

void Output::write_beside_results(std::string_view text) {
    would_replace_file() ? void(waiting_ += text) : write(text);
}

void Output::open_file() {
    descriptor_ = file_ ? open_to_write(file_->c_str(), O_APPEND) : STDOUT_FILENO;
    if (descriptor_ < 0) fail(errno);
    if (!file_) return;
    try {
        lock_->lock_file();
    } catch (...) {
        failed_ = true;
        log::unwritten_results(std::exchange(buffered_results_, {}));
        throw;
    }
    // A pipe or a device cannot be cut, and has no need of it.
    struct stat status{};
    if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode) &&
        ftruncate(descriptor_, static_cast<off_t>(kept_)) != 0)
        fail(errno);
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
    if (failed_) {
        buffer_.clear();
        if (!reader_is_gone_) log::unwritten_results(buffered_results_);
        buffered_results_.clear();
    }
    if (buffer_.empty()) return;
    if (descriptor_ < 0) open_file();
    std::unique_lock<std::mutex> terminal;
    if (log::has_live_line() && isatty(descriptor_) != 0) terminal = log::clear_live_line();
    const int error = write_all(descriptor_, buffer_);
    terminal = {};
    if (error != 0) fail(error);
    buffer_.clear();
    last_results_.swap(buffered_results_);
    buffered_results_.clear();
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
    if (!file_ || descriptor_ < 0 || ::close(descriptor_.exchange(-1)) == 0 || failed_) return;
    buffered_results_.swap(last_results_);
    fail(errno);
}

void print(std::string_view text, std::optional<std::filesystem::path> file) {
    Output output(std::move(file));
    output.write(text);
    output.close();
}

}  // namespace bt::cli
