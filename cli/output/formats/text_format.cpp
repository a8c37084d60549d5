#include "cli/output/formats/text_format.hpp"

#include <fmt/format.h>

#include "cli/config/units.hpp"
#include "host/input/encoding.hpp"

namespace bt::cli {
namespace {

// "3", or for several objectives "3 then 1.5 then none".
template <class Numbers>
std::string in_priority(const Numbers& numbers) {
    std::string text;
    for (const std::optional<Decimal> number : numbers)
        text += (text.empty() ? "" : " then ") + (number ? number->text() : "none");
    return text;
}

}  // namespace

std::string verdict(const solver::Conclusion& result) {
    std::string text(name_of(result.status));
    if (result.count) {
        text +=
            fmt::format(", {}{} solution{}", result.status == Status::complete ? "" : "at least ",
                        result.count->text(), *result.count == 1 ? "" : "s");
    }
    if (result.objective)
        text += ", objective " + (result.objectives.empty() ? result.objective->text()
                                                            : in_priority(result.objectives));
    if (result.status != Status::optimal) {
        if (result.bound) text += ", bound " + in_priority(result.bounds);
        if (result.gap) text += ", gap " + share_text(*result.gap);
    }
    if (is_limit(result.stopped_by))
        text += fmt::format(", stopped by {}", name_of(result.stopped_by));
    if (result.stopped_in != solver::Phase::search)
        text += fmt::format(" during {}", name_of(result.stopped_in));
    if (!result.reason.empty()) text += ": " + result.reason;
    return text;
}

std::string solution_text(const host::Model& model, const host::Replay& solution) {
    std::string text = solution.text();
    if (model.bare_output()) return text;
    if (model.has_objective()) text += "objective " + in_priority(solution.objectives()) + '\n';
    if (text.find('\n') + 1 != text.size()) text += '\n';
    return text;
}

std::string named_lines(std::string_view name, std::string text) {
    if (name.empty()) return text;
    const std::string prefix = host::printable(name) + ": ";
    std::string named;
    for (const char c : text) {
        if (c != '\n' && (named.empty() || named.back() == '\n')) named += prefix;
        named += c;
    }
    return named;
}

std::string result_text(std::string_view name, std::uint64_t instance, const host::Model* model,
                        const solver::Conclusion& result) {
    std::string text = result.solution && result.kept.empty() ? result.solution->text() : "";
    for (std::uint64_t rank = 0; const search::ValuedPath& kept : result.kept) {
        const host::Replay solution = solver::replayed(*model, kept);
        text += solution.text();
        if (!model->bare_output())
            text += fmt::format("rank {}, objective {}\n\n", ++rank, solution.objective()->text());
    }
    const bool listed = result.goal == Goal::all && result.statistics.solutions != 0;
    if (model != nullptr && model->bare_output())
        return named_lines(name, result.solution || listed ? text : verdict(result) + '\n');
    if (instance > 1 && result.solution) text.insert(0, 1, '\n');
    const std::string number = instance == 0 ? "" : fmt::format("instance {}: ", instance);
    return text + named_lines(name, number + verdict(result) + '\n');
}

}  // namespace bt::cli
