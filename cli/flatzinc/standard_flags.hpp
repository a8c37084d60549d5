// The flags of fzn-bt, as the settings that bt-run would be given.
#pragma once

#include <string>
#include <vector>

#include "cli/config/flags.hpp"

namespace bt::cli {

struct StandardFlags {
    Flags run;
    bool statistics = false;
};

StandardFlags parse_standard_flags(const std::vector<std::string>& arguments);

std::string standard_flags_help();

}  // namespace bt::cli
