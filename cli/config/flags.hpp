#pragma once

#include <algorithm>
#include <bt/model.hpp>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/config/install_paths.hpp"
#include "cli/config/settings.hpp"
#include "host/loading/plugin_path.hpp"

namespace bt::cli {

class FrontEnd;
class ResultFormat;

struct Flags {
    bool help = false;
    bool version = false;
    bool pause = false;
    bool constraints = false;
    // No flag of bt-run sets these three; fzn-bt does.
    Goal goal_without_objective = Goal::first;
    ResultFormat* result_format = nullptr;
    FrontEnd* front_end = nullptr;
    std::optional<std::filesystem::path> config;
    std::vector<std::filesystem::path> plugin_path;
    std::vector<std::pair<std::string, Setting>> overrides;  // in order: the last one wins
    std::vector<std::string> warnings;

    // What is not a flag.
    struct Word {
        std::string text;
        std::optional<std::size_t> input;  // the --input that it follows, as a place in `overrides`
    };
    std::vector<Word> words;

    // The one word that a command takes.
    const std::string& operand() const { return words.front().text; }
    host::PluginPath plugins() const { return {plugin_path, prefix()}; }
    bool sets(std::string_view key) const {
        return std::ranges::any_of(overrides,
                                   [&](const auto& entry) { return entry.first == key; });
    }
};

Flags parse_flags(std::span<const std::string> arguments);

std::string flags_help();

}  // namespace bt::cli
