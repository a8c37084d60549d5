#include "cli/starts/input_pairing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/output/logging/log.hpp"
#include "host/input/encoding.hpp"

namespace bt::cli {
namespace {

// As JSON would hold it.
std::string absolute_name(const std::filesystem::path& file) {
    std::error_code error;
    return host::valid_utf8(absolute(file, error).lexically_normal().native());
}

}  // namespace

InputPairing::InputPairing(const std::vector<std::filesystem::path>& inputs) {
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        by_path_.emplace(absolute_name(inputs[index]), index);
        by_file_name_.emplace(host::valid_utf8(inputs[index].filename().native()), index);
    }
}

std::optional<InputPairing::Match> InputPairing::find(const std::string& name) const {
    if (name.empty()) return std::nullopt;
    if (const auto same = by_path_.find(absolute_name(name)); same != by_path_.end())
        return Match{same->second, true};
    const std::string file_name = std::filesystem::path(name).filename();
    if (by_file_name_.count(file_name) != 1) return std::nullopt;
    return Match{by_file_name_.find(file_name)->second, false};
}

std::vector<run::Starts> pair_starts(StartsByInput starts,
                                     const std::vector<std::filesystem::path>& inputs,
                                     const std::string& source) {
    std::vector<run::Starts> paired(std::max<std::size_t>(inputs.size(), 1));
    if (paired.size() == 1 && starts.size() == 1) return {std::move(starts.begin()->second)};
    if (starts.empty()) return paired;
    const InputPairing pairing(inputs);
    for (auto& [name, its] : starts) {
        const std::optional<InputPairing::Match> match = pairing.find(name);
        if (match && (match->is_exact || paired[match->index].empty()))
            paired[match->index] = std::move(its);
    }
    // A line that names no input can be meant only for a lone one.
    if (paired.size() == 1) paired.front().merge(starts[""]);
    const auto lacks_start = [](const run::Starts& its) { return its.empty(); };
    const auto first = std::ranges::find_if(paired, lacks_start);
    if (first == paired.end() || inputs.empty()) return paired;
    const auto others = std::ranges::count_if(paired, lacks_start) - 1;
    log::warning(
        fmt::format("{}: it holds no solution whose `input` is '{}'{}", source,
                    inputs[static_cast<std::size_t>(first - paired.begin())].string(),
                    others == 0 ? "" : fmt::format(", nor any for {} more of the inputs", others)));
    return paired;
}

}  // namespace bt::cli
