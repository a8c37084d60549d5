#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <bt/fields.hpp>

#include "cli/commands/commands.hpp"
#include "cli/commands/exit_status.hpp"
#include "cli/config/install_paths.hpp"
#include "cli/output/files/output.hpp"

namespace bt::cli {
namespace {

namespace fs = std::filesystem;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool is_name_part(char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-'; }

void require_good_name(const std::string& name) {
    if (name.empty() || !is_letter(name.front()) || !std::ranges::all_of(name, is_name_part)) {
        refuse("new", quote(name) +
                          " cannot name a plugin; use a letter, then letters, digits, '_' or '-'");
    }
    constexpr std::array reserved{"all",     "clean",      "edit_cache",    "help", "install",
                                  "package", "preinstall", "rebuild_cache", "test", "bt-run"};
    if (std::ranges::find(reserved, name) != reserved.end())
        refuse("new", quote(name) + " is a name that the build keeps for itself; choose another");
}

std::string shell_word(const fs::path& path) {
    std::string text = path.string();
    if (std::ranges::all_of(text, [](char c) { return is_name_part(c) || c == '/' || c == '.'; }))
        return text;
    return '\'' + boost::replace_all_copy(text, "'", "'\\''") + '\'';
}

std::string filled_in(const std::string& file, const std::string& name, bool has_constraints) {
    std::string text = installed_text("template/" + file);
    boost::replace_all(
        text, "@LINK@",
        has_constraints ? "target_link_libraries(@NAME@ PRIVATE bt::constraints)\n" : "");
    boost::replace_all(text, "@NAME@", name);
    boost::replace_all(text, "@SCHEMA@", (prefix() / "share/bt/configs/schema.json").string());
    return text;
}

}  // namespace

int new_command(const Flags& flags) {
    fs::path folder = flags.operand();
    if (!folder.has_filename()) folder = folder.parent_path();
    const std::string name = folder.filename();
    require_good_name(name);
    if (fs::exists(fs::symlink_status(folder)) || !fs::create_directories(folder)) {
        refuse(folder.string(),
               "this exists already, and new never overwrites; choose another name");
    }
    try {
        const auto write = [&](const char* from, const std::string& to) {
            print(filled_in(from, name, flags.constraints), folder / to);
        };
        write(flags.constraints ? "constraints.cpp" : "model.cpp", name + ".cpp");
        write(flags.constraints ? "constraints.yaml" : "config.yaml", name + ".yaml");
        write("CMakeLists.txt.in", "CMakeLists.txt");
    } catch (...) {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
        throw;
    }
    print(fmt::format(
        "Wrote {0}.cpp, {0}.yaml and CMakeLists.txt. To build, run and check the plugin:\n\n"
        "  cd {1}\n"
        "  cmake -S . -B build -DCMAKE_PREFIX_PATH={2}\n"
        "  cmake --build build\n"
        "  {3} --config {0}.yaml\n"
        "  ctest --test-dir build --verbose\n",
        name, shell_word(folder), shell_word(prefix()), shell_word(prefix() / "bin/bt-run")));
    return exit_status::ended;
}

}  // namespace bt::cli
