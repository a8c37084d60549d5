#include "decimal_marks.hpp"

#include <algorithm>
#include <utility>

namespace knapsack {

namespace {

// "1.234,5" and "1,234,567" can be read in one way only. Returns that without its marks for
// thousands, or else nothing.
std::string without_thousands(std::string_view field) {
    const std::size_t first = field.find_first_of(".,");
    const std::size_t last = field.find_last_of(".,");
    if (first == last || first == 0 || first > 3) return "";
    const std::size_t whole = field[first] == field[last] ? field.size() : last;
    if ((whole - first) % 4 != 0) return "";
    std::string text(field.substr(0, first));
    for (std::size_t at = first; at < whole; at += 4) {
        if (field[at] != field[first]) return "";
        text += field.substr(at + 1, 3);
    }
    if (text.find_first_not_of("0123456789") != std::string::npos) return "";
    return whole == field.size() ? text : text + '.' + std::string(field.substr(whole + 1));
}

}  // namespace

Number DecimalMarks::read(const bt::Reader& reader, std::string_view field, const char* what) {
    if (field.size() > 6) {
        if (const auto grouped = bt::parse_decimal(without_thousands(field))) {
            const bool points_group = field[field.find_first_of(".,")] == '.';
            std::string& example = points_group ? comma_example_ : point_example_;
            if (example.empty()) example = field;
            return {*grouped};
        }
    }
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
    if (!alike.empty() || unlike.empty())
        bt::Reader::fail_at(
            line, bt::quote(text) + " is ambiguous: its " + (mark == '.' ? "point" : "comma") +
                      " may mark thousands or decimals; set params.decimal_mark to point or comma");
    if (!std::exchange(guessed_thousands_, true))
        bt::Reader::note(bt::quote(text) + " is read as " + thousands.text() +
                         ", and others like it too, since " + bt::quote(unlike) +
                         " shows that its mark is for thousands");
    number.value = thousands;
}

}  // namespace knapsack
