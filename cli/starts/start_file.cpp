#include "cli/starts/start_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bt/fields.hpp>

#include "cli/config/settings.hpp"
#include "cli/output/logging/log.hpp"
#include "cli/starts/result_file.hpp"

namespace bt::cli {

StartsByInput read_starts(const std::filesystem::path& file, std::string_view problem) {
    constexpr std::size_t most_for_an_instance = 100'000;
    ResultFile results(file);
    StartsByInput starts;
    bool is_empty = true;
    bool has_too_many = false;
    while (std::optional<ResultLine> line = results.next()) {
        is_empty = false;
        if (!line->problem.empty() && line->problem != problem)
            refuse(line->place, fmt::format("this is a result of problem {}, not of {}",
                                            quote(line->problem), quote(problem)));
        if (!line->has_solution) continue;
        std::vector<StartingPoint>& its = starts[line->input][line->instance];
        if (its.size() == most_for_an_instance) {
            its.pop_back();
            has_too_many = true;
        }
        its.push_back({std::move(line->path).value_or(host::Path{}), std::move(line->choice_ids),
                       std::move(line->values)});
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

}  // namespace bt::cli
