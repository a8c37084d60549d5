#include "run/batch/input.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "host/failure.hpp"
#include "run/supervision/signals.hpp"

namespace bt::run {

// Not blocking, so that a named pipe with no writer is waited for in `read`, which can be
// cancelled.
Input::Input(const std::filesystem::path& file)
    : name_(file == "-" ? "standard input" : file.string()),
      descriptor_(file == "-" ? dup(STDIN_FILENO)
                              : open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (descriptor_ < 0) fail();
}

Input::~Input() { close(descriptor_); }

void Input::fail() const {
    throw host::UserFailure(name_ + ": cannot read the input: " + std::strerror(errno));
}

void Input::rewind() {
    if (lseek(descriptor_, 0, SEEK_SET) == 0) return;
    const int copy = memfd_create("input", MFD_CLOEXEC);
    std::array<char, 1 << 16> buffer;
    while (const std::size_t size = read(buffer, [] { return interrupt_signal() != 0; })) {
        if (write(copy, buffer.data(), size) != static_cast<ssize_t>(size)) fail();
    }
    close(std::exchange(descriptor_, copy));
    lseek(descriptor_, 0, SEEK_SET);
}

std::optional<double> Input::share_read() const {
    struct stat status{};
    if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return std::nullopt;
    return static_cast<double>(lseek(descriptor_, 0, SEEK_CUR)) /
           static_cast<double>(status.st_size);
}

std::size_t Input::read(std::span<char> buffer, const std::function<bool()>& cancelled) {
    constexpr int milliseconds = 20;
    while (!cancelled()) {
        pollfd wanted{.fd = descriptor_, .events = POLLIN, .revents = 0};
        if (poll(&wanted, 1, milliseconds) <= 0) continue;
        const ssize_t size = ::read(descriptor_, buffer.data(), buffer.size());
        if (size >= 0) return static_cast<std::size_t>(size);
        if (errno != EINTR && errno != EAGAIN) fail();
    }
    throw Cancelled{};
}

void rethrow_naming(const host::Plugin& plugin, const Input* input) {
    try {
        throw;
    } catch (const host::InputFailure& failure) {
        const std::string line = failure.line() == 0 ? "" : fmt::format(":{}", failure.line());
        throw host::UserFailure(fmt::format(
            "{}{}: {}", input == nullptr ? plugin.name() : input->name(), line, failure.what()));
    } catch (const host::PluginFailure& failure) {
        const auto* described = dynamic_cast<const host::DescribedFailure*>(&failure);
        throw host::DescribedFailure(
            fmt::format("plugin '{}' failed: {}", plugin.name(), failure.what()), nullptr,
            described != nullptr ? described->replay() : std::nullopt);
    }
}

}  // namespace bt::run
