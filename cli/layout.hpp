// Where bt finds its files. The build tree is laid out like an install, so one rule serves both.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace bt::cli {

// The folder that holds bin/bt-run.
std::filesystem::path prefix();

// A bare name that is not in the working directory may be a shipped config.
std::filesystem::path find_config(const std::filesystem::path& given);

// A list has ':' between its folders.
std::vector<std::filesystem::path> folders_in(const std::string& list);

// Every plugin by name. The first folder that has a name wins: those given, then BT_PLUGIN_PATH,
// then the install's.
std::map<std::string, std::filesystem::path> find_plugins(
    std::span<const std::filesystem::path> given);

}  // namespace bt::cli
