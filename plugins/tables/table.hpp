// Rows of cells, as people type them and as spreadsheets save them.
//
// Blanks, commas and semicolons all divide cells, and a cell is never empty, until a header is
// accepted. Below a header only its separator does, and a cell may be empty or quoted, as in CSV.
#pragma once

#include <bt/reader.hpp>
#include <bt/table.hpp>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tables {

using Cells = std::vector<std::string_view>;

struct Row {
    std::string_view text;  // with any comment
    Cells cells;            // none for a blank line, for a comment, and at the end of the input
    std::uint64_t line = 0;
    bool has_comment = false;
};

// Whether separators follow each other between these two cells of a line. Without a header, such an
// empty cell is not counted, and shifts those after it.
bool has_empty_cell_between(std::string_view first, std::string_view last);

struct Syntax {
    std::string_view separators = ",;";  // besides blanks
    bool has_decimal_commas = false;     // whether "1,5 2" is two numbers
    std::string_view comment{};          // a mark that starts one, besides '#'
    bool (*is_comment)(const Row&) = nullptr;
};

// What a line at the top of a table is.
enum class Role : std::uint8_t {
    title,    // words that mean nothing to the format
    heading,  // a line that the format has above its data
    header,   // the last such line
    data
};

struct Sample {
    std::vector<Row> rows;  // a row for each line
    bool is_whole = false;  // the input ends after them
};

class Table {
public:
    explicit Table(bt::Reader& reader, Syntax syntax = {}) : reader_(reader), syntax_(syntax) {}

    // Each is false at the end of the input. A row is valid until the next is read.
    bool next();       // the next row that has cells
    bool next_line();  // or that has none
    bool next_text();  // and leaves its cells unset, for a format that is no table
    void put_back();

    // Goes to the header or the first data, by asking for the role of each line, comments too.
    // False if the input is empty. `expected` is the error if it has only titles.
    bool skip_titles(const char* expected, const std::function<Role()>& role_of_row);

    // Whether some separator makes the row a header that `accepts`.
    bool take_header(const std::function<bool(const bt::Row&)>& accepts);

    // The cells of one line of CSV. It is one cell if its quotes are not in pairs.
    bt::Row cells_between(std::string_view text, char separator) const;

    // For where one number is expected: makes one cell of a row such as "2,5".
    void join_decimal_comma();

    // The current row and about a thousand more, which are then still to be read. They are valid
    // while the table is. This is for an input of one instance, and may be called once.
    Sample look_ahead();
    bool next_line_starts_with(std::string_view letters);

    const Row& row() const { return row_; }
    const Cells& cells() const { return row_.cells; }
    std::uint64_t line() const { return row_.line; }
    bt::Reader& reader() const { return reader_; }

    std::int64_t integer(std::string_view cell, const char* what, std::int64_t least,
                         std::int64_t most) const;

    void warn(const std::string& message) const { bt::Reader::warn_at(line(), message); }
    [[noreturn]] void fail(const std::string& cause) const { bt::Reader::fail_at(line(), cause); }
    // "expected ..., but this line is '...'"
    [[noreturn]] void refuse(const std::string& expected, const std::string& advice = "") const;

private:
    void split(Row& row);
    void split_at_commas(std::string_view content, Cells& cells);
    void split_below_header();
    void join_wrapped_headings();
    void hold_row();

    bt::Reader& reader_;
    Syntax syntax_;
    Row row_;
    bt::Row unquoted_;  // what the cells point to, if not to the row's text
    char separator_ = 0;
    std::size_t columns_ = 0;  // of the header
    std::string held_text_;    // of the current row, once the reader has gone past it
    std::deque<std::string> lines_ahead_;
    std::size_t lines_passed_ = 0;  // of those
    std::uint64_t first_line_ahead_ = 0;
};

}  // namespace tables
