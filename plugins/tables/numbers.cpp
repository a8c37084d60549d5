#include "tables/numbers.hpp"

#include <algorithm>
#include <array>
#include <bt/reader.hpp>
#include <charconv>
#include <cmath>
#include <utility>

#include "tables/words.hpp"

namespace tables {
namespace {

bool is_mark(char c) { return c == '.' || c == ','; }

// With a decimal point, and no marks for thousands. "1.234,5" and "1,234,567" can be read in one
// way only. Empty if the marks fit no number.
std::string in_plain_form(std::string_view cell) {
    std::string text(cell);
    const std::size_t first = text.find_first_of(".,");
    if (first == std::string::npos) return text;
    const std::size_t last = text.find_last_of(".,");
    if (first == last) {
        text[first] = '.';
        return cell[first] == ',' && (first == 0 || first + 1 == text.size()) ? "" : text;
    }
    const std::size_t whole = cell[first] == cell[last] ? cell.size() : last;
    if (first == 0 || first > 3 || cell[0] == '0' || (whole - first) % 4 != 0) return "";
    for (std::size_t at = first; at < whole; ++at) {
        if ((at - first) % 4 == 0 ? cell[at] != cell[first] : cell[at] < '0') return "";
    }
    std::erase(text, cell[first]);
    std::ranges::replace(text, ',', '.');
    return text;
}

double nearest_real(bt::Decimal number) {
    // Both are then exact as doubles, and a division rounds correctly.
    constexpr std::int64_t exact_below = std::int64_t{1} << 53;
    if (number.digits > exact_below || number.digits < -exact_below) return *real_in(number.text());
    return static_cast<double>(number.digits) /
           static_cast<double>(*bt::Decimal{1, 0}.with_places(number.places));
}

[[noreturn]] void refuse_cell(std::string_view cell, std::string_view what, std::uint64_t line,
                              const char* cause) {
    bt::Reader::fail_at(
        line, std::string(what) + " is " + (cell.empty() ? "missing" : bt::quote(cell)) + cause);
}

}  // namespace

std::string Number::text() const {
    if (exact) return exact->text();
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), real).ptr};
}

std::optional<double> real_in(std::string_view cell) {
    if (cell.starts_with('+')) cell.remove_prefix(1);
    double real = 0;
    const auto [end, error] = std::from_chars(cell.begin(), cell.end(), real);
    if (error != std::errc{} || end != cell.end() || !std::isfinite(real)) return std::nullopt;
    return real;
}

bool is_number(std::string_view cell) {
    const std::string text = in_plain_form(cell);
    return bt::parse_decimal(text) || real_in(text);
}

std::optional<bool> bit_in(std::string_view cell) {
    if (cell == "0" || cell == "1") return cell == "1";
    const std::int64_t number = cell.find('.') == 1 ? bt::parse_integer(cell).value_or(-1) : -1;
    return number == 0 || number == 1 ? std::optional(number == 1) : std::nullopt;
}

bool count_up(std::span<const std::string_view> cells) {
    std::int64_t next = cells.empty() || bt::parse_integer(cells[0]) == 0 ? 0 : 1;
    return cells.size() > 2 &&
           std::ranges::all_of(cells, [&](auto cell) { return bt::parse_integer(cell) == next++; });
}

Number NumberReader::read(std::string_view cell, std::string_view what, std::uint64_t line) {
    const auto marks = std::ranges::count_if(cell, is_mark);
    const std::string plain = marks == 0 ? "" : in_plain_form(cell);
    const std::string_view text = marks == 0 ? cell : plain;
    Number number{HUGE_VAL, bt::parse_decimal(text), line};
    if (const auto real = number.exact ? nearest_real(*number.exact) : real_in(text)) {
        number.real = *real;
    } else if (!is_among(bt::lower_case(cell), "inf +inf infinity ∞")) {
        refuse_cell(cell, what, line, "; expected a number, such as 12 or 0.5");
    }
    if (marks == 0) return number;
    const char mark = *std::ranges::find_if(cell, is_mark);
    if (bt::could_mark_thousands(cell)) {
        number.doubtful_mark = mark;
    } else {
        // The first of several marks is for thousands.
        ((mark == '.') == (marks == 1) ? has_decimal_point_ : has_decimal_comma_) = true;
    }
    return number;
}

Number NumberReader::read_amount(std::string_view cell, std::string_view what, std::uint64_t line) {
    const Number number = read(cell, what, line);
    if (number.real < 0) refuse_cell(cell, what, line, "; it cannot be negative");
    if (!number.exact) refuse_cell(cell, what, line, "; expected a number of up to 18 digits");
    return number;
}

void NumberReader::settle(std::span<Number> numbers) {
    const bool is_given = given_ != "auto";
    const char decimal_mark = (is_given ? given_ == "point" : has_decimal_point_) ? '.' : ',';
    const bool is_known = is_given || has_decimal_point_ != has_decimal_comma_;
    for (Number& number : numbers) {
        const char mark = std::exchange(number.doubtful_mark, 0);
        if (mark == 0 || (is_known && mark == decimal_mark)) continue;
        const bt::Decimal whole{*number.exact->with_places(3), 0};
        const auto as_written = [&] {
            return whole.text().insert(whole.text().size() - 3, 1, mark);
        };
        if (!is_known)
            bt::Reader::fail_at(number.line, bt::quote(as_written()) + " is ambiguous: it may be " +
                                                 number.text() + " or " + whole.text() +
                                                 "; set params.decimal_mark to point or comma");
        if (!is_given && !std::exchange(has_noted_thousands_, true))
            bt::Reader::note(bt::quote(as_written()) + " is read as " + whole.text() +
                             ", since other numbers show that its mark is for thousands");
        number = {nearest_real(whole), whole, number.line};
    }
}

}  // namespace tables
