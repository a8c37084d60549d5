// A report's table of results: every one if there is room, and otherwise the slowest.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "cli/config/config.hpp"
#include "cli/output/formats/json_writer.hpp"
#include "cli/output/formats/summary.hpp"
#include "cli/output/formats/table_format.hpp"
#include "cli/report/cells.hpp"
#include "cli/report/shown_paths.hpp"

namespace bt::cli {

class RowsSection {
public:
    explicit RowsSection(const Config& config) : config_(config) {}

    void add(const std::string& label, std::uint64_t instance, const solver::Conclusion& result) {
        constexpr std::size_t most_in_full = 500;
        if (++results_ <= most_in_full && config_.is_one_of_many())
            rows_.emplace_back(config_, label, instance, result);
        constexpr std::size_t most_rows = 25;
        if (slowest_.size() == most_rows && result.time <= slowest_.back().time) return;
        slowest_.emplace(
            std::ranges::upper_bound(slowest_, result.time, std::greater{}, &Summary::time),
            config_, label, instance, result);
        if (slowest_.size() > most_rows) slowest_.pop_back();
    }

    bool empty() const { return results_ == 0; }

    void write(JsonWriter& json, const ShownPaths& paths) {
        const bool has_all = rows_.size() == results_;
        sort_by_instance(rows_);
        json.number("results", results_).boolean("hasEveryRow", has_all);
        std::vector<Row> table = result_table(config_, has_all ? rows_ : slowest_);
        for (Row& row : table) {
            for (std::string& cell : row) cell = paths.in(cell);
        }
        write_table(json, "rows", table);
    }

private:
    const Config& config_;
    std::uint64_t results_ = 0;
    std::vector<Summary> rows_;     // of the first of many runs
    std::vector<Summary> slowest_;  // the quickest last
};

}  // namespace bt::cli
