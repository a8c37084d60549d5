#include "cli/output/formats/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "cli/config/units.hpp"

namespace bt::cli {
namespace {

bool is_more(const Count& a, const Count& b) {
    const std::string left = a.text();
    const std::string right = b.text();
    return std::pair(left.size(), left) > std::pair(right.size(), right);
}

}  // namespace

Summary::Summary(const Config& config, std::string strategy_label, std::uint64_t number,
                 const solver::Conclusion& result)
    : Figures(result),
      run(config.run),
      input(config.input.value_or("").string()),
      sweep(config.sweep),
      strategy(std::move(strategy_label)),
      instance(number),
      has_solution(result.solution.has_value()) {
    // A plugin may refuse a solution as it describes it, and a table must not pass over that.
    if (result.solution && !result.solution->is_assignment()) std::ignore = result.solution->text();
}

bool Summary::is_finished() const {
    return status == Status::feasible ? goal == Goal::first : status != Status::unknown;
}

void sort_by_instance(std::vector<Summary>& rows) {
    std::ranges::stable_sort(rows, {},
                             [](const Summary& row) { return std::pair(row.run, row.instance); });
}

bool has_found_more(const Summary& a, const Summary& b) {
    if (a.count) return is_more(*a.count, b.count.value_or(Count{}));
    if (a.goal != Goal::best || !a.objective || !b.objective)
        return a.has_solution && !b.has_solution;
    return a.minimizes ? a.objective->digits < b.objective->digits
                       : a.objective->digits > b.objective->digits;
}

std::vector<std::string> summary_headings(Goal goal) {
    return {"instance", "strategy",     "status",     enumerates(goal) ? "count" : "value",
            "bound",    "time to best", "total time", "nodes",
            "memory"};
}

std::vector<std::string> Summary::cells() const {
    return {std::to_string(instance),
            strategy,
            std::string(name_of(status)) +
                (is_limit(stopped_by) ? fmt::format(" ({})", name_of(stopped_by)) : ""),
            count       ? count->text()
            : objective ? objective->text()
                        : "-",
            bound ? bound->text() : "-",
            has_solution ? duration_text(time_to_best) : "-",
            duration_text(time),
            grouped(statistics.nodes),
            size_text(memory)};
}

std::string label_of(const search::Strategy& strategy, const host::Arguments& options) {
    std::string list;
    for (const auto& [option, text] : options.changed())
        list += fmt::format("{}{}={}", list.empty() ? " (" : ", ", option.name, text);
    return std::string(strategy.name) + list + (list.empty() ? "" : ")");
}

std::string contradiction(const Summary& claim, const Summary& witness) {
    const auto text = [&](const std::string& claimed, const std::string& found) {
        return fmt::format("instance {}: {} proves {}, but {} finds {}", claim.instance,
                           claim.strategy, claimed, witness.strategy, found);
    };
    if (claim.status == Status::infeasible && witness.has_solution)
        return text("that there is no solution", "one");
    if (claim.status == Status::complete && witness.count && is_more(*witness.count, *claim.count))
        return text("a count of " + claim.count->text(), witness.count->text());
    if (claim.bound && witness.objective &&
        (claim.minimizes ? witness.objective->digits < claim.bound->digits
                         : witness.objective->digits > claim.bound->digits))
        return text("that nothing is better than " + claim.bound->text(),
                    witness.objective->text());
    return "";
}

}  // namespace bt::cli
