// A report's table of results: every one if there is room, and otherwise the slowest.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "cli/output/formats/json_writer.hpp"
#include "cli/output/formats/summary.hpp"
#include "cli/report/shown_paths.hpp"

namespace bt::cli {

class RowsSection {
public:
    explicit RowsSection(const Config& config) : config_(config) {}

    void add(const std::string& label, std::uint64_t instance, const solver::Conclusion& result);
    bool empty() const { return results_ == 0; }
    void write(JsonWriter& json, const ShownPaths& paths);

private:
    const Config& config_;
    std::uint64_t results_ = 0;
    std::vector<Summary> rows_;     // of the first of many runs
    std::vector<Summary> slowest_;  // a heap, with the quickest on top
};

}  // namespace bt::cli
