// Parts of a report's data, as JSON. page/data.js has their types.
#pragma once

#include <string>
#include <vector>

#include "cli/report/pictures.hpp"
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
std::string profile_json(const search::Profile& profile, std::uint64_t nodes);

std::string tree_json(const host::Model& model, const host::Replay* solution, Pictures& pictures);

}  // namespace bt::cli
