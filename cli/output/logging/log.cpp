#include "cli/output/logging/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <memory>
#include <sstream>
#include <utility>

#include "cli/output/files/blocking_write.hpp"
#include "host/failure.hpp"
#include "host/input/encoding.hpp"

namespace bt::cli::log {
namespace {

// Once an interrupted run has waited in vain for the reader, it does not wait again for each line.
void to_terminal(std::string_view text) {
    static std::atomic<bool> is_blocked = false;
    if (!is_blocked && write_all(STDERR_FILENO, text) == ETIMEDOUT) is_blocked = true;
}

class StandardErrorSink : public spdlog::sinks::base_sink<std::mutex> {
    void sink_it_(const spdlog::details::log_msg& message) override {
        spdlog::memory_buf_t line;
        formatter_->format(message, line);
        to_terminal({line.data(), line.size()});
    }
    void flush_() override {}
};

spdlog::logger& logger() {
    static spdlog::logger& instance = []() -> spdlog::logger& {
        // Never destroyed: a thread that is stuck in a plugin may outlive main.
        auto& made = *new spdlog::logger("bt", std::make_shared<StandardErrorSink>());
        made.set_pattern("%l: %v");
        made.flush_on(spdlog::level::trace);
        made.set_error_handler([](const std::string& message) {
            static std::atomic_flag said;
            if (!said.test_and_set())
                to_terminal("warning: cannot write the log: " + message + '\n');
        });
        return made;
    }();
    return instance;
}

bool is_brief = false;
std::mutex terminal_mutex;
bool live_line_is_drawn = false;

// A message is one line, whatever a file name or a plugin puts in it.
std::string on_one_line(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(line, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return line;
}

void write(spdlog::level::level_enum level, std::string_view text) {
    if (!logger().should_log(level)) return;
    const std::string line = on_one_line(text);
    const auto lock = clear_live_line();
    logger().log(level, spdlog::string_view_t(line));
}

void to_log_file(std::string_view text) {
    if (logger().sinks().size() == 1) return;
    logger().sinks().back()->log({logger().name(), spdlog::level::info, text});
    logger().flush();
}

}  // namespace

void open(const std::string& level, const std::optional<std::filesystem::path>& file) {
    is_brief = level == "brief";
    logger().set_level(
        std::min(spdlog::level::from_str(is_brief ? "info" : level), spdlog::level::err));
    if (!file) return;
    try {
        const auto sink = std::make_shared<spdlog::sinks::basic_file_sink_mt>(file->string());
        sink->set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
        logger().sinks().push_back(sink);
    } catch (const spdlog::spdlog_ex& failure) {
        throw host::UserFailure(std::string("cannot write the log: ") + failure.what());
    }
}

void plain_line(std::string_view text) {
    const auto lock = clear_live_line();
    to_terminal(host::printable(text) + '\n');
}

bool has_live_line() {
    static const bool capable = [] {
        const char* terminal = std::getenv("TERM");
        return isatty(STDERR_FILENO) != 0 &&
               (terminal == nullptr || std::string_view(terminal) != "dumb");
    }();
    return capable;
}

void live_line(std::string_view text) {
    winsize window{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    const char* no_colour = std::getenv("NO_COLOR");
    const bool plain = no_colour != nullptr && *no_colour != '\0';
    const std::scoped_lock lock(terminal_mutex);
    // A line that wrapped could not be drawn over.
    to_terminal(fmt::format("\r{}{}{}\x1b[K", plain ? "" : "\x1b[36m",
                            text.substr(0, window.ws_col < 2 ? 79U : window.ws_col - 1U),
                            plain ? "" : "\x1b[0m"));
    live_line_is_drawn = true;
}

std::unique_lock<std::mutex> clear_live_line() {
    std::unique_lock lock(terminal_mutex);
    if (std::exchange(live_line_is_drawn, false)) to_terminal("\r\x1b[K");
    return lock;
}

void info_apart_from_live_line(std::string_view text) {
    has_live_line() ? to_log_file(text) : info(text);
}

void unwritten_results(std::string_view text) {
    if (text.empty()) return;
    error("these results could not be written to the output:");
    const auto lock = clear_live_line();
    to_terminal(text);
    try {
        std::istringstream lines{std::string(text)};
        for (std::string line; std::getline(lines, line);) to_log_file(line);
    } catch (const spdlog::spdlog_ex&) {
        return;  // the log file may be on the same full disk, which the logger has reported
    }
}

bool informing() { return logger().should_log(spdlog::level::info); }
bool debugging() { return logger().should_log(spdlog::level::debug); }
void debug(std::string_view text) { write(spdlog::level::debug, text); }
void info(std::string_view text) { write(spdlog::level::info, text); }
void detail(std::string_view text) { is_brief ? to_log_file(on_one_line(text)) : info(text); }
void warning(std::string_view text) { write(spdlog::level::warn, text); }
void error(std::string_view text) { write(spdlog::level::err, text); }

}  // namespace bt::cli::log
