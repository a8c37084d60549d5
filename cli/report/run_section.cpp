#include "cli/report/run_section.hpp"

#include "cli/config/units.hpp"

namespace bt::cli {

void RunSection::add_to_totals(const solver::Conclusion& result) {
    statuses.add(result.status);
    nodes += result.statistics.nodes;
    time += result.time;
}

void RunSection::feature(const Config& config, const solver::Conclusion& result) {
    featured.emplace(config, label, 1, result);
    statistics = result.statistics;
    if (result.objective && result.goal == Goal::best) values.add(result.time, *result.objective);
    if (result.bound) bounds.add(result.time, *result.bound);
}

void RunSection::write(JsonWriter& json, TreeParts parts, Goal goal) const {
    json.object("")
        .text("label", label)
        .text("strategy", strategy)
        .number("instances", statuses.total())
        .boolean("finished", featured && featured->is_finished())
        .boolean("walksTree", parts.walks_tree(strategy))
        .boolean("hasProfile", parts.has_profile(strategy, goal))
        .literal("improvements", improvements.json())
        .object("work")
        .number("nodes", statistics.nodes)
        .number("propagations", statistics.propagations)
        .number("conflicts", statistics.conflicts)
        .number("clauses", statistics.clauses)
        .number("restarts", statistics.restarts)
        .close();
    write_cells(
        json, "totals",
        {sweep.empty() ? label : sweep, statuses.text(), duration_text(time), grouped(nodes)});
    write_cells(json, "cells", featured ? featured->cells() : std::vector<std::string>{});
    json.literal("values", values.json())
        .literal("bounds", bounds.json())
        .boolean("thinned", values.is_thinned() || bounds.is_thinned())
        .literal("profile", !recounted_profile.empty()
                                ? recounted_profile
                                : profile_json(profile.counted(), profile.sampled(),
                                               featured ? featured->nodes : 0))
        .close();
}

}  // namespace bt::cli
