// A checkpoint and its file. docs/long-runs.md has the format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "run/checkpoint/fingerprint.hpp"
#include "run/checkpoint/method.hpp"
#include "run/checkpoint/plugin_change.hpp"
#include "run/checkpoint/resume_point.hpp"

namespace bt::run {

struct Checkpoint {
    struct Entry {
        std::uint64_t instance;
        bool finished;
        bool settled;
        std::string record;  // packed
    };

    Fingerprint fingerprint;
    std::string file_format;  // of the output, if that is a file
    ResumePoint resume{};
    std::vector<Entry> entries{};
    Method method{};                     // by which the unproved ones were searched
    std::uint64_t plugin_hash = 0;       // 0 is unknown
    std::vector<ModelVersion> models{};  // all that have been used
};

// Of any format. Throws a runtime_error with the reason.
Checkpoint parse_checkpoint(std::string_view bytes);

// Fills in what format 2 added, as far as the records tell it.
void migrate_from_format_1(Checkpoint& checkpoint);

// Copies a file to FILE.old, or to the first of FILE.old2 and so on that is free. Returns that
// name.
std::string copy_beside(const std::filesystem::path& file);

// Holds a lock beside the file for as long as it lives.
class CheckpointFile {
public:
    explicit CheckpointFile(const std::filesystem::path& file);
    CheckpointFile(const CheckpointFile&) = delete;
    CheckpointFile& operator=(const CheckpointFile&) = delete;
    ~CheckpointFile();

    const std::string& name() const { return name_; }

    // Nothing when there is no file yet.
    std::optional<Checkpoint> load() const;
    // Throws a system_error, and leaves the file as it was, if any step fails.
    void save(const Checkpoint& checkpoint) const;

    [[noreturn]] void refuse(const std::string& reason) const;

private:
    std::string name_;
    std::string path_;  // past any symbolic link
    int lock_ = -1;
};

}  // namespace bt::run
