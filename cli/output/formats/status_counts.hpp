#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string>

#include "cli/config/units.hpp"
#include "solve/conclusion.hpp"

namespace bt::cli {

// How many results ended with each status.
class StatusCounts {
public:
    void add(Status status) { ++counts_.at(static_cast<std::size_t>(status)); }
    std::uint64_t total() const { return std::reduce(counts_.begin(), counts_.end()); }

    // "1,200 optimal, 3 feasible"
    std::string text() const {
        std::string text;
        for (std::size_t status = 0; status < counts_.size(); ++status) {
            if (counts_.at(status) == 0) continue;
            text.append(text.empty() ? "" : ", ").append(grouped(counts_.at(status)));
            text.append(" ").append(status_names.at(status));
        }
        return text;
    }

private:
    std::array<std::uint64_t, status_names.size()> counts_{};
};

}  // namespace bt::cli
