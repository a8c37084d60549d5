#include "cli/report/run_section.hpp"

#include <algorithm>
#include <cmath>

#include "cli/config/units.hpp"
#include "cli/report/cells.hpp"
#include "solve/instance_search.hpp"

namespace bt::cli {

namespace {

// Samples are scaled up to the nodes that were not counted.
std::string profile_json(const search::DepthCounts& counted, const search::DepthCounts& sampled,
                         std::uint64_t nodes) {
    constexpr std::size_t most_rows = 100;
    const std::size_t depths = std::max(counted.rows.size(), sampled.rows.size());
    const std::size_t step = std::max<std::size_t>(1, (depths + most_rows - 1) / most_rows);
    std::vector<std::array<double, std::tuple_size_v<search::DepthCounts::Row>>> rows(
        (depths + step - 1) / step);
    const double scale = static_cast<double>(nodes - std::min(nodes, counted.nodes())) /
                         static_cast<double>(std::max<std::uint64_t>(1, sampled.nodes()));
    for (const auto& [counts, weight] : {std::pair{&counted, 1.0}, {&sampled, scale}}) {
        for (std::size_t depth = 0; depth < counts->rows.size(); ++depth) {
            for (std::size_t fate = 0; fate < rows.front().size(); ++fate)
                rows[depth / step][fate] += weight * static_cast<double>(counts->rows[depth][fate]);
        }
    }
    JsonWriter json;
    json.number("nodes", nodes)
        .number("counted", counted.nodes())
        .number("sampled", sampled.nodes())
        .number("step", step)
        .array("rows");
    for (const auto& row : rows) {
        json.array("");
        for (const double count : row) json.real("", std::round(count));
        json.close();
    }
    return json.finish();
}

}  // namespace

void RunSection::add_to_totals(const solver::Conclusion& result) {
    statuses.add(result.status);
    nodes += result.statistics.nodes;
    time += result.time;
}

void RunSection::feature(const Config& config, const solver::Conclusion& result) {
    featured.emplace(config, label, 1, result);
    if (result.objective && result.goal == Goal::best) values.add(result.time, *result.objective);
    if (result.bound) bounds.add(result.time, *result.bound);
}

std::string RunSection::recount(const Config& config, const host::Model& model,
                                Seconds limit) const {
    constexpr std::uint64_t most_nodes = search::Profile::counted_at_first;
    const std::uint64_t reached = featured->statistics.nodes;
    if (profile.counted().nodes() >= std::min(reached, most_nodes)) return "";

    system::Cores one_core(1);
    one_core.take();
    system::MemoryBudget memory(config.memory, system::MemoryBudget::Covers::reservations);
    search::Resources resources{one_core,    memory,      config.limits, {},
                                config.seed, config.keep, config.cutoff};
    const bool was_stopped = featured->stopped_by != Stop::none;
    resources.limits.nodes = was_stopped ? std::min(reached, most_nodes) : most_nodes;
    resources.limits.time = limit;
    search::Listener unheard;
    search::Job job(model, resources, unheard, Clock::now());
    search::Profile again(search::Profile::Dives::counted);
    job.observers.profile = &again;
    solver::search_instance(job, *config.strategy, config.options);

    const std::uint64_t counted = again.counted().nodes();
    // Lanes and threads visit other nodes than a plain search, so a whole one stands for itself.
    const bool is_whole = !was_stopped && !is_limit(job.summary().stop);
    if (!is_whole && counted <= profile.counted().nodes()) return "";
    return is_whole ? profile_json(again.counted(), {}, counted)
                    : profile_json(again.counted(), profile.sampled(), std::max(reached, counted));
}

void RunSection::write(JsonWriter& json, TreeParts parts, Goal goal) const {
    const Statistics statistics = featured ? featured->statistics : Statistics{};
    json.object("")
        .text("label", label)
        .text("strategy", strategy)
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
        .literal("profile",
                 !recounted_profile.empty()
                     ? recounted_profile
                     : profile_json(profile.counted(), profile.sampled(), statistics.nodes))
        .close();
}

}  // namespace bt::cli
