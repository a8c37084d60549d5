// What one strategy did over all the inputs. In a sweep, each combination has its own.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/output/formats/json_writer.hpp"
#include "cli/output/formats/summary.hpp"
#include "cli/report/history.hpp"
#include "cli/report/tree_parts.hpp"
#include "search/observe/profile.hpp"

namespace bt::cli {

struct RunSection {
    void add_to_totals(const solver::Conclusion& result);
    void feature(const Config& config, const solver::Conclusion& result);
    // Plain dives are not counted by depth, for that would slow them. This repeats the start of the
    // featured search with counting on. It gives a better profile than the run's own, or else
    // nothing.
    std::string recount(const Config& config, const host::Model& model, Seconds limit) const;
    void write(JsonWriter& json, TreeParts parts, Goal goal) const;

    std::string label;
    std::string sweep;
    std::string strategy;

    StatusCounts statuses;
    std::uint64_t nodes = 0;
    Seconds time{};

    // The rest is of the featured instance.
    std::optional<Summary> featured;
    search::Profile profile;
    std::string recounted_profile;
    History values, bounds;
    Improvements improvements;
};

}  // namespace bt::cli
