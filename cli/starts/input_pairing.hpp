// Which of a command's inputs an earlier result is for, from the `input` that it names.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/starts/start_file.hpp"

namespace bt::cli {

class InputPairing {
public:
    explicit InputPairing(const std::vector<std::filesystem::path>& inputs);

    struct Match {
        std::size_t index;
        bool is_exact;
    };
    // The input at that path. Failing that, the only one with that file name, since the folder may
    // have been copied or moved.
    std::optional<Match> find(const std::string& name) const;

private:
    std::map<std::string, std::size_t> by_path_;
    std::multimap<std::string, std::size_t> by_file_name_;
};

// The starts of each input, or of the one run of a problem without any. A lone input also takes
// those of a lone other one. It warns of inputs that have none; `source` is their file.
std::vector<run::Starts> pair_starts(StartsByInput starts,
                                     const std::vector<std::filesystem::path>& inputs,
                                     const std::string& source);

}  // namespace bt::cli
