// The files that the key `input` stands for.
#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/config/settings.hpp"

namespace bt::cli {

struct Inputs {
    std::vector<std::filesystem::path> given;          // files and folders; "-" is standard input
    std::vector<std::filesystem::path> files;          // in the order in which they are run
    std::vector<std::filesystem::path> folders;        // of those given
    std::vector<std::filesystem::path> inner_folders;  // which are not entered
    bool is_list = false;                              // even if it comes to one file

    bool has_standard_input() const { return std::ranges::find(files, "-") != files.end(); }
};

// A folder stands for its files, in the order of their names, less hidden ones and the config.
// Whether a file can be read is left to its run.
Inputs list_inputs(const Setting& input, const std::optional<std::filesystem::path>& config_file);

inline bool is_hidden(const std::filesystem::path& file) {
    return file.filename().native().starts_with('.');
}

// For a message.
inline std::string input_name(const std::filesystem::path& file) {
    return file == "-" ? "standard input" : file.string();
}

}  // namespace bt::cli
