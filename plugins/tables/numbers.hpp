// The numbers in a table's cells. Much of the world writes 1,5 for 1.5 and 1.500 for 1500.
#pragma once

#include <bt/decimal.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tables {

struct Number {
    double real = 0;                   // perhaps infinite
    std::optional<bt::Decimal> exact;  // if it has up to 18 digits
    std::uint64_t line = 0;
    char doubtful_mark = 0;  // '.' or ',' if that could mark thousands

    std::string text() const;
};

// With a decimal point, and of any size or precision. Nothing for a word, or for infinity.
std::optional<double> real_in(std::string_view cell);

// With either decimal mark.
bool is_number(std::string_view cell);

// "0" or "1", perhaps as a program prints a float. A name such as 01 is no bit.
std::optional<bool> bit_in(std::string_view cell);

// Whether they go 0, 1, 2 or 1, 2, 3, as the numbers of rows or columns do.
bool count_up(std::span<const std::string_view> cells);

// A number such as 1.500 does not show what its mark means, so it waits for the other numbers of
// its instance.
class NumberReader {
public:
    // `decimal_mark` is the parameter: auto, point or comma.
    explicit NumberReader(std::string_view decimal_mark) : given_(decimal_mark) {}

    // `what` names it in the error.
    Number read(std::string_view cell, std::string_view what, std::uint64_t line);
    // Refuses one that is negative or not exact.
    Number read_amount(std::string_view cell, std::string_view what, std::uint64_t line);

    // Once all are read. Refuses a number that the others leave in doubt.
    void settle(std::span<Number> numbers);

private:
    std::string_view given_;
    bool has_decimal_point_ = false, has_decimal_comma_ = false;  // beyond doubt
    bool has_noted_thousands_ = false;
};

}  // namespace tables
