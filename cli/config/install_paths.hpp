// Where bt finds its files. The build tree is laid out like an install, so one rule serves both.
#pragma once

#include <filesystem>
#include <string>

namespace bt::cli {

// The folder that holds bin/bt-run.
std::filesystem::path prefix();

// The plugin is in the folder of those that come with bt.
bool is_shipped(const std::filesystem::path& plugin_file);

// A bare name that is not in the working directory may be a shipped config.
std::filesystem::path find_config(const std::filesystem::path& given);

// The contents of a file under share/bt.
std::string installed_text(const std::filesystem::path& name);

}  // namespace bt::cli
