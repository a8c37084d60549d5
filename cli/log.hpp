// The log: standard error, and the log file if there is one. Any thread may write to it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace bt::cli::log {

void open(const std::string& level, const std::optional<std::filesystem::path>& file);

bool debugging();
void debug(std::string_view text);
void info(std::string_view text);
void warning(std::string_view text);

// Shown at every level, since it says why the run failed.
void error(std::string_view text);

}  // namespace bt::cli::log
