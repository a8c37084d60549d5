#pragma once

#include <algorithm>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/config/install_paths.hpp"
#include "cli/config/settings.hpp"
#include "host/loading/plugin_path.hpp"

namespace bt::cli {

struct Flags {
    bool help = false;
    bool version = false;
    bool pause = false;
    std::optional<std::filesystem::path> config;
    std::vector<std::filesystem::path> plugin_path;
    std::vector<std::pair<std::string, Setting>> overrides;  // in order: the last one wins
    std::vector<std::string> words;                          // what is not a flag

    host::PluginPath plugins() const { return {plugin_path, prefix()}; }
    bool sets(std::string_view key) const {
        return std::ranges::any_of(overrides,
                                   [&](const auto& entry) { return entry.first == key; });
    }
};

Flags parse_flags(std::span<const std::string> arguments);

std::string flags_help();

}  // namespace bt::cli
