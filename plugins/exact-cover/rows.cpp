#include "rows.hpp"

#include <algorithm>

#include "tables/numbers.hpp"
#include "tables/words.hpp"

namespace exact_cover {
namespace {

using tables::bit_in;
using tables::Cells;
using tables::Row;

// A row with no gaps, such as 0110, is taken apart, and so is one with a label before it.
Cells cells_of(const Row& row) {
    Cells cells = row.cells;
    if (cells.empty() || cells.size() > 2 || (cells.size() == 2 && bt::parse_integer(cells[0])) ||
        cells.back().find_first_not_of("01") != std::string_view::npos)
        return cells;
    const std::string_view packed = cells.back();
    cells.pop_back();
    for (std::size_t at = 0; at < packed.size(); ++at) cells.push_back(packed.substr(at, 1));
    return cells;
}

// The first cell may be a label.
bool has_bits(const Row& row) {
    const Cells cells = cells_of(row);
    return !cells.empty() && (cells.size() > 2 || bit_in(cells[0])) &&
           std::all_of(cells.begin() + 1, cells.end(), bit_in);
}

Cells sorted_words(const Row& row) {
    Cells words = bt::fields(bt::before(row.text, "//"), "");
    std::ranges::sort(words);
    return words;
}

// Labels that count from 0 or 1 look like cells at first.
bool start_with_labels(std::span<const Row> rows) {
    Cells labels;
    for (const Row& row : rows) {
        if (labels.size() < 3 && !row.cells.empty()) labels.push_back(cells_of(row)[0]);
    }
    const std::optional<std::int64_t> first = bt::parse_integer(labels[0]);
    return !first || first > 1 || tables::count_up(labels);
}

// What the line above the rows says.
struct Heading {
    std::ptrdiff_t cells;  // in each row
    bool has_labels;       // for the rows, in the first column
    bt::Row items{};
    std::optional<std::int64_t> rows{};

    std::ptrdiff_t width() const { return cells - (has_labels ? 1 : 0); }

    void read(const Row& row, const tables::Table& table) {
        const std::string_view text = bt::before(bt::before(row.text, "//"), "#");
        const bool has_secondary = text.find('|') != std::string_view::npos;
        const std::size_t separator = text.find_first_of(",;\t");
        const Cells words = bt::fields(text);
        bt::Row names(words.begin(), words.end());
        if (separator != std::string_view::npos && !has_secondary) {
            // A spreadsheet's names may hold blanks, and the corner above the labels may be empty.
            names = table.cells_between(text, text[separator]);
            const bool has_empty_corner = names[0].empty();
            std::erase(names, "");
            has_labels |= has_empty_corner && std::ssize(names) + 1 == cells;
        }
        if (names.size() == 2 && bt::parse_integer(names[0]) && bt::parse_integer(names[1])) {
            if (bt::parse_integer(names[0]) == width()) rows = bt::parse_integer(names[1]);
            if (bt::parse_integer(names[1]) == width()) rows = bt::parse_integer(names[0]);
            if (rows) return;
        }
        const std::ptrdiff_t named = std::ssize(names) - std::ranges::count(names, "|");
        if (named == width() || named == cells)
            return items.assign(names.begin() + (named - width()), names.end());
        const std::string mismatch =
            "has " + std::to_string(named) + " names for " + std::to_string(width()) + " columns";
        if (has_secondary)
            bt::Reader::fail_at(row.line,
                                "this line marks secondary items with '|', but " + mismatch);
        bt::Reader::warn_at(row.line, "skipped as a title, since it " + mismatch);
    }
};

}  // namespace

bool looks_like_rows(std::span<const Row> start) {
    const auto first = std::ranges::find_if(start, has_bits);
    if (first == start.end() || start[0].text.find('\\') != std::string::npos) return false;
    const Cells items = sorted_words(start[0]);
    const auto is_option = [&](const Row& row) {
        const Cells words = sorted_words(row);
        return std::ranges::adjacent_find(words) == words.end() &&
               std::ranges::all_of(words, [&](std::string_view word) {
                   return word == "|" || std::ranges::binary_search(items, bt::before(word, ":"));
               });
    };
    const std::size_t width = cells_of(*first).size();
    const auto is_row = [&](const Row& row) {
        return has_bits(row) && cells_of(row).size() == width;
    };
    if (std::ranges::all_of(start, is_option)) {
        if (start.size() == 1) return width > 2 && items.size() == 1;
        if (std::ranges::all_of(start.subspan(1), is_row) && cells_of(start[0]).size() == width)
            bt::Reader::fail_at(start[0].line,
                                "the layout is ambiguous: this line could name the items, or be a "
                                "row of a matrix; set params.layout to names or matrix");
        return false;
    }
    // Names such as 0,1 look like cells, and a file with a slip in it is still no matrix.
    const bool has_more_rows =
        std::ranges::count_if(start, is_row) > std::ranges::count_if(start.subspan(1), is_option);
    if (first == start.begin()) return has_more_rows || !is_option(*first);
    return has_more_rows && !is_option(first == start.begin() + 1 ? *first : *(first - 1));
}

Matrix read_rows(tables::Table& table, std::span<const Row> start, bool is_asked_for) {
    const auto first = std::ranges::find_if(start, has_bits);
    if (first == start.end())
        bt::Reader::fail_at(start[0].line, "expected a matrix, but no row of 0 and 1 follows");
    Heading heading{std::ssize(cells_of(*first)), start_with_labels({first, start.end()})};
    const auto above = std::find_if(std::reverse_iterator(first), start.rend(),
                                    [](const Row& row) { return !row.cells.empty(); });
    if (above != start.rend()) heading.read(*above, table);
    if (above != start.rend() && above->line != start[0].line && !start[0].cells.empty())
        bt::Reader::warn_at(start[0].line, "skipped as a title");
    if (heading.has_labels) bt::Reader::note("the first column is taken for the rows' labels");
    bt::Row& items = heading.items;
    const std::uint64_t item_line = items.empty() ? first->line : above->line;
    while (std::ssize(items) < heading.width())
        items.push_back('c' + std::to_string(items.size() + 1));
    Builder builder({items.begin(), items.end()}, item_line);
    std::erase(items, "|");
    const std::size_t skipped = heading.has_labels ? 1 : 0;
    std::int64_t rows = 0;
    bool has_zero = false;
    while (table.next()) {
        if (table.line() < first->line) continue;
        const Cells cells = cells_of(table.row());
        if (std::ssize(cells) != heading.cells)
            table.fail("this row has " + std::to_string(cells.size()) +
                       " cells, and that on line " + std::to_string(first->line) + " has " +
                       std::to_string(heading.cells));
        if (tables::has_empty_cell_between(cells[skipped], cells.back()))
            table.fail("this row has an empty cell; write 0 in it");
        Cells used;
        for (std::size_t at = skipped; at < cells.size(); ++at) {
            const std::optional<bool> bit = bit_in(cells[at]);
            if (!bit)
                table.fail("a cell is " + bt::quote(cells[at]) +
                           "; expected 0 or 1. To count an item more than once, see "
                           "docs/constraints.md");
            if (*bit) used.emplace_back(items[at - skipped]);
        }
        has_zero |= used.size() < items.size();
        ++rows;
        const std::string label =
            heading.has_labels ? std::string(bt::before(cells[0], ":")) : std::to_string(rows);
        builder.add_option(used, "row " + label + ": " + tables::joined(used), table.line());
    }
    if (!has_zero && !is_asked_for)
        bt::Reader::fail_at(first->line,
                            "the matrix has no 0; if empty cells stand for it, fill them in, and "
                            "otherwise set params.layout=matrix");
    if (heading.rows.value_or(rows) != rows)
        table.fail("the size above the matrix says " + std::to_string(*heading.rows) +
                   " rows, but there are " + std::to_string(rows));
    return builder.finish("as a matrix, with a column for each item and a row for each option");
}

}  // namespace exact_cover
