#include "rows.hpp"

#include <algorithm>
#include <array>
#include <bt/table.hpp>
#include <utility>

namespace exact_cover {
namespace {

using Cells = std::vector<std::string_view>;

std::string_view row_content(std::string_view line) {
    return bt::before(bt::before(line, "//"), "#");
}

std::optional<bool> bit_in(std::string_view cell) {
    if (cell.size() == 1)
        return cell == "0" || cell == "1" ? std::optional(cell == "1") : std::nullopt;
    // As a program prints a float. A name such as 01 is no bit.
    const std::int64_t number = cell.find('.') == 1 ? bt::parse_integer(cell).value_or(-1) : -1;
    return number == 0 || number == 1 ? std::optional(number == 1) : std::nullopt;
}

// A row with no gaps, such as 0110, is taken apart, and so is one with a label before it.
Cells cells_of(std::string_view line) {
    Cells cells = bt::fields(row_content(line), ",;[]|");
    if (cells.empty() || cells.size() > 2 || (cells.size() == 2 && bt::parse_integer(cells[0])) ||
        cells.back().find_first_not_of("01") != std::string_view::npos)
        return cells;
    const std::string_view packed = cells.back();
    cells.pop_back();
    for (std::size_t at = 0; at < packed.size(); ++at) cells.push_back(packed.substr(at, 1));
    return cells;
}

// The first cell may be a label.
bool is_row(const Cells& cells) {
    return !cells.empty() && (cells.size() > 2 || bit_in(cells[0])) &&
           std::all_of(cells.begin() + 1, cells.end(),
                       [](auto cell) { return bit_in(cell).has_value(); });
}

// A header such as "id 0 1" has a row's cells, and a size such as "1 1" too; either is rare.
std::size_t first_row_in(std::span<const Lines::Held> lines) {
    return static_cast<std::size_t>(
        std::ranges::find_if(lines, [](const auto& line) { return is_row(cells_of(line.text)); }) -
        lines.begin());
}

// Whether the line names only items, and each once.
bool is_option(std::string_view line, const Cells& items) {
    Cells words = bt::fields(bt::before(line, "//"), "");
    std::ranges::sort(words);
    return std::ranges::adjacent_find(words) == words.end() &&
           std::ranges::all_of(words, [&](std::string_view word) {
               return word == "|" || std::ranges::binary_search(items, bt::before(word, ":"));
           });
}

}  // namespace

bool looks_like_rows(std::span<const Lines::Held> lines) {
    const std::size_t first = first_row_in(lines);
    if (first == lines.size() || lines[0].text.find('\\') != std::string::npos) return false;
    Cells items = bt::fields(bt::before(lines[0].text, "//"), "");
    std::ranges::sort(items);
    const auto is_its_option = [&](const Lines::Held& line) { return is_option(line.text, items); };
    const std::size_t width = cells_of(lines[first].text).size();
    const auto is_like_first = [&](const Lines::Held& line) {
        const Cells cells = cells_of(line.text);
        return is_row(cells) && cells.size() == width;
    };
    if (std::ranges::all_of(lines, is_its_option)) {
        if (lines.size() == 1 && width > 2 && items.size() == 1) return first == 0;
        if (lines.size() > 1 && std::ranges::all_of(lines.subspan(1), is_like_first) &&
            cells_of(lines[0].text).size() == width)
            bt::Reader::fail_at(lines[0].number,
                                "the layout is ambiguous: this line could name the items, or be a "
                                "row of a matrix; set params.layout to names or matrix");
        return false;
    }
    // Names such as 0,1 look like cells, and a file with a slip in it is still no matrix.
    const auto options = std::ranges::count_if(lines.subspan(1), is_its_option);
    const auto rows = std::ranges::count_if(lines, is_like_first);
    if (first == 0) return rows > options || !is_its_option(lines[0]);
    return rows > options && !is_its_option(lines[first - 1 == 0 ? first : first - 1]);
}

void RowReader::read_heading(const Lines::Held& heading, std::size_t cells, Statement& item_line) {
    const std::string_view text = row_content(heading.text);
    const std::size_t separator = text.find_first_of(",;\t");
    Cells names = bt::fields(text, ",;");
    bt::Row cells_as_written;
    if (separator != std::string_view::npos && text.find('|') == std::string_view::npos) {
        // A spreadsheet's names may hold blanks.
        for (std::string_view rest = text; !rest.empty();) {
            const std::string_view cell = rest.substr(0, rest.find(text[separator]));
            rest.remove_prefix(std::min(rest.size(), cell.size() + 1));
            std::string name;
            for (const std::string_view word : bt::fields(cell, ""))
                name.append(name.empty() ? "" : " ") += word;
            if (!name.empty()) cells_as_written.push_back(name);
        }
        names.assign(cells_as_written.begin(), cells_as_written.end());
    }
    const std::size_t columns =
        names.size() - static_cast<std::size_t>(std::ranges::count(names, "|"));
    const auto width = static_cast<std::int64_t>(cells - (has_labels_ ? 1 : 0));
    if (names.size() == 2 && bt::parse_integer(names[0]) &&
        (bt::parse_integer(names[1]) == width || bt::parse_integer(names[0]) == width) &&
        bt::parse_integer(names[1])) {
        declared_rows_ = bt::parse_integer(names[bt::parse_integer(names[1]) == width ? 0 : 1]);
        bt::Reader::note("line " + std::to_string(heading.number) + " is taken for the size");
        return;
    }
    // The corner above the labels may have a name, or be empty.
    const bool has_empty_corner = separator == 0 || text.starts_with("\"\"");
    has_labels_ |= has_empty_corner && columns + 1 == cells;
    if (columns != cells && (!has_labels_ || columns + 1 != cells)) {
        if (text.find('|') != std::string_view::npos)
            bt::Reader::fail_at(heading.number,
                                "this line marks secondary items with '|', but has " +
                                    std::to_string(columns) + " names for " +
                                    std::to_string(width) + " columns");
        bt::Reader::warn_at(heading.number, "skipped as a title; to name the items it would need " +
                                                std::to_string(width) + " names, and it has " +
                                                std::to_string(columns));
        return;
    }
    for (const std::string_view name :
         std::span(names).subspan(has_labels_ && columns == cells ? 1 : 0)) {
        item_line.words.push_back({std::string(name), heading.number});
        if (name != "|") names_.emplace_back(name);
    }
    bt::Reader::note("line " + std::to_string(heading.number) + " names the items");
}

bool RowReader::read_items(Statement& item_line) {
    const std::span<const Lines::Held> lines = lines_.first();
    if (lines.empty()) return false;
    const std::size_t first = first_row_in(lines);
    if (first == lines.size())
        bt::Reader::fail_at(lines[0].number, "expected a matrix, but no row of 0 and 1 follows");
    first_line_ = lines[first].number;
    const Cells cells = cells_of(lines[first].text);
    // Labels that count from 0 or 1 look like cells at first.
    std::int64_t next = bt::parse_integer(cells[0]).value_or(0);
    has_labels_ = !bit_in(cells[0]) && !bt::parse_integer(cells[0]);
    has_labels_ |= lines.size() > first + 2 &&
                   std::ranges::all_of(lines.subspan(first, 3), [&](const Lines::Held& line) {
                       const Cells row = cells_of(line.text);
                       return !row.empty() && bt::parse_integer(row[0]) == next++;
                   });
    bool is_nearest = true;
    for (std::size_t above = first; above-- > 0;) {
        if (cells_of(lines[above].text).empty()) continue;
        if (std::exchange(is_nearest, false)) {
            read_heading(lines[above], cells.size(), item_line);
        } else {
            bt::Reader::warn_at(lines[above].number, "skipped as a title");
        }
    }
    if (has_labels_) bt::Reader::note("the first column is taken for the rows' labels");
    while (names_.size() + (has_labels_ ? 1 : 0) < cells.size()) {
        names_.push_back('c' + std::to_string(names_.size() + 1));
        item_line.words.push_back({names_.back(), first_line_});
    }
    if (names_.empty()) bt::Reader::fail_at(first_line_, "the rows have labels, but no cells");
    return true;
}

bool RowReader::read(Statement& option) {
    while (const auto line = lines_.next_line()) {
        if (lines_.line_number() < first_line_ || line->starts_with('|')) continue;
        const Cells cells = cells_of(*line);
        if (cells.empty()) continue;
        const std::size_t skipped = has_labels_ ? 1 : 0;
        // Empty cells are no fields, and would shift those after them.
        const std::string_view inner(cells[skipped < cells.size() ? skipped : 0].begin(),
                                     cells.back().begin());
        if (std::ranges::any_of(std::array{",,", ";;", "\t\t", ", ,"}, [&](const char* gap) {
                return inner.find(gap) != std::string_view::npos;
            }))
            lines_.fail("this row has an empty cell; write 0 in it");
        if (cells.size() != names_.size() + skipped)
            lines_.fail("this row has " + std::to_string(cells.size()) +
                        " cells, and that on line " + std::to_string(first_line_) + " has " +
                        std::to_string(names_.size() + skipped));
        option.words.clear();
        option.line = lines_.line_number();
        option.as_written =
            "row " + (has_labels_ ? std::string(cells[0]) : std::to_string(rows_ + 1));
        if (!option.as_written.ends_with(':')) option.as_written += ':';
        for (std::size_t column = 0; column < names_.size(); ++column) {
            const std::optional<bool> bit = bit_in(cells[skipped + column]);
            if (!bit)
                lines_.fail("a cell is " + bt::quote(cells[skipped + column]) +
                            "; expected 0 or 1. To count an item more than once, see "
                            "docs/constraints.md");
            has_zero_ |= !*bit;
            if (!*bit) continue;
            option.words.push_back({names_[column], option.line});
            option.as_written.append(" ").append(names_[column]);
        }
        ++rows_;
        return true;
    }
    if (!has_zero_ && !is_asked_for_)
        bt::Reader::fail_at(first_line_,
                            "the matrix has no 0; if empty cells stand for it, fill them in, and "
                            "otherwise set params.layout=matrix");
    if (declared_rows_.value_or(rows_) != rows_)
        lines_.fail("the size above the matrix says " + std::to_string(*declared_rows_) +
                    " rows, but there are " + std::to_string(rows_));
    return false;
}

}  // namespace exact_cover
