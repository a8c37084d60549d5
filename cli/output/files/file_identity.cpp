#include "cli/output/files/file_identity.hpp"

#include <sys/stat.h>

namespace bt::cli {

std::filesystem::path link_target(std::filesystem::path file) {
    constexpr int most_links = 40;  // as in the kernel
    std::error_code error;
    file = absolute(file, error);
    for (int links = 0; links < most_links && is_symlink(file, error); ++links)
        file = file.parent_path() / read_symlink(file, error);
    return file;
}

std::optional<FileIdentity> identity_of(const std::filesystem::path& file) {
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
