// Finding a plugin by its name.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bt::host {

// A list has ':' between its folders.
std::vector<std::filesystem::path> folders_in(const std::string& list);

// None if the folder cannot be read.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            std::string_view extension);

// The folders that are searched, in order: those given, then BT_PLUGIN_PATH, then the install's.
class PluginPath {
public:
    PluginPath(std::span<const std::filesystem::path> given, const std::filesystem::path& prefix);

    // The first folder that has a name wins.
    std::map<std::string, std::filesystem::path> all() const;

    // The library of a plugin that is given by name, or by a path that is relative to `folder`.
    // Throws a PluginFailure that suggests a name.
    std::filesystem::path find(const std::string& name,
                               const std::filesystem::path& folder = {}) const;

private:
    std::vector<std::filesystem::path> folders_;
};

}  // namespace bt::host
