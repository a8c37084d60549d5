// What a config file and the flags say, as text under dotted keys, before any of it is checked.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "host/suggestion.hpp"

namespace bt::cli {

struct Setting {
    std::string text;
    std::string key_place;  // "run.yaml:4:1" or "--set goal"
    std::string value_place;
    std::filesystem::path folder;      // what a relative path in the text is relative to
    bool is_mapping = false;           // its contents are settings of their own
    std::vector<std::string> items{};  // of a list, whose text is the first of them
    std::size_t order = 0;             // a later setting has a greater one
};

using Settings = std::map<std::string, Setting, std::less<>>;

// Lays one setting over the others. Naming another strategy drops the options of the old one, and
// setting a key ends a sweep over it.
void override_setting(Settings& settings, const std::string& key, Setting setting);

[[noreturn]] void refuse(std::string_view place, std::string_view cause);

Settings read_config_file(const std::filesystem::path& file);

// A mapping that was given to a flag: --set 'limits={time: 1s}'.
Settings read_flag_mapping(const std::string& key, const std::string& yaml,
                           const std::string& flag);

}  // namespace bt::cli
