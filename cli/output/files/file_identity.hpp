// Tells whether two paths lead to one file, even one that does not exist yet.
#pragma once

#include <sys/types.h>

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

// Nothing for a device, a pipe or a folder, or where no file could be made.
std::optional<FileIdentity> identity_of(const std::filesystem::path& file);

// Where opening this path would find or make a file, past any symbolic links at its end.
std::filesystem::path link_target(std::filesystem::path file);

}  // namespace bt::cli
