// A matrix of 0 and 1, with a row for each option. Above it may stand its size or the items' names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lines.hpp"
#include "statements.hpp"

namespace exact_cover {

// Whether a file that starts so is a matrix. It refuses one that could be read either way.
bool looks_like_rows(std::span<const Lines::Held> lines);

// Gives the statements that the matrix stands for.
class RowReader {
public:
    // `is_asked_for` if params.layout says that this is a matrix.
    RowReader(Lines& lines, bool is_asked_for) : lines_(lines), is_asked_for_(is_asked_for) {}

    // Both are false at the end.
    bool read_items(Statement& item_line);
    bool read(Statement& option);

private:
    void read_heading(const Lines::Held& heading, std::size_t cells, Statement& item_line);

    Lines& lines_;
    bool is_asked_for_;
    std::vector<std::string> names_;  // of the columns
    std::uint64_t first_line_ = 0;    // of the rows
    bool has_labels_ = false;
    bool has_zero_ = false;
    std::int64_t rows_ = 0;
    std::optional<std::int64_t> declared_rows_;
};

}  // namespace exact_cover
