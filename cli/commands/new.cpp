#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bt/fields.hpp>
#include <fstream>
#include <sstream>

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

std::string replaced(std::string text, std::string_view mark, std::string_view by) {
    for (std::size_t at = text.find(mark); at != std::string::npos;
         at = text.find(mark, at + by.size()))
        text.replace(at, mark.size(), by);
    return text;
}

std::string shell_word(const fs::path& path) {
    std::string text = path.string();
    if (std::ranges::all_of(text, [](char c) { return is_name_part(c) || c == '/' || c == '.'; }))
        return text;
    return '\'' + replaced(text, "'", "'\\''") + '\'';
}

std::string filled_in(const fs::path& file, const std::string& name) {
    std::ostringstream text;
    if (!(text << std::ifstream(file).rdbuf()))
        refuse(file.string(), "cannot read this template; install bt again");
    return replaced(replaced(text.str(), "@NAME@", name), "@SCHEMA@",
                    (prefix() / "share/bt/configs/schema.json").string());
}

}  // namespace

int new_command(const Flags& flags) {
    fs::path folder = flags.words.front();
    if (!folder.has_filename()) folder = folder.parent_path();
    const std::string name = folder.filename();
    require_good_name(name);
    if (fs::exists(fs::symlink_status(folder)) || !fs::create_directories(folder)) {
        refuse(folder.string(),
               "this exists already, and new never overwrites; choose another name");
    }
    try {
        const fs::path templates = prefix() / "share/bt/template";
        print(filled_in(templates / (flags.constraints ? "constraints.cpp" : "model.cpp"), name),
              folder / (name + ".cpp"));
        print(filled_in(templates / (flags.constraints ? "constraints.yaml" : "config.yaml"), name),
              folder / (name + ".yaml"));
        const std::string link =
            fmt::format("target_link_libraries({} PRIVATE bt::constraints)\n", name);
        print(replaced(filled_in(templates / "CMakeLists.txt.in", name), "@LINK@",
                       flags.constraints ? link : ""),
              folder / "CMakeLists.txt");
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
