#include "cli/config/install_paths.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <system_error>
#include <vector>

#include "cli/config/settings.hpp"
#include "host/loading/plugin_path.hpp"

namespace bt::cli {

namespace fs = std::filesystem;

fs::path prefix() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

bool is_shipped(const fs::path& plugin_file) {
    std::error_code error;
    return fs::equivalent(plugin_file.parent_path(), prefix() / "lib/bt/plugins", error);
}

fs::path find_config(const fs::path& given) {
    std::error_code error;
    if (given.has_parent_path() || fs::exists(given, error)) return given;
    std::vector<std::string> names;
    for (const fs::path& shipped : host::files_in(prefix() / "share/bt/configs", ".yaml")) {
        if (shipped.filename() == given || shipped.stem() == given) return shipped;
        names.push_back(shipped.filename().string());
    }
    std::ranges::sort(names);
    refuse(given.string(), "no such config here, nor among the shipped ones" +
                               host::suggestion(given.string(), std::vector<std::string_view>(
                                                                    names.begin(), names.end())));
}

std::string installed_text(const fs::path& name) {
    const fs::path file = prefix() / "share/bt" / name;
    std::ostringstream text;
    if (!(text << std::ifstream(file).rdbuf()))
        refuse(file.string(), "cannot read this part of bt; install it again");
    return text.str();
}

}  // namespace bt::cli
