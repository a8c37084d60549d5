#include "host/loading/plugin_path.hpp"

#include <algorithm>
#include <bt/fields.hpp>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include "host/failure.hpp"
#include "host/suggestion.hpp"

namespace bt::host {

namespace fs = std::filesystem;

std::vector<fs::path> folders_in(const std::string& list) {
    std::vector<fs::path> folders;
    std::istringstream stream(list);
    for (std::string folder; std::getline(stream, folder, ':');) {
        if (!folder.empty()) folders.emplace_back(folder);
    }
    return folders;
}

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path().extension() == extension) files.push_back(entry->path());
    }
    return files;
}

PluginPath::PluginPath(std::span<const fs::path> given, const fs::path& prefix)
    : folders_(given.begin(), given.end()) {
    const char* variable = std::getenv("BT_PLUGIN_PATH");
    std::ranges::copy(folders_in(variable == nullptr ? "" : variable),
                      std::back_inserter(folders_));
    folders_.push_back(prefix / "lib/bt/plugins");
}

std::map<std::string, fs::path> PluginPath::all() const {
    std::map<std::string, fs::path> plugins;
    for (const fs::path& folder : folders_) {
        for (const fs::path& file : files_in(folder, ".so"))
            plugins.emplace(file.stem().string(), file);
    }
    return plugins;
}

fs::path PluginPath::find(const std::string& name, const fs::path& folder) const {
    if (name.find('/') != std::string::npos || name.ends_with(".so")) return folder / name;
    const auto plugins = all();
    const auto found = plugins.find(plugins.contains(name) ? name : lower_case(name));
    if (found != plugins.end()) return found->second;
    std::vector<std::string_view> names;
    names.reserve(plugins.size());
    for (const auto& entry : plugins) names.emplace_back(entry.first);
    throw PluginFailure("unknown problem " + quote(name) + suggestion(name, names));
}

}  // namespace bt::host
