// Writes the file beside its place and then renames it, so a failure leaves an earlier one whole.
#include <unistd.h>

#include <bt/constraints/model.hpp>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

namespace bt::cp {
namespace {

// The number of the error, or 0.
int write_file(const std::filesystem::path& path, const char* mode, std::string_view text) {
    std::FILE* file = std::fopen(path.c_str(), mode);
    if (file == nullptr) return errno;
    // A pipe or a device has nothing to synchronise, and says so with EINVAL.
    const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                            std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
    const int error = is_written ? 0 : errno;
    return std::fclose(file) != 0 && error == 0 ? errno : error;
}

int replace_file(const std::string& path, std::string_view text) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::file_status earlier = fs::status(path, ignored);
    if (fs::exists(earlier) && !fs::is_regular_file(earlier)) return write_file(path, "we", text);
    if (fs::exists(earlier) && access(path.c_str(), W_OK) != 0) return errno;

    const fs::path place = fs::exists(earlier) ? fs::canonical(path) : fs::path(path);
    const fs::path draft = place.parent_path() / (".bt-" + std::to_string(std::random_device()()));
    int error = write_file(draft, "wxe", text);
    if (error == 0 && fs::exists(earlier)) fs::permissions(draft, earlier.permissions(), ignored);
    if (error == 0 && std::rename(draft.c_str(), place.c_str()) != 0) error = errno;
    if (error != 0 && error != EEXIST) fs::remove(draft, ignored);
    return error;
}

}  // namespace

void Model::save(const std::string& path) const {
    if (const int error = replace_file(path, as_flatzinc()))
        throw std::system_error(error, std::generic_category(), "cannot write " + path);
}

}  // namespace bt::cp
