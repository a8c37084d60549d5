// The files that a command reads or writes. No two of them may be the same file.
#pragma once

#include <filesystem>
#include <optional>

#include "cli/config/config.hpp"

namespace bt::cli {

// Touches no file. It sees through links, and covers files that do not exist yet. Devices and pipes
// may be shared. Nothing may be written into a folder of inputs, where a later run would read it.
// Without `writes_output_file` the command writes to standard output. Verify reads `results`.
void require_separate_files(const Config& config, const Inputs& inputs, bool writes_output_file,
                            const std::optional<std::filesystem::path>& results);

}  // namespace bt::cli
