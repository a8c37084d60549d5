// Reading an instance's numbers, in which a comma may divide them, start decimals or mark
// thousands.
#pragma once

#include <bt/reader.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tsptw {

struct Number {
    double real = 0;                   // perhaps infinite
    std::optional<bt::Decimal> exact;  // if it has up to 18 digits
    std::uint64_t line = 0;
    char doubtful_mark = 0;  // '.' or ',' if that could mark thousands

    std::string text() const;
};

class NumberReader {
public:
    // `given` is params.decimal_mark.
    NumberReader(const bt::Reader& reader, std::optional<char> given)
        : reader_(reader), given_(given) {}

    // Where blanks, semicolons or quotes divide a line, a comma between digits is part of a number.
    // But a line that has just the `wanted` count only if its commas divide too is read that way.
    std::vector<std::string_view> split(std::string_view line, std::size_t wanted);

    // `what` names it in the error.
    Number read(std::string_view field, const char* what);

    // Once all are read: the others show whether 1.200 is 1.2 or 1200.
    void settle(std::span<Number> numbers) const;

private:
    const bt::Reader& reader_;
    std::optional<char> given_;
    std::string point_example_, comma_example_;  // the first that can only be decimal
    std::uint64_t mixed_line_ = 0;               // the first that both commas and blanks divide
};

bool starts_with_number(std::string_view line);

// The next line that is not blank or a comment. A spreadsheet's error, such as #N/A, is no comment.
std::optional<std::string_view> next_row(bt::Reader& reader);

}  // namespace tsptw
