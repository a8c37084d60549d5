#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace support {

std::filesystem::path source_folder();
std::filesystem::path build_folder();
std::filesystem::path plugin_file(const std::string& name);

// The public instances: BT_DATA, or else ../shared/data. Nothing when they are not there.
std::optional<std::filesystem::path> data_folder(const std::string& family);

std::string read_file(const std::filesystem::path& file);
std::vector<std::string> split(const std::string& text, char separator);

// The code blocks of one language in a page of the manual.
std::vector<std::string> code_blocks(const std::string& page, const std::string& language);

// The rows of a family's expected.tsv, less its heading.
std::vector<std::vector<std::string>> published(const std::filesystem::path& folder);

// A temporary folder, with a space and an accent in its name.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(const std::string& name, const std::string& content) const;
    std::string read(const std::string& name) const { return read_file(path_ / name); }

private:
    std::filesystem::path path_;
};

}  // namespace support
