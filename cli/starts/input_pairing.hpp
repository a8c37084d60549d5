// Which of a command's inputs an earlier result is for, from the `input` that it names.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "host/input/encoding.hpp"

namespace bt::cli {

class InputPairing {
public:
    explicit InputPairing(const std::vector<std::filesystem::path>& inputs) {
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            by_path_.emplace(absolute_name(inputs[index]), index);
            by_file_name_.emplace(host::valid_utf8(inputs[index].filename().native()), index);
        }
    }

    struct Match {
        std::size_t index;
        bool is_exact;
    };

    // The input at that path. Failing that, the only one with that file name, since the folder may
    // have been copied or moved.
    std::optional<Match> find(const std::string& name) const {
        if (name.empty()) return std::nullopt;
        if (const auto same = by_path_.find(absolute_name(name)); same != by_path_.end())
            return Match{same->second, true};
        const std::string file_name = std::filesystem::path(name).filename();
        if (by_file_name_.count(file_name) != 1) return std::nullopt;
        return Match{by_file_name_.find(file_name)->second, false};
    }

private:
    // As JSON would hold it.
    static std::string absolute_name(const std::filesystem::path& file) {
        std::error_code error;
        return host::valid_utf8(absolute(file, error).lexically_normal().native());
    }

    std::map<std::string, std::size_t> by_path_;
    std::multimap<std::string, std::size_t> by_file_name_;
};

}  // namespace bt::cli
