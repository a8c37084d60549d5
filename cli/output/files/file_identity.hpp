// Tells whether two paths lead to one file, even one that does not exist yet.
#pragma once

#include <sys/stat.h>

#include <compare>
#include <filesystem>
#include <optional>
#include <string>

namespace bt::cli {

// The inode is the file's, or else that of the folder in which it would be made under this name.
struct FileIdentity {
    dev_t device;
    ino_t inode;
    std::string name;

    auto operator<=>(const FileIdentity&) const = default;
};

// Where opening this path would find or make a file, past any symbolic links at its end.
inline std::filesystem::path link_target(std::filesystem::path file) {
    constexpr int most_links = 40;  // as in the kernel
    std::error_code error;
    file = absolute(file, error);
    for (int links = 0; links < most_links && is_symlink(file, error); ++links)
        file = file.parent_path() / read_symlink(file, error);
    return file;
}

// Nothing for a device, a pipe or a folder, or where no file could be made.
inline std::optional<FileIdentity> identity_of(const std::filesystem::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) == 0) {
        if (!S_ISREG(status.st_mode)) return std::nullopt;
        return FileIdentity{status.st_dev, status.st_ino, ""};
    }
    const std::filesystem::path target = link_target(file);
    if (stat(target.parent_path().c_str(), &status) != 0) return std::nullopt;
    return FileIdentity{status.st_dev, status.st_ino, target.filename()};
}

}  // namespace bt::cli
