// The files that a command reads or writes. No two of them may be the same file.
#pragma once

#include <filesystem>
#include <optional>

#include "cli/config/config.hpp"

namespace bt::cli {

// What the config does not say about a command's files.
struct CommandFiles {
    bool writes_output_file = false;                 // otherwise it writes to standard output
    std::optional<std::filesystem::path> results{};  // that verify reads
};

// Touches no file. It sees through links, and covers files that do not exist yet. Devices and pipes
// may be shared. Nothing may be written into a folder of inputs, where a later run would read it.
void require_separate_files(const Config& config, const Inputs& inputs,
                            const CommandFiles& command);

}  // namespace bt::cli
