// Keeps a second run away from a file that this one will write, without making or changing any
// file. Where the file system has no locks it does nothing, for the results are worth more than the
// guard.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <string_view>
#include <thread>
#include <utility>

#include "cli/config/settings.hpp"
#include "cli/output/files/file_identity.hpp"
#include "search/tables/hash.hpp"

namespace bt::cli {

class OutputLock {
public:
    // Throws a UserFailure if another run holds the file or, when it does not exist yet, its name.
    explicit OutputLock(std::filesystem::path file) : path_(std::move(file)) {
        if (!identity_of(path_)) return;
        // A run that has just been killed may take a moment to let go. Two that start together may
        // both back off, so they wait for different times.
        for (int waits = 0; !try_lock_name() || !try_lock_file(); ++waits) {
            release();
            if (waits == 30) refuse(path_.string(), in_use);
            std::this_thread::sleep_for(std::chrono::milliseconds(8 + getpid() % 5));
        }
    }

    OutputLock(const OutputLock&) = delete;
    OutputLock& operator=(const OutputLock&) = delete;

    ~OutputLock() { release(); }

    // Call it again once the file has been made, and before changing it. Other machines see only
    // the lock on the file itself.
    void lock_file() {
        if (file_ < 0 && !try_lock_file()) refuse(path_.string(), in_use);
    }

private:
    static constexpr std::string_view in_use =
        "another run is using this file; wait for it, or name another file";

    struct flock one_byte(short type, off_t offset) {
        return {.l_type = type, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1, .l_pid = 0};
    }
    // The name stands for one byte of its folder. A folder takes only shared locks, so each run
    // takes one and then looks for another's.
    bool try_lock_name() {
        const std::filesystem::path target = link_target(path_);
        const auto offset = static_cast<off_t>(search::hash_of(target.filename().string()) >> 2);
        folder_ = open(target.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        struct flock own = one_byte(F_RDLCK, offset);
        struct flock other = one_byte(F_WRLCK, offset);
        return fcntl(folder_, F_OFD_SETLK, &own) != 0 || fcntl(folder_, F_OFD_GETLK, &other) != 0 ||
               other.l_type == F_UNLCK;
    }

    // The byte is far past the end, since on some file systems a lock also stops reads and writes.
    bool try_lock_file() {
        if (!identity_of(path_)) return true;
        file_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
        struct flock own = one_byte(F_WRLCK, off_t{1} << 62);
        return fcntl(file_, F_OFD_SETLK, &own) == 0 || (errno != EAGAIN && errno != EACCES);
    }

    void release() {
        for (int* descriptor : {&folder_, &file_}) {
            if (*descriptor >= 0) close(std::exchange(*descriptor, -1));
        }
    }

    std::filesystem::path path_;
    int folder_ = -1;
    int file_ = -1;
};

}  // namespace bt::cli
