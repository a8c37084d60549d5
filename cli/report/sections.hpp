// Parts of a report's data, as JSON. page/data.js has their types.
#pragma once

#include <string>
#include <vector>

#include "cli/report/pictures.hpp"
#include "search/observe/outline.hpp"
#include "search/observe/profile.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {

// A value over time, thinned as it grows. The last point is always kept.
class History {
public:
    void add(Seconds time, Decimal value);
    std::string json() const;
    bool is_thinned() const { return stride_ > 1; }

private:
    std::vector<std::string> points_;
    std::string last_;
    std::uint64_t seen_ = 0, stride_ = 1;
};

// Samples are scaled up to the nodes that were not counted.
std::string profile_json(const search::DepthCounts& counted, const search::DepthCounts& sampled,
                         std::uint64_t nodes);

// Nodes that are reached after `draw_until` have no picture.
std::string tree_json(const host::Model& model, const search::Outline& outline, Pictures& pictures,
                      Clock::time_point draw_until);

}  // namespace bt::cli
