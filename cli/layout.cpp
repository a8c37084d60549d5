#include "cli/layout.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <system_error>
#include <vector>

#include "cli/settings.hpp"

namespace bt::cli {

namespace fs = std::filesystem;

namespace {

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path().extension() == extension) files.push_back(entry->path());
    }
    return files;
}

}  // namespace

fs::path prefix() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

fs::path find_config(const fs::path& given) {
    std::error_code error;
    if (given.has_parent_path() || fs::exists(given, error)) return given;
    std::vector<std::string> names;
    for (const fs::path& shipped : files_in(prefix() / "share/bt/configs", ".yaml")) {
        if (shipped.filename() == given || shipped.stem() == given) return shipped;
        names.push_back(shipped.filename().string());
    }
    std::ranges::sort(names);
    refuse(given.string(),
           "no such config here, nor among the shipped ones" +
               way_out(given.string(), std::vector<std::string_view>(names.begin(), names.end())));
}

std::vector<fs::path> folders_in(const std::string& list) {
    std::vector<fs::path> folders;
    std::istringstream stream(list);
    for (std::string folder; std::getline(stream, folder, ':');) {
        if (!folder.empty()) folders.emplace_back(folder);
    }
    return folders;
}

std::map<std::string, fs::path> find_plugins(std::span<const fs::path> given) {
    std::vector<fs::path> folders(given.begin(), given.end());
    const char* variable = std::getenv("BT_PLUGIN_PATH");
    std::ranges::copy(folders_in(variable == nullptr ? "" : variable), std::back_inserter(folders));
    folders.push_back(prefix() / "lib/bt/plugins");

    std::map<std::string, fs::path> plugins;
    for (const fs::path& folder : folders) {
        for (const fs::path& file : files_in(folder, ".so"))
            plugins.emplace(file.stem().string(), file);
    }
    return plugins;
}

}  // namespace bt::cli
