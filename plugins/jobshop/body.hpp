// The numbers of a shop's file, before it is known what they mean.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "instance.hpp"
#include "tables/table.hpp"

namespace jobshop {

inline constexpr std::int64_t most_operations = 100'000;
inline constexpr std::int64_t longest_duration = 1'000'000'000'000;

struct Cell {
    std::string text;
    std::uint64_t line;
};

// The lines below the sizes.
struct Body {
    std::size_t jobs, machines;
    std::vector<Cell> cells{};
    std::vector<std::size_t> line_lengths{};
    bool has_short_jobs = false;  // then each job is one line

    void add_line(const tables::Table& table) {
        for (const std::string_view cell : table.cells())
            cells.push_back({std::string(cell), table.line()});
        line_lengths.push_back(table.cells().size());
    }
};

inline std::int64_t number_in(const Cell& cell, const std::string& what, std::int64_t least,
                              std::int64_t most) {
    const std::optional<std::int64_t> number = bt::parse_integer(cell.text);
    if (number >= least && number <= most) return *number;
    bt::Reader::fail_at(cell.line, what + " is " + bt::quote(cell.text) +
                                       "; expected a whole number from " + std::to_string(least) +
                                       " to " + std::to_string(most));
}

// The machine has the number that the file gives it.
inline Way way_in(const Cell& machine, const Cell& duration, std::size_t machines) {
    return {static_cast<std::size_t>(
                number_in(machine, "a machine", 0, static_cast<std::int64_t>(machines))),
            number_in(duration, "a duration", 0, longest_duration)};
}

}  // namespace jobshop
