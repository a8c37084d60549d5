// The log: standard error, and the log file if there is one. Any thread may write to it.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace bt::cli::log {

void open(const std::string& level, const std::optional<std::filesystem::path>& file);

bool debugging();
bool informing();
void debug(std::string_view text);
void info(std::string_view text);
// Like `info`, but at the level `brief` it goes only to the log file.
void detail(std::string_view text);
void warning(std::string_view text);

// To standard error as it is, at any level.
void plain_line(std::string_view text);

// On a terminal, a last line that is drawn again and again, and gives way to any other text.
bool has_live_line();
void live_line(std::string_view text);
// No live line is drawn until the lock is let go.
[[nodiscard]] std::unique_lock<std::mutex> clear_live_line();
// For what a live line shows already: on a terminal it goes only to the log file.
void info_apart_from_live_line(std::string_view text);

// Shown at every level, since it says why the run failed.
void error(std::string_view text);

// What the output could not take, as it is and at every level. Empty text logs nothing.
void unwritten_results(std::string_view text);

}  // namespace bt::cli::log
