#include "cli/starts/start_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/config/settings.hpp"
#include "cli/output/logging/log.hpp"
#include "cli/starts/input_pairing.hpp"
#include "cli/starts/result_file.hpp"

namespace bt::cli {

namespace {

// By the `input` of their lines, which is empty where a line has none.
using StartsByInput = std::map<std::string, run::Starts>;

StartsByInput starts_in(const std::filesystem::path& file, std::string_view problem) {
    constexpr std::size_t most_for_an_instance = 100'000;
    ResultFile results(file);
    StartsByInput starts;
    bool is_empty = true;
    bool has_too_many = false;
    while (std::optional<ResultLine> line = results.next()) {
        is_empty = false;
        line->require_problem(problem);
        if (!line->has_solution) continue;
        std::vector<StartingPoint>& its = starts[line->input][line->instance];
        if (its.size() == most_for_an_instance) {
            its.pop_back();
            has_too_many = true;
        }
        its.push_back({std::move(line->path).value_or(host::Path{}), std::move(line->choice_ids),
                       std::move(line->values), true});
    }
    if (is_empty) refuse(file.string(), "it holds no result; a start is what --format json prints");
    if (starts.empty()) log::warning(file.string() + ": it holds no solution to start from");
    if (has_too_many)
        log::warning(fmt::format("{}: only {} solutions of an instance are used", file.string(),
                                 most_for_an_instance));
    for (auto& [input, instances] : starts) {
        for (auto& [instance, its] : instances) std::ranges::reverse(its);
    }
    return starts;
}

}  // namespace

std::vector<run::Starts> read_starts(const std::filesystem::path& file, std::string_view problem,
                                     const std::vector<std::filesystem::path>& inputs) {
    StartsByInput starts = starts_in(file, problem);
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
        fmt::format("{}: it holds no solution whose `input` is '{}'{}", file.string(),
                    inputs[static_cast<std::size_t>(first - paired.begin())].string(),
                    others == 0 ? "" : fmt::format(", nor any for {} more of the inputs", others)));
    return paired;
}

}  // namespace bt::cli
