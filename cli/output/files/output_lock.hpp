// Keeps a second run away from a file that this one will write, without making or changing any
// file. Where the file system has no locks it does nothing, for the results are worth more than the
// guard.
#pragma once

#include <filesystem>

namespace bt::cli {

class OutputLock {
public:
    // Throws a UserFailure if another run holds the file or, when it does not exist yet, its name.
    explicit OutputLock(std::filesystem::path file);
    OutputLock(const OutputLock&) = delete;
    OutputLock& operator=(const OutputLock&) = delete;
    ~OutputLock();

    // Call it again once the file has been made, and before changing it. Other machines see only
    // the lock on the file itself.
    void lock_file();

private:
    bool try_lock_name();
    bool try_lock_file();
    void release();

    std::filesystem::path path_;
    int folder_ = -1;
    int file_ = -1;
};

}  // namespace bt::cli
