#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace support {

namespace fs = std::filesystem;

fs::path source_folder() { return BT_SOURCE_DIR; }
fs::path build_folder() { return BT_BINARY_DIR; }

fs::path plugin_file(const std::string& name) {
    const fs::path shipped = build_folder() / "lib/bt/plugins" / (name + ".so");
    return fs::exists(shipped) ? shipped : build_folder() / "tests/plugins" / (name + ".so");
}

std::optional<fs::path> data_folder(const std::string& family) {
    const char* given = std::getenv("BT_DATA");
    const fs::path folder =
        (given != nullptr ? given : source_folder() / "../shared/data") / family;
    return fs::exists(folder) ? std::optional(folder) : std::nullopt;
}

std::string read_file(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> pieces;
    std::istringstream stream(text);
    for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
    return pieces;
}

std::vector<std::string> code_blocks(const std::string& page, const std::string& language) {
    const std::string text = read_file(source_folder() / page);
    const std::string fence = "```" + language + '\n';
    std::vector<std::string> found;
    for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
        at += fence.size();
        found.push_back(text.substr(at, text.find("```", at) - at));
    }
    return found;
}

std::vector<std::vector<std::string>> published(const fs::path& folder) {
    std::vector<std::vector<std::string>> rows;
    for (const std::string& line : split(read_file(folder / "expected.tsv"), '\n'))
        rows.push_back(split(line, '\t'));
    if (rows.size() < 2) throw std::runtime_error("no published values in " + folder.string());
    rows.erase(rows.begin());
    return rows;
}

Folder::Folder() {
    std::string name = fs::temp_directory_path() / "bt tést XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
    path_ = name;
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Folder::write(const std::string& name, const std::string& content) const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << content;
    return path_ / name;
}

}  // namespace support
