// The checkpoints of many runs. Each has a file of its own, so that mending or adding one input
// leaves the others' work standing.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

#include "cli/commands/command_setup.hpp"
#include "run/checkpoint/checkpoint_file.hpp"
#include "search/tables/hash.hpp"

namespace bt::cli {

class CheckpointFolder {
public:
    // Makes the folder if need be, and keeps other commands out of it.
    explicit CheckpointFolder(const CommandSetup& setup)
        : setup_(setup),
          folder_(setup.config().checkpoint_file.value_or("")),
          marker_(folder_ / "under-way") {
        const auto lists = [](const Config& config) {
            return config.goal == Goal::all && config.plugin;
        };
        if (lists(setup.config()) || std::ranges::any_of(setup.plan().configs, lists))
            refuse(
                folder_.string(),
                "under the goal all, a checkpoint takes one input and no sweep; list the solutions "
                "of each in a run of its own");
        if (exists(folder_) && !is_directory(folder_))
            refuse(
                folder_.string(),
                "several inputs or a sweep keep their checkpoints in a folder, and this is a file; "
                "name another");
        create_directory(folder_);
        lock_.emplace(marker_);
        std::string name;
        std::getline(std::ifstream(marker_), name);
        for (std::size_t run = 0; !name.empty() && run < setup.run_count(); ++run) {
            if (file_name(run) == name) resumed_at_ = run;
        }
    }

    // Points the saving at the selected run's file. The runs before the one at which the command
    // was last interrupted only print their results again, so that each resume gets further.
    void begin_run(run::Saving& saving) const {
        const std::string name = file_name(setup_.config().run);
        saving.file = folder_ / name;
        saving.output_file.reset();
        saving.results_stand = setup_.config().run < resumed_at_;
        // If this is lost, earlier runs that a limit stopped get another turn, and nothing worse.
        if (!saving.results_stand) std::ofstream(marker_) << name << '\n';
    }

    // Every run has had its turn, so the next resume is for those that a limit stopped.
    void end_round() const {
        std::error_code error;
        remove(marker_, error);
    }

private:
    // The input's path counts from the folder, so the two may be moved together.
    std::string file_name(std::size_t run) const {
        const std::vector<Combination>& combinations = setup_.combinations();
        std::string identity = combination_text(combinations.at(run % combinations.size()));
        std::string readable = identity;
        if (!setup_.inputs().files.empty()) {
            const std::filesystem::path& input =
                setup_.inputs().files.at(run / combinations.size());
            std::error_code error;
            identity +=
                '\n' + (proximate(absolute(input).parent_path(), folder_, error) / input.filename())
                           .string();
            readable = input.filename().string() + (readable.empty() ? "" : "-") + readable;
        }
        std::ranges::replace_if(
            readable, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
        return fmt::format("{}.{:016x}.ckpt", readable.substr(0, 80), search::hash_of(identity));
    }

    const CommandSetup& setup_;
    std::filesystem::path folder_;
    std::filesystem::path marker_;  // holds the file name of the run that is under way
    std::optional<run::CheckpointFile> lock_;
    std::size_t resumed_at_ = 0;
};

}  // namespace bt::cli
