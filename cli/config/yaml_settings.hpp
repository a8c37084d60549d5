#pragma once

#include <filesystem>
#include <string>

#include "cli/config/settings.hpp"

namespace bt::cli {

Settings read_config_file(const std::filesystem::path& file);

// A mapping that was given to a flag: --set 'limits={time: 1s}'.
Settings read_flag_mapping(const std::string& key, const std::string& yaml,
                           const std::string& flag);

}  // namespace bt::cli
