#include "decimal_marks.hpp"

#include <algorithm>
#include <utility>

namespace knapsack {

Number DecimalMarks::read(const bt::Reader& reader, std::string_view field, const char* what) {
    const auto* mark = std::ranges::find_if(field, [](char c) { return c == '.' || c == ','; });
    std::optional<bt::Decimal> with_comma;
    if (mark != field.end() && *mark == ',') {
        std::string with_point(field);
        with_point[static_cast<std::size_t>(mark - field.begin())] = '.';
        with_comma = bt::parse_decimal(with_point);
    }
    Number number{with_comma ? *with_comma : reader.decimal(field, what)};
    if (number.value.digits < 0)
        reader.fail(std::string(what) + " is " + bt::quote(field) + "; it cannot be negative");
    if (mark == field.end()) return number;
    if (bt::could_mark_thousands(field)) {
        number.doubtful_mark = *mark;
    } else if (std::string& example = *mark == '.' ? point_example_ : comma_example_;
               example.empty()) {
        example = field;
    }
    return number;
}

void DecimalMarks::settle(Number& number, std::uint64_t line) {
    const char mark = std::exchange(number.doubtful_mark, 0);
    if (mark == 0) return;
    const bt::Decimal thousands{*number.value.with_places(3), 0};
    if (given_) {
        if (mark != *given_) number.value = thousands;
        return;
    }
    const std::string& alike = mark == '.' ? point_example_ : comma_example_;
    const std::string& unlike = mark == '.' ? comma_example_ : point_example_;
    if (!alike.empty() && unlike.empty()) return;

    std::string text = bt::Decimal{thousands.digits, 3}.text();
    std::ranges::replace(text, '.', mark);
    const char* way_out = "set params.decimal_mark to point or comma";
    if (alike.empty() && !unlike.empty()) {
        if (!std::exchange(guessed_thousands_, true))
            bt::Reader::warn_at(line, bt::quote(text) + " is read as " + thousands.text() +
                                          ", and others like it too, since " + bt::quote(unlike) +
                                          " has the other mark for decimals; to be sure, " +
                                          way_out);
        number.value = thousands;
    } else if (mark == ',' || suspects_commas_ || !alike.empty()) {
        bt::Reader::fail_at(line, bt::quote(text) + " is ambiguous: its " +
                                      (mark == '.' ? "point" : "comma") +
                                      " may mark thousands or decimals; " + way_out);
    } else if (!std::exchange(guessed_decimals_, true)) {
        bt::Reader::warn_at(line, bt::quote(text) + " is read as a decimal, not as " +
                                      thousands.text() + "; to be sure, " + way_out);
    }
}

}  // namespace knapsack
