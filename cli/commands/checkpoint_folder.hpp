// The checkpoints of many runs. Each has a file of its own, so that mending or adding one input
// leaves the others' work standing.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "cli/commands/command_setup.hpp"
#include "run/checkpoint/checkpoint_file.hpp"

namespace bt::cli {

class CheckpointFolder {
public:
    // Makes the folder if need be, and keeps other commands out of it.
    explicit CheckpointFolder(const CommandSetup& setup);

    // Points the saving at the selected run's file. The runs before the one at which the command
    // was last interrupted only print their results again, so that each resume gets further.
    void begin_run(run::Saving& saving) const;
    // Every run has had its turn, so the next resume is for those that a limit stopped.
    void end_round() const;

private:
    std::string file_name(std::size_t run) const;

    const CommandSetup& setup_;
    std::filesystem::path folder_;
    std::filesystem::path marker_;  // holds the file name of the run that is under way
    std::optional<run::CheckpointFile> lock_;
    std::size_t resumed_at_ = 0;
};

}  // namespace bt::cli
