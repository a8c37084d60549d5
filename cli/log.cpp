#include "cli/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <memory>

#include "host/failure.hpp"

namespace bt::cli::log {
namespace {

spdlog::logger& logger() {
    static spdlog::logger& instance = []() -> spdlog::logger& {
        // Never destroyed: a thread that is stuck in a plugin may outlive main.
        auto& made = *new spdlog::logger("bt", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_pattern("%l: %v");
        made.flush_on(spdlog::level::trace);
        made.set_error_handler([](const std::string& message) {
            static std::atomic_flag said;
            if (!said.test_and_set())
                std::ignore =
                    std::fprintf(stderr, "warning: cannot write the log: %s\n", message.c_str());
        });
        return made;
    }();
    return instance;
}

// A message is one line, whatever a file name or a plugin puts in it.
void write(spdlog::level::level_enum level, std::string_view text) {
    if (!logger().should_log(level)) return;
    std::string line(text);
    std::ranges::replace_if(line, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    logger().log(level, spdlog::string_view_t(line));
}

}  // namespace

void open(const std::string& level, const std::optional<std::filesystem::path>& file) {
    logger().set_level(std::min(spdlog::level::from_str(level), spdlog::level::err));
    if (!file) return;
    try {
        const auto sink = std::make_shared<spdlog::sinks::basic_file_sink_mt>(file->string());
        sink->set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
        logger().sinks().push_back(sink);
    } catch (const spdlog::spdlog_ex& failure) {
        throw host::UserFailure(std::string("cannot write the log: ") + failure.what());
    }
}

bool debugging() { return logger().should_log(spdlog::level::debug); }
void debug(std::string_view text) { write(spdlog::level::debug, text); }
void info(std::string_view text) { write(spdlog::level::info, text); }
void warning(std::string_view text) { write(spdlog::level::warn, text); }
void error(std::string_view text) { write(spdlog::level::err, text); }

}  // namespace bt::cli::log
