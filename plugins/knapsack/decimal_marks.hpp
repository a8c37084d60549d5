// Much of the world writes 1,5 for 1.5 and 1.500 for 1500. A number such as 1.500 does not show
// which is meant, so it waits until the other numbers of the instance have been seen.
#pragma once

#include <bt/decimal.hpp>
#include <bt/reader.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace knapsack {

struct Number {
    bt::Decimal value;       // if its mark is a decimal one
    char doubtful_mark = 0;  // '.' or ',' if that could mark thousands
};

class DecimalMarks {
public:
    // `given` is params.decimal_mark.
    explicit DecimalMarks(std::optional<char> given) : given_(given) {}

    // Refuses a negative number. `what` names it in the error.
    Number read(const bt::Reader& reader, std::string_view field, const char* what);

    // Once all are read. Refuses a number that the others leave in doubt.
    void settle(Number& number, std::uint64_t line);

    bool guessed_thousands() const { return guessed_thousands_; }

private:
    std::optional<char> given_;
    std::string point_example_, comma_example_;  // the first that can only be decimal
    bool guessed_thousands_ = false;
};

}  // namespace knapsack
