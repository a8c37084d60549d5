#include "tables/table.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "tables/numbers.hpp"
#include "tables/words.hpp"

namespace tables {
namespace {

void split_into(Cells& cells, std::string_view text, std::string_view separators) {
    cells.clear();
    for (std::string_view cell; !(cell = bt::take_field(text, separators)).empty();)
        cells.push_back(cell);
}

// A spreadsheet's error, such as #N/A, is a cell.
std::string_view before_hash(std::string_view text) {
    const std::string_view content = bt::before(text, "#");
    std::string_view rest = text.substr(content.size());
    const bool is_error =
        !rest.empty() && is_among(bt::take_field(rest), "#N/A #DIV/0! #VALUE! #REF! #NAME? #NUM!");
    return is_error ? text : content;
}

bool has_open_quote(std::string_view text) { return std::ranges::count(text, '"') % 2 != 0; }

}  // namespace

bool has_empty_cell_between(std::string_view first, std::string_view last) {
    const std::string_view text(first.begin(), last.begin());
    return std::ranges::any_of(std::array{",,", ";;", "\t\t", ", ,"}, [&](const char* gap) {
        return text.find(gap) != std::string_view::npos;
    });
}

bool Table::next_text() {
    if (lines_passed_ < lines_ahead_.size()) {
        row_.line = first_line_ahead_ + lines_passed_;
        row_.text = lines_ahead_[lines_passed_++];
        return true;
    }
    const std::optional<std::string_view> text = reader_.next_line();
    row_.text = text.value_or("");
    row_.line = reader_.line_number();
    return text.has_value();
}

bool Table::next_line() {
    const bool found = next_text();
    separator_ != 0 ? split_below_header() : split(row_);
    return found;
}

bool Table::next() {
    while (next_line()) {
        if (!cells().empty()) return true;
    }
    return false;
}

void Table::put_back() {
    if (line() >= first_line_ahead_ + lines_ahead_.size()) return reader_.put_back();
    --lines_passed_;
}

void Table::split(Row& row) {
    std::string_view content = before_hash(row.text);
    if (!syntax_.comment.empty()) content = bt::before(content, syntax_.comment);
    row.has_comment = content.size() != row.text.size();
    if (syntax_.has_decimal_commas && content.find(',') != std::string_view::npos) {
        split_at_commas(content, row.cells);
    } else {
        split_into(row.cells, content, syntax_.separators);
    }
    if (syntax_.is_comment != nullptr && !row.cells.empty() && syntax_.is_comment(row)) {
        row.cells.clear();
        row.has_comment = true;
    }
}

// A comma is part of a number if blanks, semicolons or quotes already divide the line.
void Table::split_at_commas(std::string_view content, Cells& cells) {
    const auto is_divided = [&] {
        return cells.size() > 1 && std::ranges::all_of(cells, [](std::string_view cell) {
                   return cell.find(',') == std::string_view::npos || is_number(cell);
               });
    };
    split_into(cells, content, ";");
    if (is_divided()) return;
    if (content.find('"') != std::string_view::npos) {
        unquoted_ = cells_between(bt::trimmed(content), ',');
        std::erase(unquoted_, "");
        cells.assign(unquoted_.begin(), unquoted_.end());
        if (cells.size() > 1 && std::ranges::all_of(cells, is_number)) return;
    }
    split_into(cells, content, syntax_.separators);
}

bt::Row Table::cells_between(std::string_view text, char separator) const {
    if (has_open_quote(text)) return {std::string(text)};
    const std::uint64_t lines_read = reader_.line_number();
    bt::Row cells = bt::read_row(reader_, text, separator);
    if (reader_.line_number() != lines_read) fail("a quote is never closed; close it or remove it");
    return cells;
}

void Table::join_decimal_comma() {
    const Cells joined = bt::fields(before_hash(row_.text), ";");
    if (cells().size() == 2 && joined.size() == 1 && is_number(joined[0])) row_.cells = joined;
}

void Table::split_below_header() {
    const bool starts_with_hash = row_.text.starts_with('#');
    unquoted_ = bt::read_row(reader_, row_.text, separator_);
    row_.cells.clear();
    while (!unquoted_.empty() && unquoted_.back().empty()) unquoted_.pop_back();
    if (unquoted_.empty() || (unquoted_.size() == 1 && unquoted_[0].starts_with('#'))) return;

    // "#12" is a number, and "#tent" may be a row that was struck out.
    if (starts_with_hash && !is_number(unquoted_[0].substr(1, 1)))
        fail(
            "this row starts with '#', so it could be a comment or an item; remove the row, or "
            "put its first cell in quotes");
    // Two stray quotes, such as marks for inches, can make a valid cell of the rows between them.
    const auto holds_a_row = [&](std::string_view cell) {
        const std::string_view lines = cell.substr(0, cell.rfind('\n'));
        return lines.size() != cell.size() &&
               std::cmp_greater_equal(std::ranges::count(cell, separator_) + 1, columns_) &&
               std::ranges::count_if(bt::fields(lines, {&separator_, 1}), is_number) >= 2;
    };
    if (reader_.line_number() != line() && std::ranges::any_of(unquoted_, holds_a_row))
        fail("a quote makes one item of this line and those up to " +
             std::to_string(reader_.line_number()) +
             ", which look like several; remove the quotes, or the line breaks");
    if (unquoted_.size() > columns_)
        fail("this row has " + std::to_string(unquoted_.size()) + " cells and the header has " +
             std::to_string(columns_) + "; put quotes around a cell that holds the separator");
    unquoted_.resize(columns_);
    row_.cells.assign(unquoted_.begin(), unquoted_.end());
}

bool Table::skip_titles(const char* expected, const std::function<Role()>& role_of_row) {
    bt::Titles titles(reader_, expected);
    // Words above a heading are surely a title. The user is told of any other, and of numbers.
    int without_numbers = 0;
    int harmless = 0;
    while (next_line()) {
        const Role role = role_of_row();
        if (role == Role::title && !cells().empty()) {
            titles.skip();
            without_numbers += std::ranges::none_of(cells(), is_number) ? 1 : 0;
        }
        if (role == Role::heading || role == Role::header) harmless = without_numbers;
        if (role != Role::header && role != Role::data) continue;
        titles.data_follows(harmless);
        return true;
    }
    titles.input_ends();
    return false;
}

void Table::hold_row() {
    held_text_ = std::string(row_.text);
    row_.text = held_text_;
    split(row_);
}

// A quoted heading may hold a line break.
void Table::join_wrapped_headings() {
    const std::size_t quote = row_.text.rfind('"');
    if (!has_open_quote(row_.text) || cells().empty() ||
        (quote != 0 && row_.text.find_first_of(",;\t|", quote - 1) != quote - 1))
        return;
    std::string text(row_.text);
    while (has_open_quote(text)) {
        const std::optional<std::string_view> more = reader_.next_line();
        const Cells words = bt::fields(more.value_or(""));
        if (!more || (!words.empty() && is_number(words.back())) ||
            reader_.line_number() > line() + 10)
            fail("a quote is never closed; close it or remove it");
        text.append(" ").append(*more);
    }
    row_.text = text;
    hold_row();
}

bool Table::take_header(const std::function<bool(const bt::Row&)>& accepts) {
    join_wrapped_headings();
    hold_row();
    for (const char separator : {',', ';', '\t', '|'}) {
        const bt::Row headings = cells_between(row_.text, separator);
        if (!accepts(headings)) continue;
        separator_ = separator;
        columns_ = headings.size();
        return true;
    }
    return false;
}

Sample Table::look_ahead() {
    constexpr std::size_t fewest_rows = 4;
    constexpr std::size_t most_rows = 1000;
    constexpr std::size_t most_lines = 100'000;
    constexpr std::size_t most_bytes = 1 << 20;
    Sample sample;
    first_line_ahead_ = line();
    std::optional<std::string_view> text = row_.text;
    for (std::size_t rows = 0, bytes = 0; text; text = reader_.next_line()) {
        if (rows == most_rows || sample.rows.size() == most_lines ||
            (rows >= fewest_rows && bytes > most_bytes)) {
            reader_.put_back();
            break;
        }
        Row row{lines_ahead_.emplace_back(*text), {}, line() + sample.rows.size()};
        split(row);
        rows += row.cells.empty() ? 0U : 1U;
        bytes += text->size();
        sample.rows.push_back(std::move(row));
    }
    sample.is_whole = !text;
    next_line();
    return sample;
}

bool Table::next_line_starts_with(std::string_view letters) {
    hold_row();
    const std::optional<std::string_view> text = reader_.next_line();
    if (text) reader_.put_back();
    return text && text->find_first_of(letters) == 0;
}

std::int64_t Table::integer(std::string_view cell, const char* what, std::int64_t least,
                            std::int64_t most) const {
    std::int64_t plain = 0;
    const auto [end, error] = std::from_chars(cell.begin(), cell.end(), plain);
    const std::optional<std::int64_t> number =
        error == std::errc{} && end == cell.end() ? plain : bt::parse_integer(cell);
    if (number && *number >= least && *number <= most) return *number;
    fail(std::string(what) + " is " + bt::quote(cell) +
         (most < least ? ", but there are none"
                       : "; expected a whole number from " + std::to_string(least) + " to " +
                             std::to_string(most)));
}

void Table::refuse(const std::string& expected, const std::string& advice) const {
    fail("expected " + expected +
         (cells().empty() ? ", but the file ends here"
                          : ", but this line is " + bt::quote(joined(cells()))) +
         (advice.empty() ? "" : "; " + advice));
}

}  // namespace tables
