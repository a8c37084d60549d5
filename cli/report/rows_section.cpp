#include "cli/report/rows_section.hpp"

#include <algorithm>

#include "cli/output/formats/table_format.hpp"
#include "cli/report/sections.hpp"

namespace bt::cli {

void RowsSection::add(const std::string& label, std::uint64_t instance,
                      const solver::Conclusion& result) {
    constexpr std::size_t most_in_full = 500;
    if (++results_ <= most_in_full && config_.is_one_of_many())
        rows_.emplace_back(config_, label, instance, result);
    constexpr std::size_t most_rows = 25;
    if (slowest_.size() == most_rows) {
        if (result.time <= slowest_.front().time) return;
        std::ranges::pop_heap(slowest_, std::greater{}, &Summary::time);
        slowest_.pop_back();
    }
    slowest_.emplace_back(config_, label, instance, result);
    std::ranges::push_heap(slowest_, std::greater{}, &Summary::time);
}

void RowsSection::write(JsonWriter& json, const ShownPaths& paths) {
    const bool has_all = rows_.size() == results_;
    std::ranges::sort(slowest_, std::greater{}, &Summary::time);
    // The instances of one run may have ended out of order.
    for (auto first = rows_.begin(); first != rows_.end();) {
        const auto end = std::find_if(first, rows_.end(), [&](const Summary& row) {
            return row.input != first->input || row.sweep != first->sweep;
        });
        std::ranges::stable_sort(first, end, {}, &Summary::instance);
        first = end;
    }
    json.number("results", results_).boolean("hasEveryRow", has_all);
    std::vector<Row> table = result_table(config_, has_all ? rows_ : slowest_);
    for (Row& row : table) {
        for (std::string& cell : row) cell = paths.in(cell);
    }
    write_table(json, "rows", table);
}

}  // namespace bt::cli
